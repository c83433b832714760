// SPDX-License-Identifier: GPL-2.0
/*
 * Writes a capture: the stream, in checksummed zstd frames. Each frame begins at
 * a head, so it can be read by itself, and reaches the file at the next. While a
 * session runs it is then synced, so that a power cut costs only about a second.
 */
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "base/error.h"
#include "capture/writer.h"

#define LEVEL 1
#define PACKED_MAX ZSTD_COMPRESSBOUND(PIECE_MAX)

struct writer {
	struct output *output;
	bool is_live;
	uint64_t size;
	ZSTD_CCtx *zstd;
	size_t used;
	char piece[PIECE_MAX] __attribute__((aligned(8)));
	char packed[PACKED_MAX];
};

struct writer *writer_open(struct output *output, bool is_live)
{
	struct writer *writer = xcalloc(1, sizeof(*writer));

	writer->output = output;
	writer->is_live = is_live;
	writer->zstd = ZSTD_createCCtx();
	if (writer->zstd) {
		ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_compressionLevel,
				       LEVEL);
		ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_checksumFlag, 1);
	}
	return writer;
}

int writer_flush(struct writer *writer)
{
	size_t size;

	if (!writer->used)
		return 0;
	if (!writer->zstd)
		return fail("out of memory");

	size = ZSTD_compress2(writer->zstd, writer->packed, PACKED_MAX,
			      writer->piece, writer->used);
	writer->used = 0;
	if (ZSTD_isError(size))
		return fail("cannot compress: %s", ZSTD_getErrorName(size));

	fwrite(writer->packed, 1, size, writer->output->file);
	writer->size += size;
	return writer->is_live ? output_sync(writer->output) :
				 output_flush(writer->output);
}

int writer_put(struct writer *writer, const struct gpuprof_chunk *chunk)
{
	if ((chunk->ring == GPUPROF_RING_HEAD ||
	     writer->used + chunk->size > PIECE_MAX) &&
	    writer_flush(writer))
		return -1;
	memcpy(writer->piece + writer->used, chunk, chunk->size);
	writer->used += chunk->size;

	/* The next read tells the module that the session is safe. */
	return -(chunk_is_last(chunk) &&
		 (writer_flush(writer) || output_sync(writer->output)));
}

/* Makes the head that was just put say that this is an excerpt, with @props. */
void writer_label(struct writer *writer, const char *props, size_t size)
{
	struct gpuprof_chunk *head = (void *)writer->piece;
	struct gpuprof_record record = { .size = sizeof(record) +
						 roundup(size, 8),
					 .type = GPUPROF_REC_EXCERPT };

	if (writer->used != head->size ||
	    head->size + record.size > GPUPROF_CHUNK_MAX)
		return;

	record.ts = head->watermark_ns;
	memset(writer->piece + writer->used, 0, record.size);
	memcpy(mempcpy(writer->piece + writer->used, &record, sizeof(record)),
	       props, size);
	head->size += record.size;
	writer->used = head->size;
}

/* The bytes that it has written. */
uint64_t writer_size(const struct writer *writer)
{
	return writer->size;
}

/* Writes what is left. It passes on an earlier @err. */
int writer_close(struct writer *writer, int err)
{
	if (writer_flush(writer))
		err = -1;
	ZSTD_freeCCtx(writer->zstd);
	free(writer);
	return err;
}
