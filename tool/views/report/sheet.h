/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_REPORT_SHEET_H
#define GPUPROF_VIEWS_REPORT_SHEET_H

#include "model/figure.h"
#include "views/report/store.h"

struct sheet_row {
	struct frame *frame;
	unsigned int series;
	bool is_in_focus;
};

struct sheet_column {
	struct figure figure;
	bool has_value;
};

/**
 * struct sheet - every figure of every frame of a run. It starts as zeros.
 * @rows: that wait to be stored
 * @columns: so far
 * @known: their names, and the layouts that have been looked through
 * @blocks: that are stored
 */
struct sheet {
	DECLARE_VEC(struct sheet_row, rows);
	DECLARE_VEC(struct sheet_column, columns);
	struct map known;
	size_t blocks;
};

void sheet_add(struct sheet *sheet, struct store *store,
	       const struct frame *frame, unsigned int series);
void sheet_finish(struct sheet *sheet, struct store *store);
void sheet_free(struct sheet *sheet);

#endif
