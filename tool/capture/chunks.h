/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_CHUNKS_H
#define GPUPROF_CAPTURE_CHUNKS_H

#include "base/util.h"
#include "gpuprof_stream.h"

/* The most that one zstd frame of a capture holds. */
#define PIECE_MAX ((size_t)1 << 20)
/* And the most that it takes. */
#define FRAME_MAX (PIECE_MAX + PIECE_MAX / 256)

enum chunks_result {
	CHUNKS_ERROR = -1,
	CHUNKS_END,
	CHUNKS_ONE,
	CHUNKS_WOULD_BLOCK,
};

/* The chunks of a capture, or of the raw stream, from a file or a pipe. */
struct chunks;

struct chunks *chunks_open(int fd, const char *name);
void chunks_watch(struct chunks *chunks,
		  void (*on_read)(void *data, size_t bytes), void *data);
void chunks_follow(struct chunks *chunks);
void chunks_trust(struct chunks *chunks);
void chunks_close(struct chunks *chunks);
enum chunks_result chunks_next(struct chunks *chunks,
			       const struct gpuprof_chunk **chunk);

static inline const struct gpuprof_record *record_after(const void *start,
							size_t offset)
{
	return (const void *)((const char *)start + offset);
}

/* The first record of @chunk, or the one after @record; NULL at the end. */
static inline const struct gpuprof_record *
chunk_next_record(const struct gpuprof_chunk *chunk,
		  const struct gpuprof_record *record)
{
	record = record ? record_after(record, record->size) :
			  record_after(chunk, sizeof(*chunk));
	return record == record_after(chunk, chunk->size) ? NULL : record;
}

static inline bool chunk_is_last(const struct gpuprof_chunk *chunk)
{
	return chunk->ring == GPUPROF_RING_HEAD &&
	       chunk->watermark_ns == UINT64_MAX;
}

#endif
