/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_RECORDS_H
#define GPUPROF_VIEWS_RECORDS_H

#include "model/system.h"
#include "views/line.h"

/* Writes each record as a line. Set @line's out and format; the rest is zero. */
struct records_view {
	struct line line; /* flush it at the end */
	bool is_watched; /* each line is wanted at once */
	struct system system;
	struct map names; /* of each layout's counters */
};

int records_view_take(void *view, const struct gpuprof_record *record);
void records_view_free(struct records_view *view);

#endif
