// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "model/timeline.h"

void timeline_add(struct timeline *timeline, const struct stint *stint)
{
	track_push(&timeline->stints, *stint);
}

void timeline_update(struct timeline *timeline, const struct gpu *gpu,
		     uint64_t now)
{
	const struct condition condition = {
		.ns = now,
		.speed = (float)gpu_speed(gpu),
		.is_limited = gpu->heat || gpu_ceiling_hz(gpu) < gpu->top_hz,
		.is_hot = gpu->heat,
		.is_off = gpu->is_off,
	};

	track_push(&timeline->conditions, condition);
}

void timeline_free(struct timeline *timeline)
{
	free(timeline->stints.items);
	free(timeline->conditions.items);
}
