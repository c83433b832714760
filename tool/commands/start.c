// SPDX-License-Identifier: GPL-2.0
/*
 * The child starts the session, so that the address space that the module
 * borrows is the one that stays. The parent waits only to learn how that went.
 */
#include <fcntl.h>
#include <string.h>
#include <sys/wait.h>
#include <syslog.h>
#include <unistd.h>

#include "commands/destination.h"
#include "commands/session.h"
#include "views/text.h"

static int detach(const struct drain *drain, int started)
{
	int null = open("/dev/null", O_RDWR);

	if (null < 0 || chdir("/"))
		return fail("cannot go into the background: %m");

	text_notice("recording to %s; end it with 'gpuprofctl stop'",
		    drain->sink->name);
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		dup2(null, fd);
	/* Recording goes on even if the parent has been killed. */
	if (write(started, "", 1) != 1)
		syslog(LOG_INFO, "recording to %s", drain->sink->name);
	close(started);
	return 0;
}

static int drain_in_background(const struct arguments *arguments, int started)
{
	struct drain drain;

	setsid();
	if (session_start(&drain, arguments, 0))
		return -1;

	if (drain_keep(&drain) || detach(&drain, started)) {
		drain_abandon(&drain);
		return -1;
	}
	if (!drain_run(&drain, 0))
		return 0;
	syslog(LOG_ERR, "%s", error_text());
	return -1;
}

static int run(const struct arguments *arguments)
{
	const char *output = argument(arguments, "output");
	int started[2];
	pid_t child;
	char byte;

	if (output && !strcmp(output, "-"))
		return fail(
			"start cannot write to standard output from the background: use record");

	child = pipe2(started, O_CLOEXEC) ? -1 : fork();
	if (child < 0)
		return fail("cannot go into the background: %m");
	if (!child)
		return drain_in_background(arguments, started[1]);

	close(started[1]);
	if (read(started[0], &byte, 1) == 1)
		return 0;
	/* The child has said why. */
	waitpid(child, NULL, 0);
	_exit(EXIT_ERROR);
}

const struct command start_command = {
	.name = "start",
	.operands = "",
	.summary = "Start a session, and save it in the background",
	.flags = { destination_flags, session_flags },
	.run = run,
};
