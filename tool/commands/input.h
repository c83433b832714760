/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_INPUT_H
#define GPUPROF_COMMANDS_INPUT_H

#include "capture/reader.h"
#include "capture/sink.h"
#include "capture/status.h"
#include "commands/progress.h"

/**
 * struct input - what a command reads: a file, a pipe, or the last session
 * @fd: open
 * @name: for messages
 * @is_growing: its session is still running
 * @frees_region: it is the reserved region, and is to be saved
 * @chunks: from @fd
 * @tally: of what has been read
 * @progress: if it is shown
 */
struct input {
	int fd;
	char *name;
	bool is_growing;
	bool frees_region;
	struct chunks *chunks;
	struct tally tally;
	struct progress progress;
};

int input_open(struct input *input, const char *path, bool to_save);
int input_check_previous(const struct status *status);
int input_open_previous(struct input *input, bool to_save);
void input_show_progress(struct input *input);
int input_save(struct input *input, struct sink *sink);
int input_close(struct input *input, int err);

#endif
