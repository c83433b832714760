// SPDX-License-Identifier: GPL-2.0
/*
 * The reader, and the model and the views behind it. An input's last byte chooses a
 * command, and how the rest is given to it.
 */
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "capture/chunks.h"
#include "capture/record.h"
#include "fuzz.h"

enum form {
	AS_IT_IS,
	IN_A_FRAME, /* which gets it past zstd's checksum */
	MENDED, /* which gets its records past the reader's checks */
	FORMS
};

static void put_chunk(FILE *out, const struct gpuprof_record *record,
		      uint32_t sequence)
{
	const struct gpuprof_chunk chunk = {
		.magic = GPUPROF_STREAM_MAGIC,
		.version = GPUPROF_STREAM_VERSION,
		.ring = record->type < GPUPROF_REC_STATE_FIRST ?
				GPUPROF_RING_HEAD :
				0,
		.size = sizeof(chunk) + record->size,
		.sequence = sequence,
		.watermark_ns = record->ts,
	};

	fwrite(&chunk, sizeof(chunk), 1, out);
	fwrite(record, record->size, 1, out);
}

/* Gives each sound record a chunk of its own, and leaves out the rest. */
static void mend(FILE *out, const uint8_t *data, size_t size)
{
	char *aligned = xmemdup(data, size);
	uint32_t sequence = 0;

	for (size_t at = 0; at + sizeof(struct gpuprof_record) <= size;) {
		const struct gpuprof_record *record = record_after(aligned, at);

		if (record_as(gpuprof_chunk, record)->magic ==
		    GPUPROF_STREAM_MAGIC) {
			at += sizeof(struct gpuprof_chunk);
		} else if (record_is_sound(record, size - at)) {
			put_chunk(out, record, sequence++);
			at += record->size;
		} else {
			at += sizeof(uint64_t);
		}
	}
	free(aligned);
}

static char *store(enum form form, const uint8_t *data, size_t size)
{
	char *bytes = NULL, *path;
	size_t made = size;

	if (form == IN_A_FRAME) {
		bytes = xcalloc(ZSTD_compressBound(size), 1);
		made = ZSTD_compress(bytes, ZSTD_compressBound(size), data,
				     size, -5);
	} else if (form == MENDED) {
		FILE *out = xopen_memstream(&bytes, &made);

		mend(out, data, size);
		fclose(out);
	}
	path = fuzz_file(bytes ? (void *)bytes : data, made);
	free(bytes);
	return path;
}

static int run(unsigned int choice, const char *path)
{
	static const char *const formats[] = { "text", "json", "csv" };
	const char *format = formats[choice % ARRAY_SIZE(formats)];

	switch (choice / ARRAY_SIZE(formats) % 12) {
	case 0:
		return FUZZ_RUN(dump, path, "--format", format);
	case 1:
		return FUZZ_RUN(dump, path, "--format", "perfetto");
	case 2:
		return FUZZ_RUN(dump, path, "--format", "capture");
	case 3:
		return FUZZ_RUN(frames, path, "--format", format, "--all");
	case 4:
		return FUZZ_RUN(frames, path, "--format", format, "--frame",
				"3");
	case 5:
		return FUZZ_RUN(frames, path, "--slowest", "2", "--warm-up",
				"1");
	case 6:
		return FUZZ_RUN(summary, path, "--format", format);
	case 7:
		return FUZZ_RUN(explain, path, "--format", format);
	case 8:
		return FUZZ_RUN(check, path, "--format", format, "--min-frames",
				"1");
	case 9:
		return FUZZ_RUN(diff, path, path, "--min-frames", "1");
	case 10:
		return FUZZ_RUN(top, path, "--format", format);
	default:
		return FUZZ_RUN(report, path, "-o", "-");
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size--)
		run(data[size] / FORMS, store(data[size] % FORMS, data, size));
	return 0;
}
