/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_INPUT_H
#define GPUPROF_COMMANDS_INPUT_H

#include "capture/reader.h"

/**
 * struct input - what a command reads: a file, a pipe, or the last session
 * @fd: open
 * @name: for messages
 * @is_growing: its session is still running
 * @chunks: from @fd
 * @tally: of what has been read
 */
struct input {
	int fd;
	char *name;
	bool is_growing;
	struct chunks *chunks;
	struct tally tally;
};

int input_open(struct input *input, const char *path, bool to_save);
int input_close(struct input *input, int err);

#endif
