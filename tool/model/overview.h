/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_OVERVIEW_H
#define GPUPROF_MODEL_OVERVIEW_H

#include "model/measure.h"
#include "model/run.h"

/* Of each figure that has a spread: the median, p90, p99, the maximum and the mean. */
#define OVERVIEW_FIGURES 7
/* The rest come from the layer. */
#define OVERVIEW_KERNEL_FIGURES 5
#define OVERVIEW_STATISTICS 5

enum key {
	KEY_FRAMES,
	KEY_DURATION,
	KEY_FPS,
	KEY_BUDGET,
	KEY_LATE_FRAMES,
	KEY_LATE_RATE,
	KEY_JITTER,
	KEY_MEMORY_GROWTH,
	KEY_MOST_MEMORY,
	KEY_FIRST_FRAME,
	KEY_CAUSE, /* one for each */
	KEY_SPREAD = KEY_CAUSE + CAUSES, /* one for each figure and statistic */
	KEYS = KEY_SPREAD + OVERVIEW_FIGURES * OVERVIEW_STATISTICS
};

/* The measures that sum up a series. */
struct overview {
	struct measure measures[KEYS];
};

extern const char *const overview_figures[OVERVIEW_FIGURES];
extern const char *const overview_statistics[OVERVIEW_STATISTICS];

/* Gets what the capture could not give, and why. */
typedef void (*lack_handler)(void *data, const char *feature, const char *why);

void overview_plan(struct overview *overview, struct plan *plan);
void overview_causes(const struct overview *overview,
		     const struct series *series, size_t counts[CAUSES]);
void overview_lacks(const struct run *run, lack_handler handler, void *data);

#endif
