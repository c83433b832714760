/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_RECORDER_HISTORY_H
#define GPUPROF_RECORDER_HISTORY_H

#include "capture/writer.h"

struct link;

/* The latest chunks, from a head on. All zeros is an empty one. */
struct history {
	struct link *oldest;
	struct link *newest;
	size_t bytes;
};

void history_add(struct history *history, const struct gpuprof_chunk *chunk);
void history_trim(struct history *history, uint64_t since_ns,
		  size_t most_bytes);
int history_write(const struct history *history, struct writer *writer,
		  uint64_t since_ns, const char *props, size_t size);
void history_free(struct history *history);

#endif
