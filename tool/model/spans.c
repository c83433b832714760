// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "model/spans.h"

/* The first that ends at @ns or later. */
static size_t find(const struct spans *spans, uint64_t ns)
{
	size_t low = 0, high = spans->list.count;

	/* Most come in order. */
	if (high && spans->list.items[high - 1].end_ns < ns)
		return high;
	while (low < high) {
		size_t middle = (low + high) / 2;

		if (spans->list.items[middle].end_ns < ns)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

void spans_add(struct spans *spans, struct span span)
{
	size_t first, last, count = spans->list.count;
	struct span *items;

	if (span.end_ns <= span.begin_ns)
		return;

	vec_reserve(&spans->list, 1);
	items = spans->list.items;
	first = find(spans, span.begin_ns);
	for (last = first; last < count && items[last].begin_ns <= span.end_ns;
	     last++) {
		span.begin_ns = MIN(span.begin_ns, items[last].begin_ns);
		span.end_ns = MAX(span.end_ns, items[last].end_ns);
	}
	if (last < count)
		memmove(items + first + 1, items + last,
			(count - last) * sizeof(span));
	items[first] = span;
	spans->list.count = count + first + 1 - last;
}

void spans_add_all(struct spans *spans, const struct spans *more)
{
	vec_for_each(span, &more->list)
		spans_add(spans, *span);
}

/* Sets @inside to the part of @spans that is in @by, and @outside to the rest. */
void spans_split(const struct spans *spans, const struct spans *by,
		 struct spans *inside, struct spans *outside)
{
	size_t next = 0;

	spans_clear(inside);
	spans_clear(outside);
	vec_for_each(span, &spans->list) {
		struct span rest = *span;

		for (; next < by->list.count &&
		       by->list.items[next].begin_ns < rest.end_ns;
		     next++) {
			struct span cut = by->list.items[next];

			spans_add(outside,
				  (struct span){ rest.begin_ns, cut.begin_ns });
			spans_add(inside, span_clip(cut, rest));
			rest.begin_ns = MAX(rest.begin_ns, cut.end_ns);
			if (cut.end_ns > rest.end_ns)
				break;
		}
		spans_add(outside, rest);
	}
}

double spans_within(const struct spans *spans, struct span window)
{
	double ns = 0;

	for (size_t i = find(spans, window.begin_ns);
	     i < spans->list.count &&
	     spans->list.items[i].begin_ns < window.end_ns;
	     i++)
		ns += span_ns(span_clip(spans->list.items[i], window));
	return ns;
}

/* The beginning of the span that holds @ns or ends at it; with none, @ns. */
uint64_t spans_reach_back(const struct spans *spans, uint64_t ns)
{
	size_t i = find(spans, ns);

	return i < spans->list.count ? MIN(spans->list.items[i].begin_ns, ns) :
				       ns;
}

/* Takes out those that end before @ns, and returns their length. */
double spans_drop_before(struct spans *spans, uint64_t ns)
{
	size_t count = find(spans, ns);
	double dropped_ns = 0;

	for (size_t i = 0; i < count; i++)
		dropped_ns += span_ns(spans->list.items[i]);
	vec_drop_front(&spans->list, count);
	return dropped_ns;
}
