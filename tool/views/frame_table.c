// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/parse.h"
#include "model/figure.h"
#include "views/frame_table.h"

#define COLUMNS_MAX 2048

/* In text, the columns that are wider than their names. */
static const uint8_t widths[COLUMN_METRIC] = {
	[COLUMN_TS] = 14,    [COLUMN_PID] = 6,	   [COLUMN_PROCESS] = 12,
	[COLUMN_CAUSE] = 13, [COLUMN_DETAIL] = 11, [COLUMN_MEMORY] = 8,
};

struct frame_table {
	struct table table;
	DECLARE_VEC(struct column, columns);
	DECLARE_VEC(struct figure, figures);
	struct cell *cells;
};

static int add_column(struct frame_table *table, const char *name)
{
	struct figure figure;
	struct column column;

	if (table->columns.count == COLUMNS_MAX)
		return fail("there are over %d columns", COLUMNS_MAX);
	if (figure_find(&figure, name))
		return -1;

	column = (struct column){ figure.name, figure_unit(&figure),
				  figure_decimals(&figure) ? 8 : 10, false };
	if (figure.id < COLUMN_METRIC) {
		column.width = widths[figure.id];
		column.is_text = column_is_text(figure.id) ||
				 figure.id == COLUMN_LATE ||
				 figure.id == COLUMN_IDLE;
	}
	vec_push(&table->columns, column);
	vec_push(&table->figures, figure);
	return 0;
}

/* Words that together are a name, as "Frame Time" is, are one column. */
static int add_columns(struct frame_table *table, char *words)
{
	char *joined = xstrdup(parse_trim(words)), *name;
	struct figure figure;
	int err = 0;

	for (char *space = joined; (space = strchr(space, ' '));)
		*space = '_';
	for (words = figure_exists(&figure, joined) ? joined : words;
	     !err && (name = parse_next_item(&words));)
		err = add_column(table, name);
	free(joined);
	return err;
}

struct frame_table *frame_table_new(FILE *out, enum format format,
				    const char *names)
{
	struct frame_table *table = xcalloc(1, sizeof(*table));
	char *copy = xstrdup(names), *rest = copy;
	int err = 0;

	while (!err && rest)
		err = add_columns(table, strsep(&rest, ","));
	free(copy);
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
	vec_for_each(figure, &table->figures) {
		if (figure->id == COLUMN_METRIC ?
			    frame_metric_is_estimate(frame, figure->name) :
			    figure->id == COLUMN_FORMULA &&
				    figure_is_estimate(figure, frame))
			return true;
	}
	return false;
}

/* The names of @notes, or NULL. */
const char *frame_notes(unsigned int notes, char buffer[FRAME_NOTES_MAX])
{
	static const char *const names[] = {
		"partial",   "lost",	  "unfinished", "fault",
		"estimated", "shared",	  "saturated",	"unsampled",
		"inferred",  "merged",	  "elsewhere",	"approximate",
		"suspended", "throttled",
	};

	return cell_flag_names(buffer, FRAME_NOTES_MAX, notes, names,
			       ARRAY_SIZE(names));
}

/* In text, what a frame has no need of is left blank. */
static struct cell text_cell(const struct frame_table *table, enum column_id id,
			     const struct frame *frame, char *notes)
{
	const char *text =
		id != COLUMN_NOTES ?
			column_text(id, frame) :
			frame_notes(frame->notes |
					    (shows_estimate(table, frame) ?
						     NOTE_APPROXIMATE :
						     0),
				    notes);

	return cell_text(!text && id != COLUMN_PROCESS &&
					 table->table.format == FORMAT_TEXT ?
				 "" :
				 text);
}

static struct cell cell_for(const struct frame_table *table,
			    const struct figure *figure,
			    const struct frame *frame, char *notes)
{
	double value = figure_value(figure, frame);
	struct cell cell;

	if (column_is_text(figure->id))
		return text_cell(table, figure->id, frame, notes);

	switch (figure->id) {
	case COLUMN_TS:
		return cell_count(frame->boundary.end_ns);
	case COLUMN_CLOCK:
		return cell_real(value,
				 table->table.format == FORMAT_TEXT ? 0 : 3);
	case COLUMN_LATE:
	case COLUMN_IDLE:
		return isnan(value) ? CELL_NONE : cell_bool(value > 0);
	default:
		cell = cell_real(value, figure_decimals(figure));
		cell.is_estimate = figure_is_estimate(figure, frame);
		return cell;
	}
}

int frame_table_put(void *data, const struct frame *frame)
{
	struct frame_table *table = data;
	char notes[FRAME_NOTES_MAX];

	for (size_t i = 0; i < table->columns.count; i++)
		table->cells[i] =
			cell_for(table, &table->figures.items[i], frame, notes);
	table_put_row(&table->table, table->cells);
	return 0;
}

void frame_table_finish(struct frame_table *table)
{
	table_finish(&table->table);
}

void frame_table_free(struct frame_table *table)
{
	free(table->columns.items);
	free(table->figures.items);
	free(table->cells);
	free(table);
}
