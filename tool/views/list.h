/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_LIST_H
#define GPUPROF_VIEWS_LIST_H

#include "model/metric.h"
#include "views/table.h"

/* Every name that --columns and --counters take. */
void list_view_begin(struct table *table, FILE *out, enum format format);
void list_view_put(struct table *table, const struct gpu_model *model,
		   const struct counter_ids *offered);

#endif
