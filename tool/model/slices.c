// SPDX-License-Identifier: GPL-2.0
/*
 * Gives counters to frames on a GPU that shows no jobs. Each boundary is followed
 * by a sample, and a frame gets all that was counted since its process's last.
 */
#include <math.h>
#include <stdlib.h>

#include "model/slices.h"

/* More than the module follows at once: the rest have exited. */
#define TAKERS_MAX 1024

struct taker {
	struct totals taken;
	double waiting_ns; /* the time of its frames that wait */
	size_t waiting;
};

void slices_note_user(struct slices *slices, uint32_t pid, uint64_t now)
{
	if (slices->user && slices->user != pid &&
	    now < slices->user_ns + NS_PER_S)
		slices->crowded_ns = now;
	slices->user = pid;
	slices->user_ns = now;
}

void slices_add_frame(struct slices *slices, struct frame *frame,
		      uint64_t opened_ns)
{
	uint32_t pid = frame->boundary.head.pid;
	struct taker *taker = map_get(&slices->takers, pid);

	if (!taker) {
		taker = xcalloc(1, sizeof(*taker));
		map_put(&slices->takers, pid, taker);
		/* Only a frame that opened the window starts from zero. */
		if (!frame->boundary.begin_ns ||
		    frame->boundary.begin_ns > opened_ns)
			frame->notes |= NOTE_UNSAMPLED;
	}
	slices_note_user(slices, pid, frame->boundary.head.ts);
	frame->notes |= NOTE_ESTIMATED;
	frame->unsampled_ns = fmax(frame_time_ns(frame), 1);
	taker->waiting_ns += frame->unsampled_ns;
	taker->waiting++;
	vec_push(&slices->waiting, frame_get(frame));
}

static void give(struct slices *slices, struct frame *frame)
{
	struct taker *taker =
		map_get(&slices->takers, frame->boundary.head.pid);
	double share = frame->unsampled_ns / taker->waiting_ns;

	if (slices->layout) {
		frame_add_counts(frame, slices->layout, slices->totals.counts,
				 share);
		frame_add_counts(frame, slices->layout, taker->taken.counts,
				 -share);
	}
	if (taker->taken.misses != slices->totals.misses)
		frame->notes |= NOTE_UNSAMPLED;
	if (taker->taken.saturations != slices->totals.saturations)
		frame->notes |= NOTE_SATURATED;
	if (share < 1 || (slices->crowded_ns &&
			  slices->crowded_ns >= frame->boundary.begin_ns))
		frame->notes |= NOTE_SHARED;

	if (!--taker->waiting)
		*taker = (struct taker){ .taken = slices->totals };
	frame->unsampled_ns = 0;
	frame_put(frame);
}

/* Adds a sample. With no @counts, only says that it was missed. */
void slices_share(struct slices *slices, struct layout *layout,
		  const double *counts, unsigned int notes)
{
	struct totals *totals = &slices->totals;

	totals->misses += !counts ||
			  (slices->layout && slices->layout != layout);
	totals->saturations += !!(notes & NOTE_SATURATED);
	if (counts) {
		slices->layout = layout;
		for (size_t i = 0; i < layout->ids.list.count; i++)
			totals->counts[i] += counts[i];
	}

	vec_for_each(frame, &slices->waiting)
		give(slices, *frame);
	slices->waiting.count = 0;
	if (slices->takers.count > TAKERS_MAX)
		map_free(&slices->takers, free);
}

void slices_free(struct slices *slices)
{
	slices_share(slices, NULL, NULL, 0);
	map_free(&slices->takers, free);
	free(slices->waiting.items);
}
