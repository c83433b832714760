// SPDX-License-Identifier: GPL-2.0
#include "capture/control.h"
#include "commands/command.h"
#include "gpuprof_marks.h"

static int run(const struct arguments *arguments)
{
	char text[GPUPROF_MARK_TEXT_MAX + 1];
	struct control *control;
	size_t len = 0;
	int err;

	for (int i = 0; i < arguments->count; i++) {
		len += snprintf(text + len, sizeof(text) - len, "%s%s",
				i ? " " : "", arguments->operands[i]);
		if (len >= sizeof(text))
			return fail("the text is over %d bytes: shorten it",
				    GPUPROF_MARK_TEXT_MAX);
	}

	control = control_open();
	err = control ? control_mark(control, text) : -1;
	control_close(control);
	return err;
}

const struct command mark_command = {
	.name = "mark",
	.operands = "TEXT...",
	.summary = "Put a note on the running session's timeline",
	.least = 1,
	.most = -1,
	.run = run,
};
