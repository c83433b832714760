// SPDX-License-Identifier: GPL-2.0
/* Moves a session from the rings to a sink as it runs. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <syslog.h>
#include <unistd.h>

#include "base/error.h"
#include "capture/drain.h"

static void mask_signals(int how, sigset_t *set)
{
	sigemptyset(set);
	sigaddset(set, SIGINT);
	sigaddset(set, SIGTERM);
	sigaddset(set, SIGHUP);
	sigaddset(set, SIGCHLD);
	sigprocmask(how, set, NULL);
}

/* Closes the device last: to the module, that means the file is complete. */
static int finish(struct drain *drain, int err)
{
	sigset_t set;

	err = drain->sink->close(drain->sink, err);
	if (drain->device >= 0)
		close(drain->device);
	if (drain->signals >= 0)
		close(drain->signals);
	mask_signals(SIG_UNBLOCK, &set);
	return err;
}

static int prepare(struct drain *drain, struct control *control,
		   struct sink *sink)
{
	sigset_t set;

	*drain = (struct drain){ .control = control,
				 .device = -1,
				 .sink = sink };

	/* From here on a signal stops the session, and the capture is finished. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	mask_signals(SIG_BLOCK, &set);
	drain->signals = signalfd(-1, &set, SFD_CLOEXEC);
	if (drain->signals < 0)
		return fail("cannot watch for signals: %m");

	drain->device = control_open_device(DEVICE_PATH, O_NONBLOCK);
	return drain->device < 0 ? -1 : 0;
}

/* Nobody may be watching, so it goes to the log, and to the module for status. */
static void report(void *data, const char *path, uint32_t snapshot)
{
	const struct drain *drain = data;

	if (path)
		syslog(LOG_INFO, "capture: %s", path);
	else
		syslog(LOG_ERR, "%s", error_text());
	control_report(drain->control, path, path ? NULL : error_text(),
		       snapshot);
}

/* Starts a session, and drains it. */
int drain_start(struct drain *drain, struct control *control,
		struct request *request, struct sink *sink)
{
	if (prepare(drain, control, sink))
		return finish(drain, -1);

	sink->report = report;
	sink->data = drain;
	request->drain_fd = drain->device;
	request->output = sink->path;
	return control_start(control, request, &drain->session_id) ?
		       finish(drain, -1) :
		       0;
}

/* Follows a session that has no drain, and takes nothing from it. */
int drain_join(struct drain *drain, struct control *control,
	       uint32_t session_id, struct sink *sink)
{
	if (prepare(drain, control, sink) || control_lend(control))
		return finish(drain, -1);
	drain->session_id = session_id;
	return 0;
}

/* Until this, or drain_run(), no file is replaced. */
int drain_keep(struct drain *drain)
{
	return drain->sink->keep ? drain->sink->keep(drain->sink) : 0;
}

/* Reads it to its end, so that the next session finds it saved. */
static void skip_the_rest(const struct drain *drain)
{
	char bytes[4096];

	if (!fcntl(drain->device, F_SETFL, 0)) {
		while (read(drain->device, bytes, sizeof(bytes)) > 0)
			;
	}
}

/* Ends a session that turned out to be of no use. The last error stays. */
void drain_abandon(struct drain *drain)
{
	char *cause = xstrdup(error_text());

	if (!control_stop(drain->control, drain->session_id))
		skip_the_rest(drain);
	control_close(drain->control);
	finish(drain, -1);
	error_set("%s", cause);
	free(cause);
}

static bool has_exited(pid_t child)
{
	siginfo_t info = {};

	return child &&
	       !waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) &&
	       info.si_pid;
}

static int wait_for_news(struct drain *drain, pid_t child)
{
	struct pollfd ready[] = { { drain->device, POLLIN, 0 },
				  { drain->signals, POLLIN, 0 } };
	struct signalfd_siginfo info;

	if (poll(ready, ARRAY_SIZE(ready), -1) < 0 && errno != EINTR)
		return fail("cannot wait for the session: %m");

	if (ready[1].revents && read(drain->signals, &info, sizeof(info)) > 0)
		drain->interrupted |= info.ssi_signo != SIGCHLD;
	if (drain->interrupted || has_exited(child))
		return control_stop(drain->control, drain->session_id);
	return 0;
}

/*
 * Runs until the session ends, and closes the control. A signal, or the exit of
 * any @child, stops the session.
 */
int drain_run(struct drain *drain, pid_t child)
{
	struct chunks *chunks = chunks_open(drain->device, DEVICE_PATH);
	enum chunks_result result = drain_keep(drain) ? CHUNKS_ERROR :
							CHUNKS_WOULD_BLOCK;

	chunks_trust(chunks);
	while (result == CHUNKS_WOULD_BLOCK)
		result = wait_for_news(drain, child) ?
				 CHUNKS_ERROR :
				 sink_copy(drain->sink, chunks, &drain->tally);
	if (result == CHUNKS_END)
		skip_the_rest(drain);

	/* What could not be written stays in the kernel, for dump, unless its reader left. */
	if (result == CHUNKS_ERROR) {
		bool is_unwanted = errno == EPIPE;
		char *cause = xstrdup(error_text());

		if (!control_stop(drain->control, drain->session_id) &&
		    is_unwanted)
			skip_the_rest(drain);
		error_set("%s; the session is stopped, and the capture is cut",
			  cause);
		free(cause);
	}
	chunks_close(chunks);
	control_close(drain->control);
	return finish(drain, result == CHUNKS_ERROR ? -1 : 0);
}
