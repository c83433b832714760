/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_SUMMARY_H
#define GPUPROF_VIEWS_SUMMARY_H

#include "model/overview.h"
#include "views/cell.h"

/* One screen, for people. */
void summary_put_text(FILE *out, const struct overview *overview,
		      const struct run *run);
/* One row for each figure, for every series. */
void summary_put_rows(FILE *out, enum format format,
		      const struct overview *overview, const struct run *run);

void summary_put_series_name(FILE *out, const struct series *series);
struct cell summary_cell(const struct measure *measure,
			 const struct series *series);

#endif
