/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_LIVE_H
#define GPUPROF_MODEL_LIVE_H

#include "capture/tally.h"
#include "model/beat.h"

/* Sums up a stream second by second, as it comes. */
struct live;

/**
 * struct live_options - what is summed up, and for whom
 * @handler: gets each second, to keep or to free. It must be freed before the live is.
 * @data: for that
 * @chosen: figures beyond the usual ones
 * @gpu: or -1 for the main one
 * @budget_ns: or 0
 */
struct live_options {
	void (*handler)(void *data, struct beat *beat);
	void *data;
	const struct figures *chosen;
	int gpu;
	uint64_t budget_ns;
};

struct live *live_new(const struct live_options *options, struct tally *tally);
int live_take(struct live *live, const struct gpuprof_chunk *chunk);
int live_finish(struct live *live);
void live_free(struct live *live);

#endif
