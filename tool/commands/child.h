/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_CHILD_H
#define GPUPROF_COMMANDS_CHILD_H

#include <sys/types.h>

#include "base/util.h"

/* A command that has its pid, and waits to be told to run. */
struct child {
	const char *name;
	pid_t pid;
	int channel;
};

int child_prepare(struct child *child, char **argv, bool keep_off_stdout);
int child_release(struct child *child);
void child_cancel(struct child *child);
void child_end(const struct child *child);
int child_finish(struct child *child, bool end_it);

#endif
