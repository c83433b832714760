/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_BEAT_TABLE_H
#define GPUPROF_VIEWS_BEAT_TABLE_H

#include "model/beat.h"
#include "views/table.h"

/* Whose seconds are wanted: those of a process, by name or by pid; or all. */
struct subject {
	const char *process;
	uint32_t pid;
};

bool subject_is(const struct subject *subject, const struct reading *reading);

struct column gauge_column(enum gauge gauge, const struct figures *chosen);
struct cell gauge_cell(enum gauge gauge, const struct figures *chosen,
		       const struct reading *reading);

/* A row for each reading. Set the @table's out and format; the rest starts as zeros. */
void beat_table_put(struct table *table, const struct beat *beat,
		    const struct figures *chosen,
		    const struct subject *subject);

#endif
