// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "capture/control.h"
#include "commands/input.h"
#include "views/text.h"

static int open_path(struct input *input, const char *path)
{
	if (!strcmp(path, "-")) {
		input->name = xstrdup("standard input");
		input->fd = STDIN_FILENO;
		return isatty(input->fd) ?
			       fail("standard input is a terminal: name a capture") :
			       0;
	}
	input->name = xstrdup(path);
	input->fd = open(path, O_RDONLY | O_CLOEXEC);
	return input->fd < 0 ? fail("cannot open '%s': %m", path) : 0;
}

/* A drained session is in its file; what else there is, the kernel has. */
static int open_session(struct input *input, const struct status *status,
			bool to_save)
{
	input->is_growing = status_is_running(status) || status->draining;
	if (status->state == GPUPROF_STATE_IDLE)
		return fail(
			"there has been no session: name a capture, or make one with 'gpuprofctl record'");

	if (status->output && (status->saved || status->draining)) {
		if (open_path(input, status->output))
			return fail("the last session went to a file, but %s",
				    error_text());
		return 0;
	}
	input->name = xstrdup("the session");
	input->fd = control_open_device(
		to_save && !input->is_growing ? 0 : O_NONBLOCK);
	return input->fd < 0 ? -1 : 0;
}

/* With no @path, the last session. @to_save lets a later one replace it. */
int input_open(struct input *input, const char *path, bool to_save)
{
	struct status status = {};
	int err;

	*input = (struct input){ .fd = -1 };
	if (path)
		err = open_path(input, path);
	else
		err = control_ask(&status) ||
		      open_session(input, &status, to_save);
	status_free(&status);

	if (err) {
		free(input->name);
		return -1;
	}
	input->chunks = chunks_open(input->fd, input->name);
	return 0;
}

/* Unless there is an @err, which it passes on, says what the input lacked. */
int input_close(struct input *input, int err)
{
	const struct tally *tally = &input->tally;

	if (!err && tally->gaps)
		text_notice(
			"%s lacks %" PRIu64
			" part%s, damaged or drained elsewhere; the rest is given",
			input->name, tally->gaps, tally->gaps > 1 ? "s" : "");
	if (!err && !tally->ended)
		text_notice(
			"%s %s", input->name,
			input->is_growing ?
				"is still being recorded; this is what there is so far" :
				"is cut: it ends before its session did");
	if (!err && tally->lost)
		text_notice("%" PRIu64
			    " records were lost while %s was recorded",
			    tally->lost, input->name);

	chunks_close(input->chunks);
	close(input->fd);
	free(input->name);
	return err;
}
