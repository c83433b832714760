// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>

#include "model/frame.h"

const char *const cause_names[CAUSES] = {
	"app",		 "blocked", "cpu-starved",    "gpu",
	"other-process", "clock",   "thermal",	      "wake-up",
	"serialised",	 "display", "shader-compile", "upload",
	"unknown"
};

struct frame *frame_new(void)
{
	struct frame *frame = xcalloc(1, sizeof(*frame));

	frame->refs = 1;
	frame->gpu = -1;
	return frame;
}

/* One that a handler keeps so can be read until the frames are freed. */
struct frame *frame_get(const struct frame *frame)
{
	struct frame *kept = (struct frame *)frame;

	if (kept)
		kept->refs++;
	return kept;
}

void frame_put(struct frame *frame)
{
	if (frame && !--frame->refs) {
		free(frame->variables);
		calls_free(frame->calls);
		free(frame->usual);
		free(frame->finding.culprit);
		free(frame->finding.evidence);
		free(frame->finding.advice);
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

/* Its delay, less any rest that its process took before it. */
double frame_taken_ns(const struct frame *frame)
{
	return frame->delay_ns -
	       span_ns((struct span){ frame->after_ns,
				      frame->effort.work.begin_ns });
}

/* Which of its process's runs of frames it is in: a display's, or the one after those. */
unsigned int frame_track(const struct frame *frame)
{
	return frame->boundary.flags & GPUPROF_FRAME_INDIRECT ?
		       GPUPROF_MAX_DISPLAYS :
		       MIN(frame->boundary.head.unit, GPUPROF_MAX_DISPLAYS);
}

/* When the last of it happened: its boundary, its jobs' end or its being shown. */
uint64_t frame_done_ns(const struct frame *frame)
{
	return MAX(MAX(frame->shown_ns, frame->boundary.end_ns),
		   frame->last_work_ns);
}

/* From the first that is known of it until then, less any idleness before it. */
struct span frame_life(const struct frame *frame)
{
	const uint64_t starts[] = {
		frame->follows_idle ? 0 : frame->boundary.begin_ns,
		frame->effort.work.begin_ns, frame->first_work_ns
	};
	struct span life = { frame->boundary.end_ns, frame_done_ns(frame) };

	for (size_t i = 0; i < ARRAY_SIZE(starts); i++)
		life.begin_ns = starts[i] ? MIN(life.begin_ns, starts[i]) :
					    life.begin_ns;
	return life;
}

/* By how much its queues' times add up to more than its GPU time. */
double frame_queue_overlap_ns(const struct frame *frame)
{
	double ns = -frame->gpu_ns;

	for (size_t queue = 0; queue < FRAME_QUEUES; queue++)
		ns += frame->queue_ns[queue];
	return ns < 0 ? 0 : ns;
}

bool effort_knows(const struct frame *frame, enum part part)
{
	if (!frame->effort.work.begin_ns)
		return false;
	if (part == PART_CPU || part == PART_STARVED)
		return frame->effort.sees_threads;
	if (part >= PART_GPU && part <= PART_WAKE)
		return !isnan(frame->gpu_ns);
	return part != PART_DISPLAY ||
	       (frame->shown_ns && !isnan(frame->budget_ns));
}

/* From its beginning until it was ready. */
double effort_ns(const struct effort *effort)
{
	double ns = 0;

	for (enum part part = 0; part < PART_DISPLAY; part++)
		ns += effort->parts[part];
	return ns;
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
	frame->variables[METRIC_SCREEN_PIXELS] =
		frame->display.width ?
			(double)frame->display.width * frame->display.height :
			NAN;
	return expr_eval(layout_metric(frame->layout, name), frame->variables);
}

/* Whether this frame's GPU has only an estimate of it, however exact the counts. */
bool frame_metric_is_estimate(const struct frame *frame, const char *name)
{
	return frame->layout && layout_metric(frame->layout, name)->is_estimate;
}
