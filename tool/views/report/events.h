/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_REPORT_EVENTS_H
#define GPUPROF_VIEWS_REPORT_EVENTS_H

#include "base/texts.h"
#include "model/frames.h"
#include "views/report/store.h"

struct event;
struct owner;

/**
 * struct events - all that a frame's timeline may show. It starts as zeros.
 * @recent: a track of the GPUs' events, which count only if a frame follows
 * @waiting: to be stored
 * @blocks: the span of each that has been
 * @owners: the processes, by the numbers that events have for them
 * @by_pid: the latest of each pid
 * @names: those of ranges
 * @clock_ns: until when each GPU's clock has events
 * @now_ns: the latest record's time
 */
struct events {
	DECLARE_VEC(struct event, recent);
	DECLARE_VEC(struct event, waiting);
	DECLARE_VEC(struct span, blocks);
	DECLARE_VEC(struct owner *, owners);
	struct map by_pid;
	struct texts names;
	uint64_t clock_ns[GPUPROF_MAX_GPUS];
	uint64_t now_ns;
};

void events_take_record(struct events *events, const struct frames *frames,
			const struct gpuprof_record *record);
void events_take_stint(struct events *events, const struct frames *frames,
		       uint8_t gpu, const struct stint *stint);
void events_take_frame(struct events *events, struct store *store,
		       const struct frames *frames, const struct frame *frame,
		       unsigned int series);
void events_finish(struct events *events, struct store *store);
void events_free(struct events *events);

#endif
