// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>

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

static bool is_listed(const struct listing *listing, const struct frame *frame)
{
	return (!listing->only_late || frame->verdict == VERDICT_LATE) &&
	       (!listing->number ||
		frame->boundary.number == listing->number) &&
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
	if (listing->slowest.most)
		slowest_offer(&listing->slowest, frame);
	else if (listing->sample)
		vec_push(&listing->slowest.frames, frame_get(frame));
	else
		return put(listing, frame);
	return 0;
}

static int list(struct listing *listing, const struct criteria *criteria,
		struct input *input)
{
	struct selection selection = { .criteria = criteria,
				       .on_frame = take_frame,
				       .data = listing };
	int err = selection_read(&selection, input->chunks, &input->tally);

	progress_end(&input->progress);
	if (listing->slowest.most)
		slowest_sort(&listing->slowest);
	vec_for_each(frame, &listing->slowest.frames)
		err = err ? err : put(listing, *frame);
	slowest_free(&listing->slowest);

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
	uint32_t slowest = 0;
	int err;

	if (criteria_parse(arguments, &criteria) ||
	    argument_count(arguments, "frame", 1, UINT32_MAX,
			   &listing->number) ||
	    argument_count(arguments, "slowest", 1, SLOWEST_MAX, &slowest))
		return -1;
	listing->slowest.most = slowest;
	listing->query = where ? query_new(where) : NULL;
	if (where && !listing->query)
		return argument_error("where");

	err = input_open(&input, arguments->operands[0], false);
	if (!err && (slowest || listing->sample || progress_suits(stdout)))
		input_show_progress(&input);
	if (!err)
		err = input_close(&input, list(listing, &criteria, &input));
	query_free(listing->query);
	return err;
}
