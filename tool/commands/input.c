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

/* Fails unless the reserved region has kept something. */
int input_check_previous(const struct status *status)
{
	const char *bytes = props_get(&status->board.props, "previous_bytes");

	if (!bytes)
		return fail(
			"the board has no reserved region: give gpuprof's device tree node a memory-region");
	if (!strcmp(bytes, "0"))
		return fail(
			"the reserved region is empty: this was a cold start, or no session was running");
	return 0;
}

static int open_previous(struct input *input, bool to_save)
{
	input->name = xstrdup("the reserved region");
	input->frees_region = to_save;
	input->fd = control_open_device(PREVIOUS_PATH, O_NONBLOCK);
	return input->fd < 0 ? -1 : 0;
}

/* A drained session is in its file; what else there is, the kernel has. */
static int open_session(struct input *input, const struct status *status,
			bool to_save)
{
	bool is_flight = props_get(&status->settings, "flight_ns");

	input->is_growing = status_is_running(status) || status->draining;
	if (status->state == GPUPROF_STATE_IDLE &&
	    !input_check_previous(status))
		return open_previous(input, to_save);
	if (status->state == GPUPROF_STATE_IDLE)
		return fail(
			"there has been no session: name a capture, or make one with 'gpuprofctl record'");
	if (is_flight && !status->output)
		return fail(
			"the flight recorder has saved nothing: name a capture, or run 'gpuprofctl snapshot'");

	if (status->output &&
	    (status->saved || status->draining || is_flight)) {
		if (open_path(input, status->output))
			return fail("the last session went to a file, but %s",
				    error_text());
		return 0;
	}
	input->name = xstrdup("the session");
	input->fd = control_open_device(
		DEVICE_PATH, to_save && !input->is_growing ? 0 : O_NONBLOCK);
	return input->fd < 0 ? -1 : 0;
}

static int finish_opening(struct input *input, int err)
{
	if (err)
		free(input->name);
	else
		input->chunks = chunks_open(input->fd, input->name);
	return err ? -1 : 0;
}

int input_open_previous(struct input *input, bool to_save)
{
	*input = (struct input){};
	return finish_opening(input, open_previous(input, to_save));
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
	return finish_opening(input, err);
}

/* For a command that writes nothing to the terminal until it has read all. */
void input_show_progress(struct input *input)
{
	progress_start(&input->progress, input->fd);
	chunks_watch(input->chunks, progress_add, &input->progress);
}

/* Copies it all, and closes @sink. */
int input_save(struct input *input, struct sink *sink)
{
	int err = sink->close(sink, sink_copy(sink, input->chunks,
					      &input->tally) == CHUNKS_ERROR ?
					    -1 :
					    0);
	char byte;

	/* An excerpt has no last chunk, so only now is the region told that it is safe. */
	if (!err && input->frees_region && !fcntl(input->fd, F_SETFL, 0) &&
	    read(input->fd, &byte, 1) < 0)
		return fail("cannot read %s: %m", input->name);
	return err;
}

/* Unless there is an @err, which it passes on, says what the input lacked. */
int input_close(struct input *input, int err)
{
	const struct tally *tally = &input->tally;

	progress_end(&input->progress);
	if (!err && tally->gaps)
		text_notice(
			"%s lacks %" PRIu64
			" part%s, damaged or drained elsewhere; the rest is given",
			input->name, tally->gaps, tally->gaps > 1 ? "s" : "");
	if (!err && !tally->ended && !tally->is_excerpt)
		text_notice(
			"%s %s", input->name,
			input->is_growing ?
				"is still being recorded; this is what there is so far" :
				"is cut: it ends before its session did");
	if (!err && tally->lost)
		text_notice("%" PRIu64
			    " records were lost while %s was recorded",
			    tally->lost, input->name);
	if (!err && tally->throttled)
		text_notice(TALLY_THROTTLED);

	chunks_close(input->chunks);
	close(input->fd);
	free(input->name);
	return err;
}
