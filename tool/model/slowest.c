// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "model/slowest.h"

static int slowest_first(const void *a, const void *b)
{
	const struct frame *x = *(struct frame *const *)a,
			   *y = *(struct frame *const *)b;

	if (frame_time_ns(x) != frame_time_ns(y))
		return frame_time_ns(x) > frame_time_ns(y) ? -1 : 1;
	return (x->boundary.end_ns > y->boundary.end_ns) -
	       (x->boundary.end_ns < y->boundary.end_ns);
}

/* Leaves in @slowest->frames the ones so far, the longest first. */
void slowest_sort(struct slowest *slowest)
{
	if (slowest->frames.count)
		qsort(slowest->frames.items, slowest->frames.count,
		      sizeof(struct frame *), slowest_first);
	while (slowest->frames.count > slowest->most) {
		struct frame *frame =
			slowest->frames.items[--slowest->frames.count];

		slowest->least_ns = frame_time_ns(frame);
		frame_put(frame);
	}
}

/* Returns whether it may turn out to be one of them. */
bool slowest_offer(struct slowest *slowest, const struct frame *frame)
{
	if (frame->follows_idle || !(frame_time_ns(frame) > slowest->least_ns))
		return false;

	vec_push(&slowest->frames, frame_get(frame));
	if (slowest->frames.count > 2 * slowest->most)
		slowest_sort(slowest);
	return true;
}

void slowest_free(struct slowest *slowest)
{
	vec_for_each(frame, &slowest->frames)
		frame_put(*frame);
	free(slowest->frames.items);
}
