// SPDX-License-Identifier: GPL-2.0
/*
 * Finds the chunks in a capture or a raw stream. Each that it gives is whole,
 * and its records are long enough for their types.
 *
 * What is damaged is skipped, up to the next zstd frame or chunk that is sound.
 * That is not reported here: it shows as a jump in the chunks' sequence.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/error.h"
#include "capture/chunks.h"
#include "capture/packing.h"
#include "capture/record.h"

#define MAGIC_BYTES 4
#define READ_BYTES ((size_t)128 << 10)
/* A file with no sound chunk this far in is not a capture. */
#define SEARCH_MAX (4 * FRAME_MAX)

struct window {
	char *bytes;
	size_t start;
	size_t end;
};

struct chunks {
	int fd;
	const char *name;
	struct window input;
	struct window piece; /* the frame that was last decompressed */
	char *spare; /* as large, to unpack it into */
	ZSTD_DCtx *zstd;
	uint32_t magic; /* of what the input is made of; 0 until that is known */
	void (*on_read)(void *data, size_t bytes);
	void *data;
	bool follows;
	bool is_trusted;
	bool at_eof;
	bool began_well;
	size_t skipped;
	uint64_t aligned[GPUPROF_CHUNK_MAX / 8];
};

enum verdict {
	SOUND,
	SHORT,
	DAMAGED,
	NEWER
};

struct chunks *chunks_open(int fd, const char *name)
{
	struct chunks *chunks = xcalloc(1, sizeof(*chunks));

	chunks->fd = fd;
	chunks->name = name;
	chunks->input.bytes = xcalloc(FRAME_MAX + READ_BYTES, 1);
	return chunks;
}

void chunks_watch(struct chunks *chunks,
		  void (*on_read)(void *data, size_t bytes), void *data)
{
	chunks->on_read = on_read;
	chunks->data = data;
}

/* It is a file that is being written, so its end would only block. */
void chunks_follow(struct chunks *chunks)
{
	chunks->follows = true;
}

/* It is the module's device, whose records need no check. */
void chunks_trust(struct chunks *chunks)
{
	chunks->is_trusted = true;
}

void chunks_close(struct chunks *chunks)
{
	ZSTD_freeDCtx(chunks->zstd);
	free(chunks->input.bytes);
	free(chunks->piece.bytes);
	free(chunks->spare);
	free(chunks);
}

static bool records_are_sound(const struct gpuprof_chunk *chunk)
{
	for (size_t at = sizeof(*chunk); at < chunk->size;
	     at += record_after(chunk, at)->size) {
		if (!record_is_sound(record_after(chunk, at), chunk->size - at))
			return false;
	}
	return true;
}

static enum verdict take_chunk(struct chunks *chunks, struct window *from,
			       const struct gpuprof_chunk **chunk)
{
	const void *bytes = from->bytes + from->start;
	struct gpuprof_chunk header;

	if (from->end - from->start < sizeof(header))
		return SHORT;
	memcpy(&header, bytes, sizeof(header));
	if (header.magic != GPUPROF_STREAM_MAGIC)
		return DAMAGED;
	if (header.version > PACKING_VERSION && !chunks->magic) {
		error_set(
			"%s has format version %u, but this gpuprofctl reads only up to %u: upgrade it",
			chunks->name, header.version, PACKING_VERSION);
		return NEWER;
	}
	if (header.version != GPUPROF_STREAM_VERSION ||
	    header.size < sizeof(header) || header.size > GPUPROF_CHUNK_MAX ||
	    header.size % 8)
		return DAMAGED;
	if (from->end - from->start < header.size)
		return SHORT;

	*chunk = from->start % 8 ? memcpy(chunks->aligned, bytes, header.size) :
				   bytes;
	if (!chunks->is_trusted && !records_are_sound(*chunk))
		return DAMAGED;
	from->start += header.size;
	return SOUND;
}

static enum verdict take_frame(struct chunks *chunks)
{
	struct window *input = &chunks->input;
	size_t have = input->end - input->start;
	size_t size =
		ZSTD_findFrameCompressedSize(input->bytes + input->start, have);
	size_t unpacked;

	if (ZSTD_isError(size))
		return ZSTD_getErrorCode(size) == ZSTD_error_srcSize_wrong &&
				       have < FRAME_MAX ?
			       SHORT :
			       DAMAGED;

