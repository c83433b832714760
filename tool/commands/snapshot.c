// SPDX-License-Identifier: GPL-2.0
#include "capture/control.h"
#include "commands/command.h"
#include "views/text.h"

static int snapshot(struct control *control, struct status *status)
{
	uint32_t number;

	if (control_snapshot(control, &number) ||
	    control_get(control, status) ||
	    control_wait(control, status->session_id, number) ||
	    control_get(control, status))
		return -1;

	if (status->snapshot < number)
		return fail(
			"the flight recorder ended before it had saved anything");
	if (status->trouble || !status->output)
		return fail(
			"%s",
			status->trouble ?
				status->trouble :
				"the flight recorder did not say where it saved it");
	text_put(stdout, status->output);
	putchar('\n');
	return 0;
}

static int run(const struct arguments *arguments)
{
	struct control *control = control_open();
	struct status status = {};
	int err = control ? snapshot(control, &status) : -1;

	status_free(&status);
	control_close(control);
	return err;
}

const struct command snapshot_command = {
	.name = "snapshot",
	.operands = "",
	.summary = "Make the flight recorder save now, and print where",
	.run = run,
};
