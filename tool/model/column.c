// SPDX-License-Identifier: GPL-2.0
/* The figures of a frame, by name, for tables and queries alike. */
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "model/column.h"

#define ENTRY(called, in, text)                                       \
	{                                                             \
		.name = (called), .unit = (in), .description = (text) \
	}

const struct entry column_entries[COLUMN_METRIC] = {
	[COLUMN_FRAME] =
		ENTRY("frame", NULL, "Its number, for its process and display"),
	[COLUMN_TS] = ENTRY("ts", "ns", "When it was submitted, since boot"),
	[COLUMN_PID] = ENTRY("pid", NULL, "Its process"),
	[COLUMN_PROCESS] = ENTRY("process", NULL, "That process's name"),
	[COLUMN_DISPLAY] =
		ENTRY("display", NULL, "The display whose flip ended it"),
	[COLUMN_GPU] = ENTRY("gpu", NULL, "The GPU that its figures are for"),
	[COLUMN_FRAME_TIME] = ENTRY("frame_time", "ms",
				    "From the boundary before it to its own"),
	[COLUMN_GPU_TIME] =
		ENTRY("gpu_time", "ms", "Time in which any of its jobs ran"),
	[COLUMN_PRESENT_TIME] =
		ENTRY("present_time", "ms", "From submitted to shown"),
	[COLUMN_JOBS] = ENTRY("jobs", NULL, "Jobs that were queued in it"),
	[COLUMN_CLOCK] =
		ENTRY("clock", "MHz",
		      "The GPU's mean clock over its jobs, or else at its end"),
	[COLUMN_MEMORY] =
		ENTRY("memory", "MiB", "The process's GPU memory at its end"),
	[COLUMN_LATE] = ENTRY("late", NULL,
			      "Its work had begun, and it missed its refresh"),
	[COLUMN_DRAW_CALLS] =
		ENTRY("draw_calls", NULL,
		      "Always missing: the kernel cannot see them"),
	[COLUMN_CAUSE] = ENTRY("cause", NULL,
			       "Always missing: causes are not worked out"),
	[COLUMN_NOTES] =
		ENTRY("notes", NULL, "Why figures are missing or not exact"),
};

/* A raw name is kept as it is given, so it must outlive @figure. */
int figure_find(struct figure *figure, const char *name)
{
	const struct entry *entry;

	for (size_t id = 0; id < COLUMN_METRIC; id++) {
		entry = &column_entries[id];
		if (!strcasecmp(name, entry->name)) {
			*figure = (struct figure){ id, entry->name, entry };
			return 0;
		}
	}
	if (!metric_is_anywhere(name, &entry))
		return fail(
			"'%s' is not a column, a metric or a counter: see 'gpuprofctl list'",
			name);
	*figure = (struct figure){ COLUMN_METRIC, entry ? entry->name : name,
				   entry };
	return 0;
}

bool figure_is_text(const struct figure *figure)
{
	return figure->id == COLUMN_PROCESS || figure->id == COLUMN_CAUSE ||
	       figure->id == COLUMN_NOTES;
}

/* In its own unit; NAN if it is missing, or is text. */
double figure_value(const struct figure *figure, const struct frame *frame)
{
	const struct gpuprof_frame *boundary = &frame->boundary;

	switch (figure->id) {
	case COLUMN_FRAME:
		return boundary->number;
	case COLUMN_TS:
		return (double)boundary->end_ns;
	case COLUMN_PID:
		return boundary->head.pid;
	case COLUMN_DISPLAY:
		return boundary->head.unit == GPUPROF_NO_DISPLAY ?
			       NAN :
			       (double)boundary->head.unit;
	case COLUMN_GPU:
		return frame->gpu < 0 ? NAN : (double)frame->gpu;
	case COLUMN_FRAME_TIME:
		return frame_time_ns(frame) / NS_PER_MS;
	case COLUMN_GPU_TIME:
		return frame->gpu_ns / NS_PER_MS;
	case COLUMN_PRESENT_TIME:
		return frame->shown_ns ? ((double)frame->shown_ns -
					  (double)boundary->end_ns) /
						 NS_PER_MS :
					 NAN;
	case COLUMN_JOBS:
		return frame->jobs;
	case COLUMN_CLOCK:
		return frame->clock_hz / 1e6;
	case COLUMN_MEMORY:
		return frame->memory / (1 << 20);
	case COLUMN_LATE:
		return frame->verdict == VERDICT_UNKNOWN ?
			       NAN :
			       (double)(frame->verdict == VERDICT_LATE);
	case COLUMN_METRIC:
		return frame_metric(frame, figure->name);
	default:
		return NAN;
	}
}
