// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>

#include "commands/listing.h"
#include "views/explanation.h"
#include "views/frame_table.h"

#define COLUMNS \
	"frame,ts,pid,process,display,frame_time,interval,budget,cause,detail,culprit,evidence,advice"

static int put_words(void *view, const struct frame *frame)
{
	explanation_put(view, frame);
	return 0;
}

static int explain_in_words(const struct arguments *arguments)
{
	struct explanation view = { .out = stdout };
	struct listing listing = { .put = put_words,
				   .data = &view,
				   .only_late = true };
	bool is_narrowed = argument(arguments, "where") ||
			   argument(arguments, "slowest") ||
			   argument(arguments, "frame");

	if (listing_run(&listing, arguments))
		return -1;
	if (!listing.selected)
		return 0;

	printf("%" PRIu64 " of %" PRIu64 " frames %s", listing.shown,
	       listing.selected,
	       is_narrowed ? "were late, and asked for" : "were late");
	explanation_put_causes(stdout, ": ", view.counts);
	puts(".");
	/* A process's first never is. */
	if (listing.unjudged > 1)
		printf("%" PRIu64
		       " could not be judged: see 'gpuprofctl summary', and try --budget.\n",
		       listing.unjudged);
	return 0;
}

static int run(const struct arguments *arguments)
{
	const char *columns = argument(arguments, "columns");
	struct listing listing = { .put = frame_table_put, .only_late = true };
	enum format format;
	int err;

	if (argument_format(arguments, &format))
		return -1;
	if (format == FORMAT_TEXT && !columns)
		return explain_in_words(arguments);

	listing.data =
		frame_table_new(stdout, format, columns ? columns : COLUMNS);
	if (!listing.data)
		return argument_error("columns");
	err = listing_run(&listing, arguments);
	if (!err)
		frame_table_finish(listing.data);
	frame_table_free(listing.data);
	return err;
}

const struct command explain_command = {
	.name = "explain",
	.operands = "[FILE]",
	.summary = "Say why each late frame was late, and what to try",
	.flags = { listing_flags, criteria_flags, format_flags },
	.most = 1,
	.run = run,
};
