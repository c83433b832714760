// SPDX-License-Identifier: GPL-2.0
/*
 * Whether a frame was late.
 *
 * A process's pace is the median of the refreshes that its last frames took, so
 * a steady 30 fps is a choice. A frame that kept to it is on time. One that took
 * longer is late if its own GPU work was under way for that long. If not, the
 * process was either idle or slow to begin, and the records do not say which.
 *
 * A board's budget, where it has one, takes the place of the pace.
 */
#include <math.h>

#include "model/pace.h"

/* Anything slower is a screen that is mostly still. */
#define SLOWEST_PACE 4
#define FRAMES_TO_LEARN 3
/* A pause this long is taken for an idle screen; the second, if it is not alone. */
#define IDLE_NS 5e8
#define BLINK_NS 2e8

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

static double interval_ns(const struct pace *pace, const struct frame *frame)
{
	if (frame->shown_ns && pace->last_shown_ns &&
	    frame->boundary.number == pace->last_number + 1)
		return (double)frame->shown_ns - (double)pace->last_shown_ns;
	return frame_time_ns(frame);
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

/* Call it with each frame in turn. Either time is 0 if it is not known. */
void pace_judge(struct pace *pace, struct frame *frame, uint64_t refresh_ns,
		uint64_t budget_ns)
{
	double step_ns = (double)(refresh_ns ? refresh_ns : budget_ns);
	double usual = budget_ns ? fmax(round((double)budget_ns / step_ns), 1) :
				   median(pace);
	bool knows_pace = pace->frames >= FRAMES_TO_LEARN;
	bool is_moving = knows_pace && median(pace) < SLOWEST_PACE;
	double refreshes;

	frame->delay_ns = interval_ns(pace, frame);
	frame->follows_idle = seems_idle(pace, frame);
	pace->was_idle = frame->follows_idle;
	frame->verdict = VERDICT_UNKNOWN;
	refreshes = round(frame->delay_ns / step_ns);

	pace->last_number = frame->boundary.number;
	pace->last_shown_ns = frame->shown_ns;
	if (!isfinite(refreshes) || frame->notes & NOTE_SUSPENDED)
		return;
	pace->refreshes[pace->frames++ % PACE_HISTORY] =
		(uint8_t)fmin(fmax(refreshes, 1), SLOWEST_PACE);

	if (refreshes <= usual)
		frame->verdict = VERDICT_ON_TIME;
	else if ((knows_pace || budget_ns) && frame->first_work_ns &&
		 !(frame->notes & NOTE_LOST) &&
		 round(((double)frame_done_ns(frame) -
			(double)frame->first_work_ns) /
		       step_ns) > usual)
		frame->verdict = VERDICT_LATE;

	if (frame->verdict == VERDICT_LATE)
		frame->follows_idle = false;
	else if (!is_moving && refreshes >= SLOWEST_PACE)
		frame->follows_idle = true;
}
