/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_COMPARISON_H
#define GPUPROF_VIEWS_COMPARISON_H

#include "model/change.h"
#include "views/table.h"

/* A measure to show. It is worse if it moves by the sign @worse; with 0, neither. */
struct row {
	struct measure measure;
	int worse;
};

/* All zeros is an empty one. */
struct rows {
	DECLARE_VEC(struct row, list);
};

void rows_add(struct rows *rows, const struct measure *measure, int worse);
void comparison_put(FILE *out, enum format format, const struct rows *rows,
		    const struct trial *trial);
void comparison_put_one(struct table *table, FILE *out, enum format format,
			const struct rows *rows, const struct series *series);

#endif
