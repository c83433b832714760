// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands/feed.h"
#include "commands/session.h"

#define STOP_IT "stop it, or watch what it has saved with 'gpuprofctl top FILE'"

const struct flag feed_flags[] = { BOUNDARY_FLAG,
				   COUNTERS_FLAG,
				   LIFT_GUARD_FLAG,
				   DISCARD_FLAG,
				   {} };

static int close_nothing(struct sink *sink, int err)
{
	return err;
}

static int start_session(struct feed *feed, const struct arguments *arguments)
{
	static struct sink nowhere = { .close = close_nothing };

	if (session_start_watch(&feed->drain, arguments, &nowhere))
		return -1;
	feed->kind = FEED_SESSION;
	feed->input = (struct input){ .fd = dup(feed->drain.device),
				      .name = xstrdup("the session") };
	feed->input.chunks = chunks_open(feed->input.fd, feed->input.name);
	return 0;
}

static int refuse_session_flags(const struct arguments *arguments)
{
	for (const struct flag *flag = feed_flags; flag->name; flag++) {
		if (argument(arguments, flag->name))
			return fail(
				"--%s is for a session that top starts, not for %s",
				flag->name,
				arguments->count ? "a FILE" :
						   "the one that is running");
	}
	return 0;
}

static int open_input(struct feed *feed, const struct arguments *arguments)
{
	struct stat info;

	if (refuse_session_flags(arguments) ||
	    input_open(&feed->input, arguments->operands[0], false))
		return -1;

	if (fstat(feed->input.fd, &info) || !S_ISREG(info.st_mode))
		feed->kind = FEED_STREAM;
	else if (feed->input.is_growing)
		feed->kind = FEED_GROWING_FILE;
	if (feed->kind == FEED_GROWING_FILE)
		chunks_follow(feed->input.chunks);
	return 0;
}

/* With no FILE, the session that is running, or else a new one. */
int feed_open(struct feed *feed, const struct arguments *arguments)
{
	struct status status = {};
	int err = arguments->count ? 0 : control_ask(&status);

	*feed = (struct feed){};
	if (err)
		return -1;
	if (!arguments->count && !status_is_running(&status))
		err = start_session(feed, arguments);
	else if (props_get(&status.settings, "flight_ns"))
		err = fail("the flight recorder has the session: " STOP_IT);
	else if (status.draining && !status.output)
		err = fail(
			"the session that is running goes to no one file: " STOP_IT);
	else
		err = open_input(feed, arguments);
	status_free(&status);

	if (!err) {
		feed->flags = fcntl(feed->input.fd, F_GETFL);
		fcntl(feed->input.fd, F_SETFL, feed->flags | O_NONBLOCK);
	}
	return err;
}

enum chunks_result feed_next(struct feed *feed,
			     const struct gpuprof_chunk **chunk)
{
	if (feed->kind == FEED_GROWING_FILE && feed->input.tally.is_excerpt)
		return fail(
			"the session that is running goes to no one file: " STOP_IT);
	if (feed->kind == FEED_GROWING_FILE && feed->input.tally.ended)
		return CHUNKS_END;
	return chunks_next(feed->input.chunks, chunk);
}

/* It passes on @err. What the reader did not wait for is not missing. */
int feed_close(struct feed *feed, int err, bool is_at_end)
{
	fcntl(feed->input.fd, F_SETFL, feed->flags);
	feed->input.tally.ended |= !is_at_end;
	err = input_close(&feed->input, err);
	if (feed->kind == FEED_SESSION)
		drain_abandon(&feed->drain);
	return err;
}
