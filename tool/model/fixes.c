// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/fixes.h"

#define FIXES_MAX 256

static double overrun_ns(const struct frame *frame)
{
	return fmax(frame_taken_ns(frame) - frame->budget_ns, 0);
}

static bool is_same_text(const char *a, const char *b)
{
	return a && b ? !strcmp(a, b) : a == b;
}

static struct fix *fix_for(struct fixes *fixes, const struct frame *frame)
{
	const struct finding *finding = &frame->finding;

	vec_for_each(fix, &fixes->list) {
		const struct finding *known = &fix->worst->finding;

		if (known->cause == finding->cause &&
		    is_same_text(known->detail, finding->detail) &&
		    is_same_text(known->culprit, finding->culprit))
			return fix;
	}
	vec_push(&fixes->list, ((struct fix){ .worst = frame_get(frame) }));
	return &fixes->list.items[fixes->list.count - 1];
}

void fixes_offer(struct fixes *fixes, const struct frame *frame)
{
	struct fix *fix;

	if (frame->verdict != VERDICT_LATE)
		return;

	/* With ever new culprits, the lighter half makes room. */
	if (fixes->list.count == FIXES_MAX) {
		fixes_sort(fixes);
		while (fixes->list.count > FIXES_MAX / 2)
			frame_put(fixes->list.items[--fixes->list.count].worst);
	}
	fix = fix_for(fixes, frame);
	fix->frames++;
	fix->overrun_ns += overrun_ns(frame);
	if (overrun_ns(frame) > overrun_ns(fix->worst)) {
		frame_put(fix->worst);
		fix->worst = frame_get(frame);
	}
}

static int costliest_first(const void *a, const void *b)
{
	const struct fix *x = a, *y = b;

	return (x->overrun_ns < y->overrun_ns) -
	       (x->overrun_ns > y->overrun_ns);
}

/* What cost the most time comes first. */
void fixes_sort(struct fixes *fixes)
{
	if (fixes->list.count)
		qsort(fixes->list.items, fixes->list.count, sizeof(struct fix),
		      costliest_first);
}

void fixes_free(struct fixes *fixes)
{
	vec_for_each(fix, &fixes->list)
		frame_put(fix->worst);
	free(fixes->list.items);
}
