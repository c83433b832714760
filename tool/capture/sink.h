/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_SINK_H
#define GPUPROF_CAPTURE_SINK_H

#include "capture/tally.h"

/**
 * struct sink - where a session's chunks go: one file, or several
 * @name: for messages
 * @path: the full one, if it is one regular file
 * @keep: optional. Until it is called, or @close succeeds, no file is replaced.
 * @put: takes a chunk. After the stream's last, all is on the disk.
 * @close: frees it, and passes on an earlier @err
 * @report: the owner may set this, to hear of each of several files or its error
 * @data: for @report
 */
struct sink {
	const char *name;
	char *path;
	int (*keep)(struct sink *sink);
	int (*put)(struct sink *sink, const struct gpuprof_chunk *chunk);
	int (*close)(struct sink *sink, int err);
	void (*report)(void *data, const char *path, uint32_t snapshot);
	void *data;
};

struct sink *sink_for_file(const char *path, bool replace, bool is_live);
enum chunks_result sink_copy(struct sink *sink, struct chunks *chunks,
			     struct tally *tally);
void sink_report(const struct sink *sink, const char *path, uint32_t snapshot);

#endif
