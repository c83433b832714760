// SPDX-License-Identifier: GPL-2.0
/*
 * Writes a capture: the stream, packed, in checksummed zstd frames. Each begins at
 * a head, so it can be read by itself, and reaches the file at the next. While a
 * session runs it is then synced, so that a power cut costs only about a second.
 */
#include <string.h>
#include <sys/mman.h>
#include <zstd.h>

#include "base/error.h"
#include "capture/packing.h"
#include "capture/writer.h"

#define LEVEL 1
/* A column that is shorter does not repay a block of its own. */
#define BLOCK_LEAST 1000
/* A column repeats itself closely and at length, or not at all. */
#define MATCH_LEAST 7
#define HASH_BITS 8

struct writer {
	struct output *output;
	bool is_live;
	uint64_t size;
	ZSTD_CCtx *zstd;
	size_t used;
	char piece[PIECE_MAX] __attribute__((aligned(8)));
	char frame[FRAME_MAX];
	/* Only the start of each is ever touched. */
	uint8_t columns[PACKED_COLUMNS][PACKED_COLUMN_MAX];
};

struct writer *writer_open(struct output *output, bool is_live)
{
	struct writer *writer = xmap_sparse(sizeof(*writer));

	writer->output = output;
	writer->is_live = is_live;
	writer->zstd = ZSTD_createCCtx();
	if (writer->zstd) {
		ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_compressionLevel,
				       LEVEL);
		ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_minMatch,
				       MATCH_LEAST);
		ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_hashLog, HASH_BITS);
		ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_checksumFlag, 1);
	}
	return writer;
}

static size_t feed(ZSTD_CCtx *zstd, ZSTD_outBuffer *out, const void *bytes,
		   size_t size, ZSTD_EndDirective end)
{
	ZSTD_inBuffer in = { bytes, size, 0 };

	return ZSTD_compressStream2(zstd, out, &in, end);
}

/* Returns the frame's size, or zstd's error. */
static size_t compress(struct writer *writer)
{
	ZSTD_outBuffer out = { writer->frame, FRAME_MAX, 0 };
	struct packed packed;
	size_t result;

	for (size_t i = 0; i < PACKED_COLUMNS; i++)
		packed.columns[i] = writer->columns[i];
	result = packing_pack(&packed, writer->piece, writer->used);
	if (!result)
		return ZSTD_compress2(writer->zstd, writer->frame, FRAME_MAX,
				      writer->piece, writer->used);

	ZSTD_CCtx_setPledgedSrcSize(writer->zstd, result);
	result = feed(writer->zstd, &out, &packed.head, sizeof(packed.head),
		      ZSTD_e_continue);
	for (size_t i = 0; i < PACKED_COLUMNS && !ZSTD_isError(result); i++)
		result = feed(writer->zstd, &out, packed.columns[i],
			      packed.head.sizes[i],
			      i == PACKED_COLUMNS - 1 ? ZSTD_e_end :
			      packed.head.sizes[i] >= BLOCK_LEAST ?
							ZSTD_e_flush :
							ZSTD_e_continue);
	return ZSTD_isError(result) ? result : out.pos;
}

int writer_flush(struct writer *writer)
{
	size_t size;

	if (!writer->used)
		return 0;
	if (!writer->zstd)
		return fail("out of memory");

	size = compress(writer);
	writer->used = 0;
	if (ZSTD_isError(size))
		return fail("cannot compress: %s", ZSTD_getErrorName(size));

	fwrite(writer->frame, 1, size, writer->output->file);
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
	munmap(writer, sizeof(*writer));
	return err;
}
