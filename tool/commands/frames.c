// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <string.h>

#include "commands/command.h"
#include "commands/input.h"
#include "model/frames.h"
#include "model/query.h"
#include "views/frame_table.h"
#include "views/text.h"

#define ANY UINT32_MAX

struct listing {
	struct frame_table *table;
	struct query *query;
	const char *process;
	uint32_t pid;
	uint32_t display;
	uint32_t gpu;
	bool all;
	uint64_t shown;
	uint64_t hidden;
	uint64_t unmatched;
};

static bool is_wanted(const struct listing *listing,
		      const struct system *system, const struct frame *frame)
{
	const struct gpuprof_frame *boundary = &frame->boundary;

	if ((listing->display != ANY &&
	     boundary->head.unit != listing->display) ||
	    (listing->pid && boundary->head.pid != listing->pid))
		return false;
	if (listing->process)
		return frame->process &&
		       !strcasecmp(frame->process, listing->process);
	return listing->all || listing->pid || !system->names_process ||
	       (boundary->flags & GPUPROF_FRAME_CHOSEN);
}

static int take_frame(void *data, const struct system *system,
		      const struct frame *frame)
{
	struct listing *listing = data;

	if (listing->gpu != ANY && !system->gpus[listing->gpu].model)
		return fail("--gpu: the capture has no GPU %" PRIu32
			    ": see its 'gpu' records with 'gpuprofctl dump'",
			    listing->gpu);
	if (!is_wanted(listing, system, frame)) {
		listing->hidden++;
		return 0;
	}
	if (listing->query && !query_matches(listing->query, frame)) {
		listing->unmatched++;
		return 0;
	}
	listing->shown++;
	return frame_table_put(listing->table, frame);
}

static int list_frames(struct listing *listing, struct input *input)
{
	struct frames *frames =
		frames_new(take_frame, listing, (int)listing->gpu);
	int err =
		reader_run(input->chunks, &input->tally, frames_take, frames) ||
		frames_advance(frames, UINT64_MAX);

	frames_free(frames);
	if (err)
		return -1;

	frame_table_finish(listing->table);
	if (!listing->shown && listing->unmatched)
		text_notice("none of %" PRIu64 " frames meets the condition",
			    listing->unmatched);
	else if (!listing->shown)
		text_notice(
			"%s %s", input->name,
			listing->hidden ?
				"has frames, but none that match: see them with --all" :
				"has no frames: no process ended one in its window");
	return 0;
}

static int run(const struct arguments *arguments)
{
	struct listing listing = { .display = ANY,
				   .gpu = ANY,
				   .all = argument(arguments, "all") };
	struct input input = {};
	enum format format;
	int err;

	if (argument_format(arguments, &format) ||
	    argument_count(arguments, "pid", 1, INT32_MAX, &listing.pid) ||
	    argument_count(arguments, "display", 0, GPUPROF_MAX_DISPLAYS - 1,
			   &listing.display) ||
	    argument_count(arguments, "gpu", 0, GPUPROF_MAX_GPUS - 1,
			   &listing.gpu))
		return -1;
	if (argument(arguments, "process"))
		listing.process = parse_trim(argument(arguments, "process"));

	listing.table =
		frame_table_new(stdout, format, argument(arguments, "columns"));
	if (!listing.table)
		return argument_error("columns");

	if (argument(arguments, "where"))
		listing.query = query_new(argument(arguments, "where"));

	if (argument(arguments, "where") && !listing.query)
		err = argument_error("where");
	else
		err = input_open(&input, arguments->operands[0], false);
	if (!err)
		err = input_close(&input, list_frames(&listing, &input));
	frame_table_free(listing.table);
	query_free(listing.query);
	return err;
}

static const struct flag flags[] = {
	{ "columns", 0, "NAMES",
	  "any that 'gpuprofctl list' shows, with commas between" },
	{ "where", 0, "EXPR",
	  "only those that meet it, as in 'frame_time > 33ms'" },
	{ "process", 0, "NAME",
	  "only this process's (default: the one recorded, if named)" },
	{ "pid", 0, "PID", "the same, by pid" },
	{ "all", 0, NULL, "every process's" },
	{ "display", 0, "N", "only this display's" },
	{ "gpu", 0, "N",
	  "the figures of this GPU (default: the main one, or the first used)" },
	FORMAT_FLAG,
	{},
};

const struct command frames_command = {
	.name = "frames",
	.operands = "[FILE]",
	.summary =
		"Show one row for each frame of a capture, or of the last session",
	.flags = { flags },
	.most = 1,
	.run = run,
};
