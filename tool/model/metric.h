/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_METRIC_H
#define GPUPROF_MODEL_METRIC_H

#include "capture/record.h"
#include "catalogue/catalogue.h"
#include "model/expr.h"

/* A metric's variables are the time that was counted over, then the counters. */
#define METRIC_SECONDS 0
#define METRIC_FIRST_COUNTER 1

int metric_compile(struct expr *expr, const char *name,
		   const struct gpu_model *model, const struct props *gpu,
		   const struct counter_ids *counters);
int metric_add_counters(struct counter_ids *wanted, const char *name,
			const struct gpu_model *model,
			const struct counter_ids *offered);
bool metric_is_anywhere(const char *name, const struct entry **entry);

void counter_ids_offered(struct counter_ids *ids, const struct props *gpu);

#endif
