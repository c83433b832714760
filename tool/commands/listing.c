// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "commands/input.h"
#include "commands/listing.h"
#include "views/text.h"

#define SLOWEST_MAX 10000

const struct flag listing_flags[] = {
	{ "columns", 0, "NAMES",
	  "any that 'gpuprofctl list' shows, with commas between" },
	{ "where", 0, "EXPR",
	  "only those that meet it, as in 'frame_time > 33ms'" },
	{ "slowest", 0, "N",
	  "only the N longest, but for a screen's standing still" },
	{ "frame", 0, "N", "only this one, in full" },
	{},
};

static int slowest_first(const void *a, const void *b)
{
	const struct frame *x = *(struct frame *const *)a,
			   *y = *(struct frame *const *)b;

	if (frame_time_ns(x) != frame_time_ns(y))
		return frame_time_ns(x) > frame_time_ns(y) ? -1 : 1;
	return (x->boundary.end_ns > y->boundary.end_ns) -
	       (x->boundary.end_ns < y->boundary.end_ns);
}

static void keep_slowest(struct listing *listing)
{
	if (listing->kept.count)
		qsort(listing->kept.items, listing->kept.count,
		      sizeof(struct frame *), slowest_first);
	while (listing->kept.count > listing->slowest)
		frame_put(listing->kept.items[--listing->kept.count]);
}

static bool is_listed(const struct listing *listing, const struct frame *frame)
{
	return (!listing->only_late || frame->verdict == VERDICT_LATE) &&
	       (!listing->number ||
		frame->boundary.number == listing->number) &&
	       (!listing->slowest ||
		(!frame->follows_idle && !isnan(frame_time_ns(frame)))) &&
	       (!listing->query || query_matches(listing->query, frame));
}

static int put(struct listing *listing, const struct frame *frame)
{
	listing->shown++;
	if (listing->put(listing->data, frame))
		return -1;
	return ferror_unlocked(stdout) ? fail("cannot write the output: %m") :
					 0;
}

static int take_frame(void *data, const struct system *system,
		      const struct frame *frame)
{
	struct listing *listing = data;

	listing->selected++;
	listing->unjudged += frame->verdict == VERDICT_UNKNOWN;
	if (listing->sample)
		sample_offer(listing->sample, frame);
	if (!is_listed(listing, frame))
		return 0;
	if (!listing->slowest && !listing->sample)
		return put(listing, frame);

	vec_push(&listing->kept, frame_get(frame));
	if (listing->slowest &&
	    listing->kept.count > 2 * (size_t)listing->slowest)
		keep_slowest(listing);
	return 0;
}

static int list(struct listing *listing, const struct criteria *criteria,
		struct input *input)
{
	struct selection selection = { .criteria = criteria,
				       .on_frame = take_frame,
				       .data = listing };
	int err = selection_read(&selection, input->chunks, &input->tally);

	if (listing->slowest)
		keep_slowest(listing);
	vec_for_each(frame, &listing->kept) {
		err = err ? err : put(listing, *frame);
		frame_put(*frame);
	}
	free(listing->kept.items);

	if (!err && !selection.given)
		text_notice("%s %s", input->name,
			    selection_why_none(&selection));
	selection_free(&selection);
	return err;
}

int listing_run(struct listing *listing, const struct arguments *arguments)
{
	const char *where = argument(arguments, "where");
	struct criteria criteria;
	struct input input;
	int err;

	if (criteria_parse(arguments, &criteria) ||
	    argument_count(arguments, "frame", 1, UINT32_MAX,
			   &listing->number) ||
	    argument_count(arguments, "slowest", 1, SLOWEST_MAX,
			   &listing->slowest))
		return -1;
	listing->query = where ? query_new(where) : NULL;
	if (where && !listing->query)
		return argument_error("where");

	err = input_open(&input, arguments->operands[0], false);
	if (!err)
		err = input_close(&input, list(listing, &criteria, &input));
	query_free(listing->query);
	return err;
}
