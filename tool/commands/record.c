// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "commands/child.h"
#include "commands/session.h"
#include "views/text.h"

static int save(struct drain *drain, pid_t child)
{
	const struct tally *tally = &drain->tally;
	char *name = xstrdup(drain->output.name);
	int err = drain_run(drain, child);

	if (!err && !tally->opened)
		text_notice("%s holds no records: the window never opened",
			    name);
	else if (!err)
		text_notice("saved %" PRIu64 " frames and %" PRIu64
			    " jobs to %s",
			    tally->frames, tally->jobs, name);
	if (!err && tally->lost)
		text_notice(
			"%" PRIu64
			" records were lost: 'gpuprofctl dump' shows where; --buffer-kb may help",
			tally->lost);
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

	err = save(&drain, child.pid);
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

	if (arguments->count)
		return record_command_run(arguments);
	if (argument(arguments, "kill"))
		return fail("--kill needs a command");

	if (session_start(&drain, arguments, 0))
		return -1;
	if (!argument(arguments, "frames") && !argument(arguments, "duration"))
		text_notice("recording to %s; end it with Ctrl-C",
			    drain.output.name);
	return save(&drain, 0);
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
	.flags = { session_flags, flags },
	.most = -1,
	.run = run,
};
