// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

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
	struct figures figures;
	struct cell *cells;
};

static struct column column_for(const struct figure *figure)
{
	struct column column = { figure->name, figure_unit(figure),
				 figure_decimals(figure) ? 8 : 10, false };

	if (figure->id < COLUMN_METRIC) {
		column.width = widths[figure->id];
		column.is_text = column_is_text(figure->id) ||
				 figure->id == COLUMN_LATE ||
				 figure->id == COLUMN_IDLE;
	}
	return column;
}

struct frame_table *frame_table_new(FILE *out, enum format format,
				    const char *names)
{
	struct frame_table *table = xcalloc(1, sizeof(*table));

	if (figures_parse(&table->figures, names, COLUMNS_MAX)) {
		frame_table_free(table);
		return NULL;
	}
	vec_for_each(figure, &table->figures.list)
		vec_push(&table->columns, column_for(figure));

	table->table = (struct table){ out, format, table->columns.items,
				       table->columns.count, false };
	table->cells = xcalloc(table->columns.count, sizeof(*table->cells));
	return table;
}

static bool shows_estimate(const struct frame_table *table,
			   const struct frame *frame)
{
	vec_for_each(figure, &table->figures.list) {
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

/* As JSON and CSV have it. It may point into @notes. */
struct cell frame_cell(const struct figure *figure, const struct frame *frame,
		       char notes[FRAME_NOTES_MAX])
{
	double value;
	struct cell cell;

	if (figure->id == COLUMN_NOTES)
		return cell_text(frame_notes(frame->notes, notes));
	if (column_is_text(figure->id))
		return cell_text(column_text(figure->id, frame));
	if (figure->id == COLUMN_TS)
		return cell_count(frame->boundary.end_ns);

	value = figure_value(figure, frame);
	if (isnan(value))
		return CELL_NONE;
	if (figure->id == COLUMN_LATE || figure->id == COLUMN_IDLE)
		return cell_bool(value > 0);
	cell = cell_real(value, figure_decimals(figure));
	cell.is_estimate = figure_is_estimate(figure, frame);
	return cell;
}

/* In text, what a frame has no need of is left blank. */
static struct cell cell_for(const struct frame_table *table,
			    const struct figure *figure,
			    const struct frame *frame, char *notes)
{
	struct cell cell = frame_cell(figure, frame, notes);

	if (figure->id == COLUMN_NOTES && shows_estimate(table, frame))
		cell = cell_text(
			frame_notes(frame->notes | NOTE_APPROXIMATE, notes));
	if (table->table.format != FORMAT_TEXT)
		return cell;

	if (figure->id == COLUMN_CLOCK)
		cell.decimals = 0;
	if (cell.kind == CELL_MISSING && column_is_text(figure->id) &&
	    figure->id != COLUMN_PROCESS)
		return cell_text("");
	return cell;
}

int frame_table_put(void *data, const struct frame *frame)
{
	struct frame_table *table = data;
	char notes[FRAME_NOTES_MAX];

	for (size_t i = 0; i < table->columns.count; i++)
		table->cells[i] = cell_for(table, &table->figures.list.items[i],
					   frame, notes);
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
	free(table->figures.list.items);
	free(table->cells);
	free(table);
}
