// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "commands/child.h"

#define GRACE_MS 3000

/* The channel closes when exec succeeds, and otherwise carries its errno. */
static void wait_then_exec(int channel, char **argv, bool keep_off_stdout)
{
	char go;
	int err;

	if (read(channel, &go, 1) == 1) {
		if (keep_off_stdout)
			dup2(STDERR_FILENO, STDOUT_FILENO);
		execvp(argv[0], argv);
		err = errno;
		send(channel, &err, sizeof(err), MSG_NOSIGNAL);
	}
	_exit(EXIT_ERROR);
}

int child_prepare(struct child *child, char **argv, bool keep_off_stdout)
{
	int ends[2];

	/* If this is ignored, as a service's can be, there is no status to wait for. */
	signal(SIGCHLD, SIG_DFL);
	child->name = argv[0];
	child->pid = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) ?
			     -1 :
			     fork();
	if (child->pid < 0)
		return fail("cannot run '%s': %m", argv[0]);

	close(ends[!child->pid]);
	child->channel = ends[!!child->pid];
	if (!child->pid)
		wait_then_exec(child->channel, argv, keep_off_stdout);
	return 0;
}

/* If this fails, call child_cancel(). */
int child_release(struct child *child)
{
	int err = 0;

	if (send(child->channel, "", 1, MSG_NOSIGNAL) != 1 ||
	    read(child->channel, &err, sizeof(err)) < 0)
		err = errno;
	if (!err)
		close(child->channel);
	return err ? fail("cannot run '%s': %s", child->name, strerror(err)) :
		     0;
}

void child_cancel(struct child *child)
{
	close(child->channel);
	waitpid(child->pid, NULL, 0);
}

/* Ends it, whatever became of it. */
void child_end(const struct child *child)
{
	kill(child->pid, SIGTERM);
	for (int ms = 0; ms < GRACE_MS; ms += 10) {
		if (waitpid(child->pid, NULL, WNOHANG))
			return;
		usleep(10000);
	}
	kill(child->pid, SIGKILL);
	waitpid(child->pid, NULL, 0);
}

/* Waits for it, or ends it. Fails if it failed by itself. */
int child_finish(struct child *child, bool end_it)
{
	int status = 0;

	if (!waitpid(child->pid, &status, end_it ? WNOHANG : 0)) {
		child_end(child);
		return 0;
	}
	if (WIFSIGNALED(status))
		return fail("'%s' was killed: %s", child->name,
			    strsignal(WTERMSIG(status)));
	if (WIFEXITED(status) && WEXITSTATUS(status))
		return fail("'%s' failed with status %d", child->name,
			    WEXITSTATUS(status));
	return 0;
}
