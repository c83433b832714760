// SPDX-License-Identifier: GPL-2.0
/* For a boot unit: it runs on every boot, so having nothing to save is no error. */
#include <stdlib.h>

#include "capture/drain.h"
#include "commands/destination.h"
#include "commands/input.h"
#include "views/text.h"

static int save_previous(const struct arguments *arguments)
{
	struct input input;
	struct sink *sink;
	char *name;
	int err;

	if (input_open_previous(&input, true))
		return -1;
	sink = destination_open(arguments, 0);
	if (!sink)
		return input_close(&input, -1);

	name = xstrdup(sink->name);
	err = input_close(&input, input_save(&input, sink));
	if (!err)
		destination_sum_up(name, &input.tally);
	free(name);
	return err;
}

/* It closes @control. */
static int save_session(const struct arguments *arguments,
			struct control *control, uint32_t session_id)
{
	struct sink *sink = destination_open(arguments, 0);
	struct drain drain;
	char *name;
	int err;

	if (!sink || drain_join(&drain, control, session_id, sink)) {
		control_close(control);
		return -1;
	}
	name = xstrdup(sink->name);
	err = drain_run(&drain, 0);
	if (!err)
		destination_sum_up(name, &drain.tally);
	free(name);
	return err;
}

static int run(const struct arguments *arguments)
{
	struct control *control = control_open();
	struct status status = {};
	int err = control ? control_get(control, &status) : -1;

	if (err) {
		control_close(control);
	} else if (argument(arguments, "previous")) {
		control_close(control);
		if (input_check_previous(&status))
			text_notice("nothing to save: %s", error_text());
		else
			err = save_previous(arguments);
	} else if (status.state == GPUPROF_STATE_IDLE || status.saved ||
		   status.draining) {
		control_close(control);
		text_notice("nothing to save: %s",
			    status.state == GPUPROF_STATE_IDLE ?
				    "there has been no session" :
			    status.saved ? "the last session is saved" :
					   "the session has a writer");
	} else {
		err = save_session(arguments, control, status.session_id);
	}
	status_free(&status);
	return err;
}

static const struct flag flags[] = {
	{ "previous", 0, NULL,
	  "instead, what the reserved region kept from before a reset" },
	{},
};

const struct command save_command = {
	.name = "save",
	.operands = "",
	.summary =
		"Follow a session that began at boot to its end, and save it",
	.flags = { destination_flags, flags },
	.run = run,
};
