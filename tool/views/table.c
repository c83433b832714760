// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "views/table.h"
#include "views/text.h"

static void put_text_row(const struct table *table, const struct cell *cells)
{
	/* Spaces are held back, so that a line does not end with them. */
	long owed = 0;

	for (size_t i = 0; i < table->count; i++) {
		const struct column *column = &table->columns[i];
		size_t width = cell_width(&cells[i]);
		long spare = (long)MAX(column->width, strlen(column->name)) -
			     (long)width;

		if (!column->is_text)
			owed += spare;
		if (width) {
			for (long n = MAX(owed, i > 0); n > 0; n--, owed--)
				putc_unlocked(' ', table->out);
			cell_put(table->out, FORMAT_TEXT, &cells[i]);
		}
		owed += 2 + (column->is_text ? spare : 0);
	}
}

static void put_row(const struct table *table, const struct cell *cells)
{
	FILE *out = table->out;

	if (table->format == FORMAT_TEXT)
		put_text_row(table, cells);
	for (size_t i = 0; table->format != FORMAT_TEXT && i < table->count;
	     i++) {
		if (i)
			putc_unlocked(',', out);
		if (table->format == FORMAT_JSON) {
			text_put_raw(out, i ? "" : "{");
			text_put_json(out, table->columns[i].name);
			putc_unlocked(':', out);
		}
		cell_put(out, table->format, &cells[i]);
	}
	text_put_raw(out, table->format == FORMAT_JSON ? "}\n" : "\n");
}

static void put_header(struct table *table)
{
	struct cell *cells = xcalloc(table->count, sizeof(*cells));
	bool has_units = false;

	for (size_t i = 0; i < table->count; i++)
		cells[i] = cell_text(table->columns[i].name);
	if (table->format != FORMAT_JSON)
		put_row(table, cells);

	for (size_t i = 0; i < table->count; i++) {
		has_units |= !!table->columns[i].unit;
		cells[i] = cell_text(
			table->columns[i].unit ? table->columns[i].unit : "");
	}
	if (has_units && table->format == FORMAT_TEXT)
		put_row(table, cells);

	table->has_header = true;
	free(cells);
}

void table_put_row(struct table *table, const struct cell *cells)
{
	if (!table->has_header)
		put_header(table);
	put_row(table, cells);
}

/* A table with no rows still has its header. */
void table_finish(struct table *table)
{
	if (!table->has_header)
		put_header(table);
}
