// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "capture/sink.h"
#include "capture/writer.h"

struct file_sink {
	struct sink sink;
	struct output output;
	struct writer *writer;
};

static int file_keep(struct sink *sink)
{
	return output_keep(&((struct file_sink *)sink)->output);
}

static int file_put(struct sink *sink, const struct gpuprof_chunk *chunk)
{
	return writer_put(((struct file_sink *)sink)->writer, chunk);
}

static int file_close(struct sink *sink, int err)
{
	struct file_sink *file = (struct file_sink *)sink;

	err = output_close(&file->output, writer_close(file->writer, err));
	free(sink->path);
	free(file);
	return err;
}

/* One capture. With no @path it is named by the time of day. */
struct sink *sink_for_file(const char *path, bool replace, bool is_live)
{
	struct file_sink *file = xcalloc(1, sizeof(*file));

	if (output_open_capture(&file->output, path, replace)) {
		free(file);
		return NULL;
	}
	file->writer = writer_open(&file->output, is_live);
	file->sink = (struct sink){
		.name = file->output.name,
		.path = output_full_path(&file->output),
		.keep = file_keep,
		.put = file_put,
		.close = file_close,
	};
	return &file->sink;
}

/* Copies chunks until they end, would block, or there is an error. */
enum chunks_result sink_copy(struct sink *sink, struct chunks *chunks,
			     struct tally *tally)
{
	const struct gpuprof_chunk *chunk;
	enum chunks_result result;

	while ((result = chunks_next(chunks, &chunk)) == CHUNKS_ONE) {
		tally_chunk(tally, chunk);
		if (sink->put(sink, chunk))
			return CHUNKS_ERROR;
	}
	return result;
}

/* With no @path, the news is error_text(). */
void sink_report(const struct sink *sink, const char *path, uint32_t snapshot)
{
	if (sink->report)
		sink->report(sink->data, path, snapshot);
}
