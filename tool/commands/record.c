// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>
#include <syslog.h>
#include <unistd.h>

#include "commands/child.h"
#include "commands/destination.h"
#include "commands/layer.h"
#include "commands/session.h"
#include "commands/vprofiler.h"
#include "views/text.h"

static int save(const struct arguments *arguments, struct drain *drain,
		pid_t child)
{
	char *name = argument(arguments, "flight") ? NULL :
						     xstrdup(drain->sink->name);
	int err = drain_run(drain, child);

	if (!err)
		destination_sum_up(name, &drain->tally);
	free(name);
	return err;
}

/* Those of its flags that ask something of the layer. */
static const struct {
	const char *flag;
	const char *word;
} wishes[] = { { "sync", "sync" },
	       { "finish", "finish" },
	       { "pass-times", "passes" } };

static int check(const struct arguments *arguments)
{
	const char *boundary = argument(arguments, "boundary");

	for (size_t i = 0; i < ARRAY_SIZE(wishes); i++) {
		if (argument(arguments, wishes[i].flag) &&
		    (!arguments->count || argument(arguments, "no-layer")))
			return fail(
				"--%s needs a command, with the layer in it",
				wishes[i].flag);
	}
	if (argument(arguments, "sync") && argument(arguments, "no-sync"))
		return fail("choose --sync or --no-sync");
	if (argument(arguments, "finish") && boundary &&
	    !parse_is_word(boundary, "app"))
		return fail(
			"--finish says what ends a frame: leave out --boundary");
	if (argument(arguments, "kill") && !arguments->count)
		return fail("--kill needs a command");
	return 0;
}

/* A board may do without the layer, unless something is asked of it. */
static int load_layer(const struct arguments *arguments)
{
	char words[32] = "", *end = words;

	for (size_t i = 0; i < ARRAY_SIZE(wishes); i++) {
		if (argument(arguments, wishes[i].flag))
			end += sprintf(end, "%s%s", *words ? "," : "",
				       wishes[i].word);
	}
	if (argument(arguments, "no-layer") || !layer_load(words))
		return 0;
	if (*words)
		return -1;
	text_notice("draws and swaps will be missing: %s", error_text());
	return 0;
}

static int run_unrecorded(char **argv)
{
	if (!*argv)
		return fail(
			"VIV_PROFILE is 0, so nothing is recorded: unset it, or give -o");
	text_notice("VIV_PROFILE is 0, so '%s' is not recorded", *argv);
	execvp(*argv, argv);
	return fail("cannot run '%s': %m", *argv);
}

static int record_command_run(const struct arguments *arguments)
{
	const char *output = argument(arguments, "output");
	bool may_kill = argument(arguments, "kill");
	struct child child;
	struct drain drain;
	int err;

	if (load_layer(arguments) ||
	    child_prepare(&child, arguments->operands,
			  output && !strcmp(output, "-")))
		return -1;
	if (session_start(&drain, arguments, child.pid)) {
		child_cancel(&child);
		return -1;
	}
	if (child_release(&child)) {
		drain_abandon(&drain);
		child_cancel(&child);
		return -1;
	}

	err = save(arguments, &drain, child.pid);
	if (drain.interrupted || (err && may_kill)) {
		child_end(&child);
		return err;
	}
	/* A failed capture is reported at once, and costs the command nothing. */
	return err ? err : child_finish(&child, may_kill);
}

static int record(const struct arguments *arguments)
{
	struct drain drain;

	/* It names each capture as it saves it. */
	if (argument(arguments, "flight"))
		openlog(NULL, LOG_PERROR, LOG_USER);
	if (arguments->count)
		return record_command_run(arguments);

	if (session_start(&drain, arguments, 0))
		return -1;
	if (!argument(arguments, "frames") && !argument(arguments, "duration"))
		text_notice("recording to %s; end it with Ctrl-C",
			    drain.sink->name);
	return save(arguments, &drain, 0);
}

static int run(const struct arguments *given)
{
	struct arguments arguments = *given;
	int result = check(given) ? -1 : vprofiler_obey(&arguments);

	if (result)
		return result < 0 ? -1 : run_unrecorded(given->operands);
	if (argument(&arguments, "finish"))
		argument_default(&arguments, "boundary", "app");
	vprofiler_hide();
	return record(&arguments);
}

static const struct flag flags[] = {
	{ "sync", 0, NULL, "drain the GPU as each of COMMAND's frames ends" },
	{ "no-sync", 0, NULL, "do not, even with VIV_PROFILE" },
	{ "finish", 0, NULL,
	  "COMMAND's frames end at glFinish(), not at swaps" },
	{ "pass-times", 0, NULL,
	  "time its Vulkan render passes on the GPU; implies --sync" },
	{ "no-layer", 0, NULL,
	  "load nothing into COMMAND: its calls are not seen" },
	{ "kill", 0, NULL,
	  "end COMMAND when the window closes, and do not wait for it" },
	{},
};

const struct command record_command = {
	.name = "record",
	.operands = "[-- COMMAND...]",
	.summary = "Record until the window closes, COMMAND exits, or Ctrl-C",
	.flags = { destination_flags, session_flags, flags },
	.most = -1,
	.run = run,
};
