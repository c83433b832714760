/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_SLOWEST_H
#define GPUPROF_MODEL_SLOWEST_H

#include "model/frame.h"

/* The @most longest frames, but for a screen's standing still. The rest starts as zeros. */
struct slowest {
	size_t most;
	DECLARE_VEC(struct frame *, frames);
	double least_ns;
};

bool slowest_offer(struct slowest *slowest, const struct frame *frame);
void slowest_sort(struct slowest *slowest);
void slowest_free(struct slowest *slowest);

#endif
