// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>

#include "model/frame.h"

struct frame *frame_new(void)
{
	struct frame *frame = xcalloc(1, sizeof(*frame));

	frame->refs = 1;
	frame->gpu = -1;
	return frame;
}

struct frame *frame_get(struct frame *frame)
{
	if (frame)
		frame->refs++;
	return frame;
}

void frame_put(struct frame *frame)
{
	if (frame && !--frame->refs) {
		free(frame->variables);
		free((char *)frame->process);
		free(frame);
	}
}

/* Adds a @share of @counts; with none, only makes it count from zero. */
void frame_add_counts(struct frame *frame, struct layout *layout,
		      const double *counts, double share)
{
	size_t count = layout->ids.list.count;

	if (!frame->layout) {
		frame->layout = layout;
		frame->variables =
			xcalloc(METRIC_FIRST_COUNTER + count, sizeof(double));
	}
	if (frame->layout != layout) {
		frame->notes |= NOTE_UNSAMPLED;
		return;
	}
	for (size_t i = 0; counts && i < count; i++)
		frame->variables[METRIC_FIRST_COUNTER + i] += counts[i] * share;
}

double frame_time_ns(const struct frame *frame)
{
	const struct gpuprof_frame *boundary = &frame->boundary;

	return boundary->begin_ns ?
		       (double)boundary->end_ns - (double)boundary->begin_ns :
		       NAN;
}

/* When the last of it happened: its boundary, its jobs' end or its being shown. */
uint64_t frame_done_ns(const struct frame *frame)
{
	return MAX(MAX(frame->shown_ns, frame->boundary.end_ns),
		   frame->last_work_ns);
}

/* A counter or a metric of the catalogue. @name must not move or change. */
double frame_metric(const struct frame *frame, const char *name)
{
	if (!frame->layout ||
	    (frame->notes &
	     (NOTE_PARTIAL | NOTE_LOST | NOTE_UNFINISHED | NOTE_UNSAMPLED)))
		return NAN;

	frame->variables[METRIC_SECONDS] = frame_time_ns(frame) / 1e9;
	frame->variables[METRIC_CLOCK_HZ] = frame->clock_hz;
	frame->variables[METRIC_SCREEN_PIXELS] = frame->screen_pixels;
	return expr_eval(layout_metric(frame->layout, name), frame->variables);
}

/* Whether this frame's GPU has only an estimate of it, however exact the counts. */
bool frame_metric_is_estimate(const struct frame *frame, const char *name)
{
	return frame->layout && layout_metric(frame->layout, name)->is_estimate;
}
