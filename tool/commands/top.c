// SPDX-License-Identifier: GPL-2.0
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "commands/criteria.h"
#include "commands/feed.h"
#include "model/live.h"
#include "views/screen.h"
#include "views/text.h"

/* The longest that keys and signals wait, and a file that is being written. */
#define GLANCE_MS 100

/**
 * struct top - the command's state
 * @feed: the input
 * @live: its model
 * @chosen: with --columns
 * @subject: with --process and --pid
 * @table: for plain lines
 * @wants_screen: it is opened with the first chunk, after any prompt of ssh's
 * @screen: or NULL
 * @queue: a file's seconds that wait for their turn on it
 * @due_ns: when that is
 * @signals: that end it
 * @is_paused: by a key
 * @is_at_end: of the input
 * @is_done: it is to end
 */
struct top {
	struct feed feed;
	struct live *live;
	struct figures chosen;
	struct subject subject;
	struct table table;
	bool wants_screen;
	struct screen *screen;
	DECLARE_VEC(struct beat *, queue);
	uint64_t due_ns;
	int signals;
	bool is_paused;
	bool is_at_end;
	bool is_done;
};

static void take_beat(void *data, struct beat *beat)
{
	struct top *top = data;

	if (top->screen && top->feed.kind == FEED_FILE) {
		vec_push(&top->queue, beat);
	} else if (top->screen) {
		screen_add(top->screen, beat);
	} else {
		beat_table_put(&top->table, beat, &top->chosen, &top->subject);
		beat_free(beat);
	}
}

static void open_screen(struct top *top)
{
	top->wants_screen = false;
	top->screen = screen_open(&top->chosen, &top->subject);
	if (!top->screen)
		text_notice("%s, so these are plain lines", error_text());
}

/* Reads for a moment. Returns the result of its last try. */
static enum chunks_result read_some(struct top *top)
{
	uint64_t until_ns = monotonic_ns() + GLANCE_MS * NS_PER_MS;
	const struct gpuprof_chunk *chunk;
	enum chunks_result result;

	while ((result = feed_next(&top->feed, &chunk)) == CHUNKS_ONE) {
		if (top->wants_screen)
			open_screen(top);
		if (live_take(top->live, chunk))
			return CHUNKS_ERROR;
		if (top->queue.count || monotonic_ns() > until_ns)
			break;
	}
	top->is_at_end = result == CHUNKS_END;
	return top->is_at_end && live_finish(top->live) ? CHUNKS_ERROR : result;
}

/* A file is played at the speed at which it was recorded. */
static void update_screen(struct top *top)
{
	bool is_file = top->feed.kind == FEED_FILE;
	enum wish wish;

	if (top->queue.count && !top->is_paused &&
	    monotonic_ns() >= top->due_ns) {
		screen_add(top->screen, top->queue.items[0]);
		vec_drop_front(&top->queue, 1);
		top->due_ns =
			monotonic_ns() + NS_PER_S - GLANCE_MS * NS_PER_MS / 2;
	}
	wish = screen_update(top->screen, top->is_at_end && !top->queue.count ?
						  "ended" :
					  top->is_paused ? "paused" :
					  is_file	 ? "replay" :
							   "live");
	top->is_paused ^= wish == WISH_PAUSE && is_file;
	top->is_done |= wish == WISH_QUIT;
}

static void wait_for_news(struct top *top, enum chunks_result last)
{
	bool has_more = last == CHUNKS_ONE && !top->queue.count;
	bool awaits_input = last == CHUNKS_WOULD_BLOCK &&
			    top->feed.kind >= FEED_STREAM;
	struct pollfd ready[] = {
		{ top->signals, POLLIN, 0 },
		{ top->screen ? screen_keyboard(top->screen) : -1, POLLIN, 0 },
		{ awaits_input ? top->feed.input.fd : -1, POLLIN, 0 },
	};
	struct signalfd_siginfo info;

	poll(ready, ARRAY_SIZE(ready), has_more ? 0 : GLANCE_MS);
	top->is_done |= ready[1].revents & (POLLHUP | POLLERR) ||
			(ready[0].revents &&
			 read(top->signals, &info, sizeof(info)) > 0);
}

/* On a screen, the last second stays until a key ends it. */
static int watch(struct top *top)
{
	enum chunks_result last = CHUNKS_ONE;

	while (!top->is_done) {
		if (!top->is_at_end && !top->queue.count)
			last = read_some(top);
		if (last == CHUNKS_ERROR)
			return -1;
		if (top->screen)
			update_screen(top);
		else if (fflush(stdout) || ferror(stdout) || top->is_at_end)
			break;
		if (!top->is_done)
			wait_for_news(top, last);
	}
	return 0;
}

/* So that the terminal and the session are put back, whatever ends it. */
static int catch_signals(struct top *top)
{
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, SIGINT);
	sigaddset(&set, SIGTERM);
	sigaddset(&set, SIGHUP);
	sigaddset(&set, SIGQUIT);
	sigprocmask(SIG_BLOCK, &set, NULL);
	top->signals = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
	return top->signals < 0 ? fail("cannot watch for signals: %m") : 0;
}

static int choose_figures(struct figures *chosen, const char *names)
{
	if (names && figures_parse(chosen, names, CHOSEN_MAX))
		return argument_error("columns");
	vec_for_each(figure, &chosen->list) {
		if (column_is_text(figure->id))
			return fail(
				"--columns: '%s' is text, and cannot be summed up",
				figure->name);
	}
	return 0;
}

static int run(const struct arguments *arguments)
{
	struct top top = { .table.out = stdout,
			   .wants_screen = isatty(STDOUT_FILENO) &&
					   !argument(arguments, "format") };
	struct criteria criteria;
	int err = argument_format(arguments, &top.table.format) ||
		  criteria_parse(arguments, &criteria) ||
		  choose_figures(&top.chosen, argument(arguments, "columns")) ||
		  feed_open(&top.feed, arguments);

	if (!err) {
		top.subject =
			(struct subject){ criteria.process, criteria.pid };
		top.live = live_new(
			&(struct live_options){ take_beat, &top, &top.chosen,
						(int)criteria.gpu,
						criteria.budget_ns },
			&top.feed.input.tally);
		err = catch_signals(&top) || watch(&top);

		close(top.signals);
		screen_close(top.screen);
		vec_for_each(beat, &top.queue)
			beat_free(*beat);
		live_free(top.live);
		err = feed_close(&top.feed, err, top.is_at_end);
	}
	free(top.queue.items);
	free(top.chosen.list.items);
	return err ? -1 : 0;
}

static const struct flag flags[] = {
	{ "columns", 0, "NAMES", "more metrics to show, with commas between" },
	{ "process", 0, "NAME",
	  "begin with this process; in plain lines, give only it" },
	{ "pid", 0, "PID", "the same, by pid" },
	{ "gpu", 0, "N", "this GPU (default: the main one)" },
	BUDGET_FLAG,
	METRICS_FLAG,
	{ "format", 0, "FORMAT",
	  "plain lines, even on a terminal: text, json or csv" },
	{},
};

const struct command top_command = {
	.name = "top",
	.operands = "[FILE]",
	.summary = "Watch the GPU and its frames, live or from a capture",
	.flags = { flags, feed_flags },
	.most = 1,
	.run = run,
};
