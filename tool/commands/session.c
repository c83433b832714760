// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "commands/destination.h"
#include "commands/session.h"
#include "model/metric.h"
#include "recorder/flight.h"
#include "views/text.h"

const struct flag session_flags[] = {
	{ "flight", 0, "TIME",
	  "keep this long in memory; save it only when something happens" },
	{ "trigger", 0, "EXPR",
	  "the frames that count as that (default: late)" },
	{ "frames", 0, "N|A-B", "the first N frames, or frames A to B" },
	{ "duration", 0, "TIME",
	  "close the window this long after it opens, as in 5s" },
	{ "process", 0, "NAME",
	  "count the frames of the process with this name" },
	{ "pid", 0, "PID", "count the frames of this process" },
	BOUNDARY_FLAG,
	{ "app-control", 0, NULL,
	  "let the process open and close the window with marks" },
	COUNTERS_FLAG,
	LIFT_GUARD_FLAG,
	{ "pin-clock", 0, NULL,
	  "keep the GPU awake at a fixed clock while recording" },
	{ "rate", 0, "HZ", "timed counter samples a second (default: 20)" },
	{ "buffer-kb", 0, "KB", "the ring for each CPU (default: 1024)" },
	DISCARD_FLAG,
	METRICS_FLAG,
	{},
};

static int parse_window(const struct arguments *arguments,
			struct request *request)
{
	const char *frames = argument(arguments, "frames");
	const char *duration = argument(arguments, "duration");
	const char *boundary = argument(arguments, "boundary");
	int kind = boundary ? parse_choice(boundary, boundary_names,
					   ARRAY_SIZE(boundary_names)) :
			      GPUPROF_BOUNDARY_FLIP;

	if (kind < 0)
		return argument_error("boundary");
	if (frames &&
	    parse_frames(frames, &request->frame_first, &request->frame_last))
		return argument_error("frames");
	if (duration && parse_duration(duration, GPUPROF_DURATION_MAX_S,
				       &request->duration_ns))
		return argument_error("duration");
	request->boundary = kind;
	request->app_control = argument(arguments, "app-control");
	return 0;
}

static int parse_process(const struct arguments *arguments,
			 struct request *request, pid_t command)
{
	char *name = argument(arguments, "process");

	if (name) {
		name = parse_trim(name);
		request->process = name;
		if (!*name || strlen(name) >= GPUPROF_NAME_MAX)
			return fail("--process: a name has 1 to %d bytes",
				    GPUPROF_NAME_MAX - 1);
	}
	if (argument_count(arguments, "pid", 1, INT32_MAX, &request->pid))
		return -1;
	if (command && !name && !request->pid) {
		request->pid = command;
		request->command = true;
	}
	return 0;
}

static int parse_request(const struct arguments *arguments,
			 struct request *request)
{
	const char *rate = argument(arguments, "rate");
	const char *flight = argument(arguments, "flight");

	request->pin_clock = argument(arguments, "pin-clock");
	request->discard = argument(arguments, "discard");
	request->lift_guard = argument(arguments, "lift-guard");
	if (flight && parse_duration(flight, FLIGHT_MAX_S, &request->flight_ns))
		return argument_error("flight");
	if (rate &&
	    parse_rate(rate, GPUPROF_SAMPLE_HZ_MAX, &request->sample_hz))
		return argument_error("rate");
	return -(parse_window(arguments, request) ||
		 argument_count(arguments, "buffer-kb", GPUPROF_BUFFER_KB_MIN,
				GPUPROF_BUFFER_KB_MAX, &request->buffer_kb));
}

/* Selects @name on each GPU that has it. One is enough. */
static int select_name(struct request *request, const struct status *status,
		       const char *name)
{
	int err =
		fail("there is no GPU to count '%s' on: load its driver first",
		     name);

	for (size_t i = 0; i < status->gpus.count; i++) {
		const struct props *gpu = &status->gpus.items[i].props;
		struct counter_ids offered = {};

		counter_ids_offered(&offered, gpu);
		if (!offered.list.count && props_get(gpu, "no_counters"))
			error_set("the GPU gives no counters: %s",
				  props_get(gpu, "no_counters"));
		else if (!metric_add_counters(&request->selections.items[i].ids,
					      name, catalogue_model_for(gpu),
					      &offered))
			err = 0;
		free(offered.list.items);
	}
	return err;
}

static int select_counters(struct request *request, const struct status *status,
			   char *names)
{
	const char *name;

	if (!names || !strcasecmp(parse_trim(names), "all"))
		return 0;
	request->only_selected = true;
	if (!strcasecmp(parse_trim(names), "none"))
		return 0;
	if (!names[strspn(names, ", \t")])
		return fail("--counters: name some, or all, or none");

	vec_for_each(gpu, &status->gpus)
		vec_push(&request->selections,
			 ((struct gpu_selection){ .gpu = gpu->index }));
	while ((name = parse_next_item(&names))) {
		if (select_name(request, status, name))
			return argument_error("counters");
	}
	return 0;
}

/* What will be missing from the capture, before the user has made the run. */
static void warn_about_gpus(const struct status *status)
{
	if (!status->gpus.count)
		text_notice(
			"there is no GPU that gpuprof knows: only displays are recorded until its driver is loaded");

	vec_for_each(gpu, &status->gpus) {
		const char *trouble = props_get(&gpu->props, "no_counters");

		if (props_get(&gpu->props, "no_pin"))
			text_notice("GPU %" PRIu32 " is not pinned: %s",
				    gpu->index,
				    props_get(&gpu->props, "no_pin"));
		if (props_get(&gpu->props, "no_staying_awake"))
			text_notice("GPU %" PRIu32
				    " may still sleep: see 'gpuprofctl status'",
				    gpu->index);
		if (trouble)
			text_notice("GPU %" PRIu32 " gives no counters: %s",
				    gpu->index, trouble);
		else if (!gpu_model_is_known(catalogue_model_for(&gpu->props)))
			text_notice(
				"GPU %" PRIu32
				" (%s %s) is not in the catalogue: its counters are recorded with raw names, and it has no metrics",
				gpu->index, props_get(&gpu->props, "family"),
				props_get(&gpu->props, "product"));
	}
}

/* With no @sink, the one that the @arguments describe. */
static int start(struct drain *drain, const struct arguments *arguments,
		 struct request *request, struct sink *sink)
{
	struct control *control = NULL;
	struct status status = {};
	int err = parse_request(arguments, request);

	if (!err) {
		control = control_open();
		err = !control || control_get(control, &status) ||
		      select_counters(request, &status,
				      argument(arguments, "counters"));
	}
	if (!err) {
		sink = sink ? sink :
			      destination_open(arguments, request->flight_ns);
		err = !sink || drain_start(drain, control, request, sink);
	}
	if (err)
		control_close(control);
	else if (!control_get(control, &status))
		warn_about_gpus(&status);

	vec_for_each(selection, &request->selections)
		free(selection->ids.list.items);
	free(request->selections.items);
	status_free(&status);
	return err ? -1 : 0;
}

/* On success, call drain_run(). With a @command, its frames are the default. */
int session_start(struct drain *drain, const struct arguments *arguments,
		  pid_t command)
{
	struct request request = {};

	return parse_process(arguments, &request, command) ?
		       -1 :
		       start(drain, arguments, &request, NULL);
}

/* One for every process, whose device the caller reads. End it with drain_abandon(). */
int session_start_watch(struct drain *drain, const struct arguments *arguments,
			struct sink *sink)
{
	return start(drain, arguments, &(struct request){}, sink);
}