	if (!chunks->spare) {
		chunks->piece.bytes = xcalloc(PIECE_MAX + PACKING_SLACK, 1);
		chunks->spare = xcalloc(PIECE_MAX + PACKING_SLACK, 1);
		chunks->zstd = ZSTD_createDCtx();
	}
	if (!chunks->zstd)
		return DAMAGED;
	unpacked = ZSTD_decompressDCtx(chunks->zstd, chunks->piece.bytes,
				       PIECE_MAX, input->bytes + input->start,
				       size);
	if (ZSTD_isError(unpacked))
		return DAMAGED;
	if (packing_is_packed(chunks->piece.bytes, unpacked)) {
		char *packed = chunks->piece.bytes;

		unpacked = packing_unpack(chunks->spare, packed, unpacked);
		chunks->piece.bytes = chunks->spare;
		chunks->spare = packed;
	}

	input->start += size;
	chunks->piece.start = 0;
	chunks->piece.end = unpacked;
	return SOUND;
}

static enum verdict take(struct chunks *chunks,
			 const struct gpuprof_chunk **chunk)
{
	struct window *input = &chunks->input;
	enum verdict verdict;
	uint32_t magic;

	if (input->end - input->start < MAGIC_BYTES)
		return SHORT;
	memcpy(&magic, input->bytes + input->start, MAGIC_BYTES);
	if (chunks->magic && magic != chunks->magic)
		return DAMAGED;

	if (magic == GPUPROF_STREAM_MAGIC) {
		verdict = take_chunk(chunks, input, chunk);
	} else if (magic == ZSTD_MAGICNUMBER) {
		verdict = take_frame(chunks);
		if (verdict == SOUND) {
			verdict = take_chunk(chunks, &chunks->piece, chunk);
			if (verdict != SOUND) {
				/* It is some other zstd frame. Go on from its end. */
				chunks->piece.end = 0;
				input->start--;
				return verdict == NEWER ? NEWER : DAMAGED;
			}
		}
	} else {
		return DAMAGED;
	}

	chunks->began_well |= !chunks->skipped && verdict == SHORT;
	if (verdict == SOUND)
		chunks->magic = magic;
	return verdict;
}

static enum chunks_result fill(struct chunks *chunks)
{
	struct window *input = &chunks->input;
	ssize_t got;

	input->end -= input->start;
	memmove(input->bytes, input->bytes + input->start, input->end);
	input->start = 0;

	do {
		got = read(chunks->fd, input->bytes + input->end, READ_BYTES);
	} while (got < 0 && errno == EINTR);
	if (got < 0 ? errno == EAGAIN : !got && chunks->follows)
		return CHUNKS_WOULD_BLOCK;
	if (got < 0 && errno == ENODATA)
		return fail(
			"there is no session: name a capture, or make one with 'gpuprofctl record'");
	if (got < 0)
		return fail("cannot read %s: %m", chunks->name);

	if (chunks->on_read)
		chunks->on_read(chunks->data, got);
	input->end += got;
	chunks->at_eof = !got;
	return CHUNKS_ONE;
}

static enum chunks_result finish(const struct chunks *chunks)
{
	if (chunks->magic)
		return CHUNKS_END;
	if (!chunks->skipped && !chunks->input.end)
		return fail("%s is empty, so it is not a capture",
			    chunks->name);
	if (chunks->began_well && chunks->at_eof)
		return fail("%s is cut or damaged before its first whole piece",
			    chunks->name);
	return fail("%s is not a gpuprof capture", chunks->name);
}

/* The chunk is valid until the next call. */
enum chunks_result chunks_next(struct chunks *chunks,
			       const struct gpuprof_chunk **chunk)
{
	struct window *input = &chunks->input;

	if (chunks->piece.end &&
	    take_chunk(chunks, &chunks->piece, chunk) == SOUND)
		return CHUNKS_ONE;
	chunks->piece.end = 0;

	while (chunks->magic || chunks->skipped < SEARCH_MAX) {
		enum verdict verdict = take(chunks, chunk);

		if (verdict == SOUND)
			return CHUNKS_ONE;
		if (verdict == NEWER)
			return CHUNKS_ERROR;

		if (verdict == SHORT && !chunks->at_eof) {
			enum chunks_result result = fill(chunks);

			if (result != CHUNKS_ONE)
				return result;
		} else if (input->start < input->end) {
			input->start++;
			chunks->skipped++;
		} else {
			break;
		}
	}
	return finish(chunks);
}
