/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_COLUMN_H
#define GPUPROF_MODEL_COLUMN_H

#include "model/frame.h"

/* What every frame has, on any GPU. */
enum column_id {
	COLUMN_FRAME,
	COLUMN_TS,
	COLUMN_PID,
	COLUMN_PROCESS,
	COLUMN_DISPLAY,
	COLUMN_GPU,
	COLUMN_FRAME_TIME,
	COLUMN_GPU_TIME,
	COLUMN_PRESENT_TIME,
	COLUMN_JOBS,
	COLUMN_CLOCK,
	COLUMN_MEMORY,
	COLUMN_LATE,
	COLUMN_DRAW_CALLS,
	COLUMN_CAUSE,
	COLUMN_NOTES,
	COLUMN_METRIC /* or a counter */
};

/* Of those, the names, units and descriptions. */
extern const struct entry column_entries[COLUMN_METRIC];

/* A figure that a name stands for. @name must not move or change. */
struct figure {
	enum column_id id;
	const char *name;
	const struct entry *entry; /* NULL for a counter's raw name */
};

int figure_find(struct figure *figure, const char *name);
bool figure_is_text(const struct figure *figure);
double figure_value(const struct figure *figure, const struct frame *frame);

#endif
