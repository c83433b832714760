// SPDX-License-Identifier: GPL-2.0
#include "commands/criteria.h"
#include "commands/input.h"
#include "gpuprof_netlink.h"

#define BUDGET_MAX_S 10

const struct flag criteria_flags[] = {
	{ "process", 0, "NAME",
	  "only this process's (default: the one recorded, if named)" },
	{ "pid", 0, "PID", "the same, by pid" },
	{ "all", 0, NULL, "every process's" },
	{ "display", 0, "N", "only this display's" },
	{ "from", 0, "MARK", "only those after the first mark with this text" },
	{ "to", 0, "MARK", "only those before the next with this" },
	{ "warm-up", 0, "N|TIME",
	  "leave out so many at the start, or so long, as in 2s" },
	{ "gpu", 0, "N",
	  "the figures of this GPU (default: the main one, or the first used)" },
	BUDGET_FLAG,
	METRICS_FLAG,
	{},
};

static const char *argument_text(const struct arguments *arguments,
				 const char *name)
{
	return argument(arguments, name) ?
		       parse_trim(argument(arguments, name)) :
		       NULL;
}

int criteria_parse(const struct arguments *arguments, struct criteria *criteria)
{
	const char *warm_up = argument(arguments, "warm-up"),
		   *budget = argument(arguments, "budget");

	*criteria = (struct criteria){
		.process = argument_text(arguments, "process"),
		.all = argument(arguments, "all"),
		.display = SELECTION_ANY,
		.gpu = SELECTION_ANY,
		.from = argument_text(arguments, "from"),
		.to = argument_text(arguments, "to"),
	};
	if (warm_up &&
	    parse_count(warm_up, 0, UINT32_MAX, &criteria->warm_frames) &&
	    parse_duration(warm_up, GPUPROF_DURATION_MAX_S, &criteria->warm_ns))
		return fail(
			"--warm-up: '%s' is not a count of frames, or a time such as 2s",
			warm_up);
	if (budget && parse_period(budget, BUDGET_MAX_S, &criteria->budget_ns))
		return argument_error("budget");
	return -(argument_count(arguments, "pid", 1, INT32_MAX,
				&criteria->pid) ||
		 argument_count(arguments, "display", 0,
				GPUPROF_MAX_DISPLAYS - 1, &criteria->display) ||
		 argument_count(arguments, "gpu", 0, GPUPROF_MAX_GPUS - 1,
				&criteria->gpu));
}

/* With no @path, the last session. NULL if it cannot be read. */
struct run *criteria_read_run(const struct criteria *criteria,
			      const struct plan *plan, const char *path,
			      const struct watcher *watcher)
{
	struct input input;
	struct run *run;

	if (input_open(&input, path, false))
		return NULL;
	run = run_new(input.name, plan, criteria);
	run->watcher = watcher;
	input_show_progress(&input);
	if (!input_close(&input, run_read(run, input.chunks, &input.tally)))
		return run;
	run_free(run);
	return NULL;
}
