// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/parse.h"
#include "model/column.h"
#include "views/frame_table.h"

#define TEXT_COLUMNS \
	"frame,pid,process,display,frame_time,gpu_time,clock,bandwidth,late,notes"
#define DATA_COLUMNS \
	"frame,ts,pid,process,display,frame_time,gpu_time,present_time,jobs,clock,memory,bandwidth,late,draw_calls,cause,notes,gpu"
#define COLUMNS_MAX 2048
#define NOTES_MAX 160

/* In text, the columns that are wider than their names. */
static const uint8_t widths[COLUMN_METRIC] = {
	[COLUMN_TS] = 14,
	[COLUMN_PID] = 6,
	[COLUMN_PROCESS] = 12,
	[COLUMN_MEMORY] = 8,
};

/* What fills a column. */
struct source {
	struct figure figure;
	uint8_t decimals;
};

struct frame_table {
	struct table table;
	char *names;
	DECLARE_VEC(struct column, columns);
	DECLARE_VEC(struct source, sources);
	struct cell *cells;
};

static int add_column(struct frame_table *table, const char *name)
{
	struct source source = {};
	const struct figure *figure = &source.figure;
	struct column column;

	if (table->columns.count == COLUMNS_MAX)
		return fail("there are over %d columns", COLUMNS_MAX);
	if (figure_find(&source.figure, name))
		return -1;

	column = (struct column){ figure->name,
				  figure->entry ? figure->entry->unit : NULL,
				  10, false };
	if (figure->id != COLUMN_METRIC) {
		column.width = widths[figure->id];
		column.is_text = figure_is_text(figure) ||
				 figure->id == COLUMN_LATE;
		source.decimals = column.unit ? 3 : 0;
	} else if (column.unit && figure->entry->equation &&
		   (strpbrk(column.unit, "%/") ||
		    !strcmp(column.unit, "ratio"))) {
		column.width = 8;
		source.decimals = 2;
	}
	vec_push(&table->columns, column);
	vec_push(&table->sources, source);
	return 0;
}

/* With no @names, has the usual columns for @format. */
struct frame_table *frame_table_new(FILE *out, enum format format,
				    const char *names)
{
	struct frame_table *table = xcalloc(1, sizeof(*table));
	char *rest, *name;
	int err = 0;

	if (!names)
		names = format == FORMAT_TEXT ? TEXT_COLUMNS : DATA_COLUMNS;
	table->names = xstrdup(names);
	for (rest = table->names; !err && (name = parse_next_item(&rest));)
		err = add_column(table, name);
	if (!err && !table->columns.count)
		err = fail("no column is named");
	if (err) {
		frame_table_free(table);
		return NULL;
	}

	table->table = (struct table){ out, format, table->columns.items,
				       table->columns.count, false };
	table->cells = xcalloc(table->columns.count, sizeof(*table->cells));
	return table;
}

static bool shows_estimate(const struct frame_table *table,
			   const struct frame *frame)
{
	for (size_t i = 0; i < table->columns.count; i++) {
		if (table->sources.items[i].figure.id == COLUMN_METRIC &&
		    frame_metric_is_estimate(frame,
					     table->columns.items[i].name))
			return true;
	}
	return false;
}

static struct cell notes_cell(const struct frame_table *table,
			      const struct frame *frame, char *buffer)
{
	static const char *const names[] = {
		"partial",   "lost",	  "unfinished", "fault",
		"estimated", "shared",	  "saturated",	"unsampled",
		"inferred",  "merged",	  "elsewhere",	"approximate",
		"suspended", "throttled",
	};
	unsigned int flags =
		frame->notes |
		(shows_estimate(table, frame) ? NOTE_APPROXIMATE : 0);
	const char *notes = cell_flag_names(buffer, NOTES_MAX, flags, names,
					    ARRAY_SIZE(names));

	return cell_text(!notes && table->table.format == FORMAT_TEXT ? "" :
									notes);
}

static bool is_estimate(const struct figure *figure, const struct frame *frame)
{
	switch (figure->id) {
	case COLUMN_GPU_TIME:
		return frame->notes &
		       (NOTE_ESTIMATED | NOTE_INFERRED | NOTE_MERGED);
	case COLUMN_PRESENT_TIME:
		return frame->shown_is_estimate;
	case COLUMN_METRIC:
		return frame->notes & (NOTE_ESTIMATED | NOTE_SHARED |
				       NOTE_SATURATED) ||
		       frame_metric_is_estimate(frame, figure->name);
	default:
		return false;
	}
}

static struct cell cell_for(const struct frame_table *table, size_t column,
			    const struct frame *frame, char *notes)
{
	const struct source *source = &table->sources.items[column];
	double value = figure_value(&source->figure, frame);
	struct cell cell;

	switch (source->figure.id) {
	case COLUMN_FRAME:
	case COLUMN_PID:
	case COLUMN_DISPLAY:
	case COLUMN_GPU:
		return isnan(value) ? CELL_NONE : cell_count((uint64_t)value);
	case COLUMN_TS:
		return cell_count(frame->boundary.end_ns);
	case COLUMN_PROCESS:
		return cell_text(frame->process);
	case COLUMN_CLOCK:
		return cell_real(value,
				 table->table.format == FORMAT_TEXT ? 0 : 3);
	case COLUMN_LATE:
		return isnan(value) ? CELL_NONE : cell_bool(value > 0);
	case COLUMN_NOTES:
		return notes_cell(table, frame, notes);
	default:
		cell = cell_real(value, source->decimals);
		cell.is_estimate = is_estimate(&source->figure, frame);
		return cell;
	}
}

int frame_table_put(struct frame_table *table, const struct frame *frame)
{
	char notes[NOTES_MAX];

	for (size_t i = 0; i < table->columns.count; i++)
		table->cells[i] = cell_for(table, i, frame, notes);
	table_put_row(&table->table, table->cells);
	return ferror_unlocked(table->table.out) ?
		       fail("cannot write the output: %m") :
		       0;
}

void frame_table_finish(struct frame_table *table)
{
	table_finish(&table->table);
}

void frame_table_free(struct frame_table *table)
{
	free(table->names);
	free(table->columns.items);
	free(table->sources.items);
	free(table->cells);
	free(table);
}
