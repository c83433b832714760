/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_PROGRESS_H
#define GPUPROF_COMMANDS_PROGRESS_H

#include "base/util.h"

/* How far a file has been read, on a terminal, if that takes a while. */
struct progress {
	uint64_t size; /* 0 for a pipe */
	uint64_t done;
	uint64_t due_ns;
	bool is_shown;
};

bool progress_suits(FILE *out);
void progress_start(struct progress *progress, int fd);
void progress_add(void *progress, size_t bytes);
void progress_end(struct progress *progress);

#endif
