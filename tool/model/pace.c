// SPDX-License-Identifier: GPL-2.0
/*
 * Whether a frame was late.
 *
 * A process's pace is the median of the refreshes that its last frames took, so
 * a steady 30 fps is a choice. A frame that kept to it is on time. A budget, where
 * there is one, takes the place of the pace.
 *
 * One that came later is late if the process went straight on to it. If the process
 * rested first, the frame is late only if it also took longer than its frames do.
 */
#include <math.h>
#include <stddef.h>

#include "base/quantile.h"
#include "model/pace.h"

/* Anything slower is a screen that is mostly still. */
#define SLOWEST_PACE 4
#define FRAMES_TO_LEARN 3
/* A pause this long is taken for an idle screen; the second, if it is not alone. */
#define IDLE_NS 5e8
#define BLINK_NS 2e8
/* No display shows a frame that was ready less than this before a refresh. */
#define LATCH_NS 1e6

static unsigned int median(const struct pace *pace)
{
	size_t count = MIN(pace->frames, PACE_HISTORY);
	unsigned int refreshes;

	for (refreshes = 1; refreshes < SLOWEST_PACE; refreshes++) {
		size_t within = 0;

		for (size_t i = 0; i < count; i++)
			within += pace->refreshes[i] <= refreshes;
		if (2 * within >= count)
			break;
	}
	return refreshes;
}

/* A stall comes between frames that keep a pace. A blinking light has none. */
static bool seems_idle(const struct pace *pace, const struct frame *frame)
{
	bool is_alone = frame->next_ns &&
			(double)(frame->next_ns - frame->boundary.end_ns) <
				BLINK_NS &&
			!pace->was_idle;

	return frame->delay_ns >= (is_alone ? IDLE_NS : BLINK_NS);
}

static double step_ns(const struct frame *frame, uint64_t budget_ns)
{
	return (double)(frame->display.refresh_ns ? frame->display.refresh_ns :
						    budget_ns);
}

/* Sets all of its timing that does not depend on its effort. */
void pace_read(struct pace *pace, struct frame *frame, uint64_t budget_ns)
{
	bool follows = frame->shown_ns && pace->last_shown_ns &&
		       frame->boundary.number == pace->last_number + 1;
	bool is_moving = pace->frames >= FRAMES_TO_LEARN &&
			 median(pace) < SLOWEST_PACE;
	double step = step_ns(frame, budget_ns);

	frame->after_ns = follows ? pace->last_shown_ns :
				    frame->boundary.begin_ns;
	frame->delay_ns = follows ? (double)frame->shown_ns -
					    (double)pace->last_shown_ns :
				    frame_time_ns(frame);
	frame->budget_ns = budget_ns ? (double)budget_ns :
			   step > 0  ? median(pace) * step :
				       NAN;
	frame->follows_idle = seems_idle(pace, frame);
	pace->was_idle = frame->follows_idle;
	frame->follows_idle |=
		!is_moving && step > 0 &&
		round(frame->delay_ns / step) >= SLOWEST_PACE &&
		!(budget_ns &&
		  frame->delay_ns < SLOWEST_PACE * frame->budget_ns);
	pace->last_number = frame->boundary.number;
	pace->last_shown_ns = frame->shown_ns;
}

/* Of the double at @offset in each effort that is kept. */
static double usual_at(const struct pace *pace, size_t offset)
{
	size_t count = MIN(pace->effort_count, PACE_HISTORY);
	double values[PACE_HISTORY];

	for (size_t i = 0; i < count; i++)
		values[i] = *(const double *)((const char *)&pace->efforts[i] +
					      offset);
	return quantile(values, count, 0.5);
}

#define USUAL(pace, member) usual_at(pace, offsetof(struct effort, member))

static struct effort *find_usual(const struct pace *pace)
{
	struct effort *usual;

	if (pace->effort_count < FRAMES_TO_LEARN)
		return NULL;

