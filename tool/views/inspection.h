/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_INSPECTION_H
#define GPUPROF_VIEWS_INSPECTION_H

#include "inspection/inspection.h"
#include "views/cell.h"

void inspection_put_all(FILE *out, const struct inspection *inspection);
void inspection_put_draws(FILE *out, enum format format,
			  const struct inspection *inspection,
			  const char *sort);
int inspection_put_draw(FILE *out, enum format format,
			const struct inspection *inspection, uint32_t number);
int inspection_put_program(FILE *out, enum format format,
			   const struct inspection *inspection,
			   uint32_t number);

#endif
