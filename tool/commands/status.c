// SPDX-License-Identifier: GPL-2.0
#include "capture/control.h"
#include "commands/command.h"
#include "views/status.h"

static int run(const struct arguments *arguments)
{
	struct status status = {};
	enum format format;

	if (argument_format(arguments, &format) || control_ask(&status))
		return -1;
	status_view(stdout, format, &status);
	status_free(&status);
	return 0;
}

const struct command status_command = {
	.name = "status",
	.operands = "",
	.summary = "Show the session, the GPUs, and what each source gives",
	.flags = { format_flags },
	.run = run,
};