	usual = xcalloc(1, sizeof(*usual));
	for (size_t part = 0; part < PARTS; part++)
		usual->parts[part] =
			usual_at(pace, offsetof(struct effort, parts) +
					       part * sizeof(double));
	for (size_t kind = 0; kind < CALL_KINDS; kind++)
		usual->call_ns[kind] =
			usual_at(pace, offsetof(struct effort, call_ns) +
					       kind * sizeof(double));
	usual->overlap_ns = USUAL(pace, overlap_ns);
	usual->cpu_capacity = USUAL(pace, cpu_capacity);
	usual->cpu_mhz = USUAL(pace, cpu_mhz);
	usual->cpu_speed = USUAL(pace, cpu_speed);
	usual->gpu_speed = USUAL(pace, gpu_speed);
	return usual;
}

/* The whole refreshes that went by between its being ready and its being shown. */
static double display_wait_ns(const struct frame *frame, double step)
{
	double waited_ns =
		(double)frame->shown_ns -
		(double)MAX(frame->effort.work.end_ns, frame->after_ns);

	return step * fmax(floor((waited_ns - LATCH_NS) / step), 0);
}

static bool keeps_time(const struct frame *frame, double step, bool has_budget)
{
	if (!has_budget)
		return round(frame->delay_ns / step) * step <= frame->budget_ns;
	return frame->delay_ns <= fmax(frame->budget_ns, step) + step / 8 &&
	       (frame->budget_ns > step * 7 / 8 ||
		effort_ns(&frame->effort) <= frame->budget_ns);
}

/* After a rest, a compositor's cycle is met at any point, which can cost a refresh. */
static bool was_passed_over(const struct frame *frame, double step)
{
	double usual_ns = frame->usual ? frame->usual->parts[PART_DISPLAY] : 0;

	return frame->effort.parts[PART_DISPLAY] >
	       usual_ns + (frame->boundary.flags & GPUPROF_FRAME_INDIRECT ?
				   step :
				   0);
}

static bool was_held_up(const struct frame *frame, double step)
{
	const struct effort *usual = frame->usual, *effort = &frame->effort;
	double usual_ns = usual ? effort_ns(usual) : 0;
	double growth_ns = effort_ns(effort) - usual_ns;
	double rest_ns =
		(double)effort->work.begin_ns - (double)frame->after_ns;

	if (rest_ns <= LATCH_NS || was_passed_over(frame, step))
		return true;
	if (effort_ns(effort) > frame->budget_ns)
		return growth_ns > fmax(step / 8, usual_ns / 4);
	/* A timer that drifts near a refresh lets mere jitter tip a frame over it. */
	return usual && growth_ns > fmax(step, usual_ns) / 4 &&
	       rest_ns + usual_ns <= frame->budget_ns;
}

void pace_judge(struct pace *pace, struct frame *frame, uint64_t budget_ns)
{
	struct effort *effort = &frame->effort;
	double step = step_ns(frame, budget_ns);
	double refreshes = round(frame->delay_ns / step);
	bool knows_pace = pace->frames >= FRAMES_TO_LEARN || budget_ns;

	frame->verdict = VERDICT_UNKNOWN;
	if (!isfinite(refreshes) || frame->notes & NOTE_SUSPENDED)
		return;
	pace->refreshes[pace->frames++ % PACE_HISTORY] =
		(uint8_t)fmin(fmax(refreshes, 1), SLOWEST_PACE);
	if (effort->work.begin_ns)
		effort->parts[PART_DISPLAY] = display_wait_ns(frame, step);

	if (keeps_time(frame, step, budget_ns)) {
		frame->verdict = VERDICT_ON_TIME;
	} else if (knows_pace && effort->work.begin_ns) {
		frame->usual = find_usual(pace);
		if (was_held_up(frame, step))
			frame->verdict = VERDICT_LATE;
		else if (frame->follows_idle && effort->sees_threads)
			frame->verdict = VERDICT_ON_TIME;
	}

	if (frame->verdict == VERDICT_LATE)
		frame->follows_idle = false;
	else if (frame->verdict == VERDICT_ON_TIME && effort->work.begin_ns)
		pace->efforts[pace->effort_count++ % PACE_HISTORY] = *effort;
}
