// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>
#include <syslog.h>

#include "commands/child.h"
#include "commands/destination.h"
#include "commands/session.h"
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

static int record_command_run(const struct arguments *arguments)
{
	const char *output = argument(arguments, "output");
	bool may_kill = argument(arguments, "kill");
	struct child child;
	struct drain drain;
	int err;

	if (child_prepare(&child, arguments->operands,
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

static int run(const struct arguments *arguments)
{
	struct drain drain;

	/* It names each capture as it saves it. */
	if (argument(arguments, "flight"))
		openlog(NULL, LOG_PERROR, LOG_USER);
	if (arguments->count)
		return record_command_run(arguments);
	if (argument(arguments, "kill"))
		return fail("--kill needs a command");

	if (session_start(&drain, arguments, 0))
		return -1;
	if (!argument(arguments, "frames") && !argument(arguments, "duration"))
		text_notice("recording to %s; end it with Ctrl-C",
			    drain.sink->name);
	return save(arguments, &drain, 0);
}

static const struct flag flags[] = {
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
