// SPDX-License-Identifier: GPL-2.0
/*
 * Writes a capture: the stream, in checksummed zstd frames. Each frame begins at
 * a head, so it can be read by itself, and reaches the file at the next.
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
	struct tally *tally;
	ZSTD_CCtx *zstd;
	size_t used;
	char piece[PIECE_MAX];
	char packed[PACKED_MAX];
};

struct writer *writer_open(struct output *output, struct tally *tally)
{
	struct writer *writer = xcalloc(1, sizeof(*writer));

	writer->output = output;
	writer->tally = tally;
	writer->zstd = ZSTD_createCCtx();
	if (writer->zstd) {
		ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_compressionLevel,
				       LEVEL);
		ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_checksumFlag, 1);
	}
	return writer;
}

static int write_piece(struct writer *writer)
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
	return output_flush(writer->output);
}

/* Copies chunks until they end, would block, or there is an error. */
enum chunks_result writer_copy(struct writer *writer, struct chunks *chunks)
{
	const struct gpuprof_chunk *chunk;
	enum chunks_result result;

	while ((result = chunks_next(chunks, &chunk)) == CHUNKS_ONE) {
		if ((chunk->ring == GPUPROF_RING_HEAD ||
		     writer->used + chunk->size > PIECE_MAX) &&
		    write_piece(writer))
			return CHUNKS_ERROR;
		memcpy(writer->piece + writer->used, chunk, chunk->size);
		writer->used += chunk->size;
		tally_chunk(writer->tally, chunk);

		/* The next read tells the module that the session is safe. */
		if (writer->tally->ended &&
		    (write_piece(writer) || output_sync(writer->output)))
			return CHUNKS_ERROR;
	}
	return result;
}

/* Writes what is left. It passes on an earlier @err. */
int writer_close(struct writer *writer, int err)
{
	if (write_piece(writer))
		err = -1;
	ZSTD_freeCCtx(writer->zstd);
	free(writer);
	return err;
}
