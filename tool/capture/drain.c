// SPDX-License-Identifier: GPL-2.0
/* Starts a session, and moves it from the rings to a capture as it runs. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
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

	err = output_close(&drain->output, err);
	if (drain->device >= 0)
		close(drain->device);
	if (drain->signals >= 0)
		close(drain->signals);
	mask_signals(SIG_UNBLOCK, &set);
	return err;
}

static int start(struct drain *drain, struct request *request)
{
	char *full_path;
	sigset_t set;
	int err;

	/* From here on a signal stops the session, and the capture is finished. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	mask_signals(SIG_BLOCK, &set);
	drain->signals = signalfd(-1, &set, SFD_CLOEXEC);
	if (drain->signals < 0)
		return fail("cannot watch for signals: %m");

	drain->device = control_open_device(O_NONBLOCK);
	if (drain->device < 0)
		return -1;

	full_path = output_full_path(&drain->output);
	request->drain_fd = drain->device;
	request->output = full_path;
	err = control_start(drain->control, request, &drain->session_id);
	request->output = NULL;
	free(full_path);
	return err;
}

/* Unless this fails, call drain_run(). Until then, no file is replaced. */
int drain_start(struct drain *drain, struct control *control,
		struct request *request, const char *path, bool replace)
{
	*drain = (struct drain){ .control = control,
				 .device = -1,
				 .signals = -1 };
	if (output_open_capture(&drain->output, path, replace))
		return -1;
	return start(drain, request) ? finish(drain, -1) : 0;
}

/* Ends a session that turned out to be of no use. The last error stays. */
void drain_abandon(struct drain *drain)
{
	char *cause = xstrdup(error_text());
	char bytes[4096];

	/* Read it to its end, so that the next one finds it saved. */
	if (!control_stop(drain->control, drain->session_id) &&
	    !fcntl(drain->device, F_SETFL, 0)) {
		while (read(drain->device, bytes, sizeof(bytes)) > 0)
			;
	}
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
	struct writer *writer = writer_open(&drain->output, &drain->tally);
	struct chunks *chunks = chunks_open(drain->device, DEVICE_PATH);
	enum chunks_result result =
		output_keep(&drain->output) ? CHUNKS_ERROR : CHUNKS_WOULD_BLOCK;

	while (result == CHUNKS_WOULD_BLOCK)
		result = wait_for_news(drain, child) ?
				 CHUNKS_ERROR :
				 writer_copy(writer, chunks);

	/* What could not be written stays in the kernel, for dump. */
	if (result == CHUNKS_ERROR) {
		char *cause = xstrdup(error_text());

		control_stop(drain->control, drain->session_id);
		error_set("%s; the session is stopped, and the capture is cut",
			  cause);
		free(cause);
	}
	chunks_close(chunks);
	control_close(drain->control);
	return finish(drain,
		      writer_close(writer, result == CHUNKS_ERROR ? -1 : 0));
}
