// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>

#include "capture/control.h"
#include "commands/command.h"
#include "views/text.h"

static int report(const struct status *status)
{
	if (status->trouble)
		text_notice("%s", status->trouble);
	if (props_get(&status->settings, "flight_ns")) {
		text_notice("the flight recorder %s%s",
			    status->output ? "last saved " : "saved nothing",
			    status->output ? status->output : "");
		return 0;
	}
	if (status->output && !status->saved)
		return fail(
			"%s is cut, because its writer failed or was killed: save the rest with 'gpuprofctl dump --format capture -o FILE'",
			status->output);

	if (!status->recorded_bytes)
		text_notice("nothing was recorded: the window never opened");
	else if (status->output)
		text_notice("saved %s", status->output);
	else if (!status->saved)
		text_notice(
			"the session is in the kernel: save it with 'gpuprofctl dump --format capture -o FILE'");
	if (status->lost)
		text_notice("%" PRIu64
			    " records were lost: 'gpuprofctl dump' shows where",
			    status->lost);
	return 0;
}

static int stop(struct control *control, struct status *status)
{
	if (control_get(control, status))
		return -1;
	if (status->state == GPUPROF_STATE_IDLE)
		return fail(
			"no session is running: begin one with 'gpuprofctl start'");

	if (control_stop(control, status->session_id) ||
	    control_wait(control, status->session_id, 0) ||
	    control_get(control, status))
		return -1;
	return report(status);
}

static int run(const struct arguments *arguments)
{
	struct control *control = control_open();
	struct status status = {};
	int err = control ? stop(control, &status) : -1;

	status_free(&status);
	control_close(control);
	return err;
}

const struct command stop_command = {
	.name = "stop",
	.operands = "",
	.summary = "End the session, and wait until its capture is complete",
	.run = run,
};
