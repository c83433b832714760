/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_METRIC_H
#define GPUPROF_MODEL_METRIC_H

#include "capture/record.h"
#include "catalogue/catalogue.h"
#include "model/expr.h"

/* A metric's variables. */
enum {
	METRIC_SECONDS, /* that were counted over */
	METRIC_CLOCK_HZ,
	METRIC_SCREEN_PIXELS,
	METRIC_FIRST_COUNTER
};

int metric_compile(struct expr *expr, const char *name,
		   const struct gpu_model *model, const struct props *gpu,
		   const struct counter_ids *counters);
int metric_add_counters(struct counter_ids *wanted, const char *name,
			const struct gpu_model *model,
			const struct counter_ids *offered);
bool metric_is_anywhere(const char *name, const struct entry **entry);

void counter_ids_offered(struct counter_ids *ids, const struct props *gpu);

#endif
