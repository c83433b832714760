/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_FEED_H
#define GPUPROF_COMMANDS_FEED_H

#include "capture/drain.h"
#include "commands/command.h"
#include "commands/input.h"

enum feed_kind {
	FEED_FILE,
	FEED_GROWING_FILE, /* that a running session is saved to */
	FEED_STREAM, /* a pipe, or a session that nobody drains */
	FEED_SESSION, /* of its own, which is saved nowhere */
};

/* What top reads, without ever blocking. @flags are the descriptor's from before. */
struct feed {
	enum feed_kind kind;
	struct input input;
	struct drain drain;
	int flags;
};

/* Those of a session that make sense for it. */
extern const struct flag feed_flags[];

int feed_open(struct feed *feed, const struct arguments *arguments);
enum chunks_result feed_next(struct feed *feed,
			     const struct gpuprof_chunk **chunk);
int feed_close(struct feed *feed, int err, bool is_at_end);

#endif
