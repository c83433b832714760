// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: soak COMMAND...
 *
 * Prints the time that the only CPU spent on anything else while COMMAND ran, interrupts
 * and other processes included. It takes up the rest itself, at the lowest priority.
 */
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/param.h>
#include <sys/wait.h>

#include "common.h"

#define TRIAL 1000

static atomic_ullong limit;

static __attribute__((noinline)) uint64_t spin(void)
{
	uint64_t count = 0;

	while (count < atomic_load_explicit(&limit, memory_order_relaxed))
		count++;
	return count;
}

static void stop(int signal)
{
	limit = 0;
}

int main(int argc, char **argv)
{
	uint64_t step_ns = UINT64_MAX, began_ns, spun;
	int status;

	limit = TRIAL;
	for (int i = 0; i < 10; i++) {
		began_ns = now_ns();
		spin();
		step_ns = MIN(step_ns, (now_ns() - began_ns) / TRIAL);
	}

	limit = UINT64_MAX;
	signal(SIGCHLD, stop);
	began_ns = now_ns();
	if (!must(fork(), "fork")) {
		dup2(STDERR_FILENO, STDOUT_FILENO);
		must(execvp(argv[1], argv + 1), argv[1]);
	}
	must(sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){}),
	     "priority");
	spun = spin();
	printf("%" PRIu64 "\n", now_ns() - began_ns - spun * step_ns);
	return wait(&status) < 0 || status;
}
