/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_EFFORT_H
#define GPUPROF_MODEL_EFFORT_H

#include "model/frame.h"
#include "model/threads.h"
#include "model/timeline.h"

enum set {
	SET_RUNNING, /* one of its threads was */
	SET_RUNNABLE,
	SET_ACTIVE, /* either of those, or in a sleep that is no rest */
	SET_PACED, /* one slept until the last frame was shown */
	SET_OWN, /* the GPU ran one of its process's jobs */
	SET_WAITING, /* one had been queued */
	SET_YIELDING, /* one had begun, and may have been preempted */
	SET_OTHERS,
	SET_WAKING, /* the GPU was being powered up for a job */
	SET_POWERING, /* and the thread was doing that */
	SET_HELD_UP, /* what became PART_OTHER */
	SET_STARVED,
	SET_ASLEEP,
	SET_REST,
	SET_INSIDE,
	SET_OUTSIDE,
	SETS
};

/**
 * struct scene - all that went on around one frame. It is used again for the next.
 * @frame: the caller sets this, and the next two
 * @threads: its process's
 * @timeline: its GPU's, or an empty one
 * @window: from the boundary before it until it was ready
 * @sets: for each enum set, the times in @window
 */
struct scene {
	struct frame *frame;
	const struct threads *threads;
	const struct timeline *timeline;
	struct span window;
	struct spans sets[SETS];
};

void effort_measure(struct scene *scene);
uint64_t scene_last_report_ns(const struct scene *scene);
void scene_free(struct scene *scene);

#endif
