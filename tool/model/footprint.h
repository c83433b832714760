/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_FOOTPRINT_H
#define GPUPROF_MODEL_FOOTPRINT_H

#include "model/frames.h"

/* One process's bytes in one pool of one GPU; with a @pid of 0, everyone's. */
struct footprint {
	uint32_t pid;
	uint8_t gpu;
	enum gpuprof_pool pool;
	char *name; /* or NULL */
	bool is_relative; /* to what it had when the session was armed */
	int64_t first;
	int64_t most;
	int64_t last;
};

/* All zeros is none. */
struct footprints {
	struct map by_key;
	DECLARE_VEC(struct footprint *, list); /* as they appeared */
};

void footprints_take(struct footprints *footprints, const struct frames *frames,
		     const struct gpuprof_value *record);
void footprints_free(struct footprints *footprints);

#endif
