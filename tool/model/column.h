/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_COLUMN_H
#define GPUPROF_MODEL_COLUMN_H

#include "model/frame.h"

/* What every frame has, on any GPU. A frame's tree has them in this order. */
enum column_id {
	COLUMN_FRAME,
	COLUMN_TS,
	COLUMN_PID,
	COLUMN_PROCESS,
	COLUMN_DISPLAY,
	COLUMN_GPU,
	COLUMN_LATE,
	COLUMN_IDLE,
	COLUMN_CAUSE,
	COLUMN_DETAIL,
	COLUMN_CULPRIT,
	COLUMN_EVIDENCE,
	COLUMN_ADVICE,
	COLUMN_NOTES,

	COLUMN_FRAME_TIME,
	COLUMN_FPS,
	COLUMN_INTERVAL,
	COLUMN_BUDGET,
	COLUMN_WORK_TIME,
	COLUMN_PRESENT_TIME,

	COLUMN_SPENT, /* one for each enum part */

	COLUMN_CPU_TIME = COLUMN_SPENT + PARTS,
	COLUMN_CPU_WAIT,
	COLUMN_CPU_CORE,
	COLUMN_CPU_CAPACITY,
	COLUMN_CPU_CLOCK,

	COLUMN_SUM, /* one for each enum gpuprof_sum */
	COLUMN_DRIVER_TIME = COLUMN_SUM + GPUPROF_SUMS,
	COLUMN_PROGRAMS,

	COLUMN_GPU_TIME,
	COLUMN_QUEUE_TIME, /* one for each queue */
	COLUMN_QUEUE_OVERLAP = COLUMN_QUEUE_TIME + FRAME_QUEUES,
	COLUMN_CPU_OVERLAP,
	COLUMN_GPU_WAIT,
	COLUMN_JOBS,
	COLUMN_CLOCK,
	COLUMN_CLOCK_LIMIT,
	COLUMN_TOP_CLOCK,
	COLUMN_MEMORY,

	COLUMN_METRIC, /* or a counter */
	COLUMN_FORMULA /* a user's metric, over any of these */
};

/* Of those, the names, units and descriptions. */
extern const struct entry column_entries[COLUMN_METRIC];

double column_value(enum column_id id, const struct frame *frame);
bool column_is_estimate(enum column_id id, const struct frame *frame);
bool column_spans_idleness(enum column_id id);
bool column_is_text(enum column_id id);
const char *column_text(enum column_id id, const struct frame *frame);

#endif
