// SPDX-License-Identifier: GPL-2.0
/*
 * A long session in numbered files. Each begins at a head and so opens alone.
 * Nothing is rewritten, so joined in order they are the whole capture.
 */
#include <stdlib.h>

#include "capture/writer.h"
#include "recorder/log.h"
#include "recorder/shelf.h"

struct log {
	struct sink sink;
	struct shelf shelf;
	uint64_t piece_bytes;
	struct output output;
	struct writer *writer; /* NULL between files */
};

static int end_file(struct log *log, int err)
{
	if (log->writer)
		err = output_close(&log->output,
				   writer_close(log->writer, err));
	log->writer = NULL;
	return err;
}

static int begin_file(struct log *log, const struct gpuprof_chunk *head)
{
	static const char props[] = "reason=log";
	const struct label label = { .number = ++log->shelf.last_number,
				     .time = time(NULL) };
	char *path = shelf_path(&log->shelf, &label);
	int err = shelf_make_room(&log->shelf, &label, log->piece_bytes) ||
		  output_open(&log->output, path, false);

	if (!err) {
		log->writer = writer_open(&log->output, true);
		err = output_keep(&log->output) ||
		      writer_put(log->writer, head);
		writer_label(log->writer, props, sizeof(props));
		sink_report(&log->sink, path, 0);
	}
	free(path);
	return -err;
}

static int log_put(struct sink *sink, const struct gpuprof_chunk *chunk)
{
	struct log *log = (struct log *)sink;

	if (!log->writer)
		return begin_file(log, chunk);
	if (chunk->ring != GPUPROF_RING_HEAD || chunk_is_last(chunk))
		return writer_put(log->writer, chunk);

	if (writer_flush(log->writer))
		return -1;
	if (writer_size(log->writer) < log->piece_bytes)
		return writer_put(log->writer, chunk);
	return -(end_file(log, 0) || begin_file(log, chunk));
}

static int log_close(struct sink *sink, int err)
{
	struct log *log = (struct log *)sink;

	err = end_file(log, err);
	shelf_close(&log->shelf);
	free(log);
	return err;
}

/* A file ends at the first head past @piece_bytes. With a cap, the oldest go. */
struct sink *sink_for_log(const char *path, uint64_t piece_bytes,
			  uint64_t cap_bytes)
{
	struct log *log = xcalloc(1, sizeof(*log));

	if (shelf_open(&log->shelf, path, cap_bytes, true)) {
		free(log);
		return NULL;
	}
	log->piece_bytes = piece_bytes;
	log->sink = (struct sink){ .name = log->shelf.pattern,
				   .put = log_put,
				   .close = log_close };
	return &log->sink;
}
