/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_SERIES_H
#define GPUPROF_MODEL_SERIES_H

#include "model/query.h"

/* Frames that took one refresh, two, three, and more. */
#define SERIES_PACES 4

/* What is to be kept of each frame. It is fixed before any is read. */
struct plan {
	DECLARE_VEC(struct figure, figures);
	struct query *condition; /* whose matches are counted, or NULL */
};

/* One figure of each frame. Nothing is kept for each until one differs from @first. */
struct strip {
	float first;
	DECLARE_VEC(float, values);
	bool is_estimate; /* in any frame */
};

/**
 * struct series - one process's frames on one display
 * @plan: of @strips
 * @first: the boundary of its first frame
 * @display: as it was at the last
 * @process: the latest name, or NULL
 * @gpu: says which model, for people and for comparing; or NULL
 * @began_at_boot: @first was its process's first, in a session that began at load
 * @count: frames
 * @strips: for each of the plan's figures; a value that spans idleness is unknown
 * @paces: frames by the refreshes that they took, but for those after idleness
 * @idle_frames: those
 * @idle_ns: and their time
 * @matches: frames that meet the plan's condition
 * @undecided: and those for which it depends on something missing
 * @least_limit_hz: the lowest that its GPU's clock was capped at, or 0
 * @top_hz: the most that it has, or 0
 * @pin_hz: the highest that it was held to, or 0
 */
struct series {
	const struct plan *plan;
	struct gpuprof_frame first;
	struct display display;
	char *process;
	char *gpu;
	bool began_at_boot;
	size_t count;
	DECLARE_VEC(struct strip, strips);
	size_t paces[SERIES_PACES];
	size_t idle_frames;
	double idle_ns;
	size_t matches;
	size_t undecided;
	uint64_t least_limit_hz;
	uint64_t top_hz;
	uint64_t pin_hz;
};

size_t plan_add(struct plan *plan, const struct figure *figure);
void plan_free(struct plan *plan);

struct series *series_new(const struct plan *plan);
void series_add(struct series *series, const struct system *system,
		const struct frame *frame);
void series_free(void *series);

static inline double series_value(const struct series *series, size_t frame,
				  size_t column)
{
	const struct strip *strip = &series->strips.items[column];

	return strip->values.items ? strip->values.items[frame] : strip->first;
}

#endif
