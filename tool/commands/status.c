// SPDX-License-Identifier: GPL-2.0
#include "capture/control.h"
#include "commands/selftest.h"
#include "views/status.h"

static int run(const struct arguments *arguments)
{
	struct status status = {};
	enum format format;

	if (argument_format(arguments, &format))
		return -1;
	if (argument(arguments, "selftest"))
		return selftest_run(arguments, format);

	for (const struct flag *flag = selftest_flags; flag->name; flag++) {
		if (argument(arguments, flag->name))
			return fail("--%s needs --selftest", flag->name);
	}
	if (control_ask(&status))
		return -1;

	status_view(stdout, format, &status);
	status_free(&status);
	return 0;
}

static const struct flag flags[] = {
	{ "selftest", 0, NULL,
	  "record for a moment while something draws, and check that against itself" },
	{},
};

const struct command status_command = {
	.name = "status",
	.operands = "",
	.summary = "Show the session, the GPUs, and what each source gives",
	.flags = { flags, selftest_flags, format_flags },
	.run = run,
};
