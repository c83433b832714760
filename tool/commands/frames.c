// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>

#include "commands/listing.h"
#include "views/frame_table.h"
#include "views/frame_tree.h"
#include "views/text.h"

#define TEXT_COLUMNS \
	"frame,pid,process,display,frame_time,cpu_time,gpu_time,clock,bandwidth,draw_calls,late,cause,notes"
#define DATA_COLUMNS \
	"frame,ts,pid,process,display,frame_time,gpu_time,present_time,jobs,clock,memory,bandwidth,late,draw_calls,cause,notes,gpu,cpu_time,cpu_wait,gpu_wait,detail"

struct trees {
	struct table table;
	enum format format;
	struct sample sample;
};

static int put_tree(void *data, const struct frame *frame)
{
	struct trees *trees = data;

	frame_tree_put(&trees->table, stdout, trees->format, frame,
		       &trees->sample);
	return 0;
}

static int show_tree(const struct arguments *arguments, enum format format)
{
	struct trees trees = { .format = format };
	struct listing listing = { .put = put_tree,
				   .data = &trees,
				   .sample = &trees.sample };
	int err = listing_run(&listing, arguments);

	sample_free(&trees.sample);
	if (!err && !listing.shown)
		return fail("--frame: none of %" PRIu64
			    " frames is number %" PRIu32,
			    listing.selected, listing.number);
	return err;
}

static int run(const struct arguments *arguments)
{
	const char *columns = argument(arguments, "columns");
	struct listing listing = { .put = frame_table_put };
	enum format format;
	int err;

	if (argument_format(arguments, &format))
		return -1;
	if (argument(arguments, "frame") && !columns)
		return show_tree(arguments, format);

	listing.data = frame_table_new(stdout, format,
				       columns		     ? columns :
				       format == FORMAT_TEXT ? TEXT_COLUMNS :
							       DATA_COLUMNS);
	if (!listing.data)
		return argument_error("columns");

	err = listing_run(&listing, arguments);
	if (!err)
		frame_table_finish(listing.data);
	if (!err && listing.selected && !listing.shown)
		text_notice("none of %" PRIu64 " frames meets the condition",
			    listing.selected);
	frame_table_free(listing.data);
	return err;
}

const struct command frames_command = {
	.name = "frames",
	.operands = "[FILE]",
	.summary =
		"Show one row for each frame of a capture, or of the last session",
	.flags = { listing_flags, criteria_flags, format_flags },
	.most = 1,
	.run = run,
};
