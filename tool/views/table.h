/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_TABLE_H
#define GPUPROF_VIEWS_TABLE_H

#include "views/cell.h"

/* In text, a column is at least @width wide. Numbers go to its right. */
struct column {
	const char *name;
	const char *unit;
	unsigned int width;
	bool is_text;
};

/* Rows are written as they come, so widths are fixed beforehand. */
struct table {
	FILE *out;
	enum format format;
	const struct column *columns;
	size_t count;
	bool has_header;
};

void table_put_row(struct table *table, const struct cell *cells);
void table_finish(struct table *table);

#endif
