// SPDX-License-Identifier: GPL-2.0
/*
 * Whether a frame was late.
 *
 * A process's pace is the median of the refreshes that its last frames took, so
 * a steady 30 fps is a choice. A frame that kept to it is on time. One that took
 * longer is late if its own GPU work was under way for that long. If not, the
 * process was either idle or slow to begin, and the records do not say which.
 */
#include <math.h>

#include "model/pace.h"

/* Anything slower is a screen that is mostly still. */
#define SLOWEST_PACE 4
#define FRAMES_TO_LEARN 3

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

/* Call it with each frame in turn. */
enum verdict pace_judge(struct pace *pace, const struct frame *frame,
			uint64_t refresh_ns)
{
	uint64_t done_ns = MAX(MAX(frame->shown_ns, frame->boundary.end_ns),
			       frame->last_work_ns);
	double refreshes = round(interval_ns(pace, frame) / (double)refresh_ns);
	bool knows_pace = pace->frames >= FRAMES_TO_LEARN;
	unsigned int usual = median(pace);

	pace->last_number = frame->boundary.number;
	pace->last_shown_ns = frame->shown_ns;
	if (!isfinite(refreshes))
		return VERDICT_UNKNOWN;
	pace->refreshes[pace->frames++ % PACE_HISTORY] =
		(uint8_t)fmin(fmax(refreshes, 1), SLOWEST_PACE);

	if (refreshes <= usual)
		return VERDICT_ON_TIME;
	if (knows_pace && frame->first_work_ns && !(frame->notes & NOTE_LOST) &&
	    round(((double)done_ns - (double)frame->first_work_ns) /
		  (double)refresh_ns) > usual)
		return VERDICT_LATE;
	return VERDICT_UNKNOWN;
}
