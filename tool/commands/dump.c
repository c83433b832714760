// SPDX-License-Identifier: GPL-2.0
#include <string.h>
#include <unistd.h>

#include "capture/control.h"
#include "capture/output.h"
#include "commands/command.h"
#include "commands/input.h"
#include "views/perfetto.h"
#include "views/records.h"

#define FORMAT_CAPTURE (FORMAT_CSV + 1)
#define FORMAT_PERFETTO (FORMAT_CSV + 2)
#define FORMAT_STREAM (FORMAT_CSV + 3)

static int put_records(struct input *input, struct output *output,
		       enum format format)
{
	struct records_view view = {
		.line = { .out = output->file, .format = format },
		.is_watched = isatty(fileno(output->file))
	};
	int err = reader_run(input->chunks, &input->tally, records_view_take,
			     &view);

	line_flush(&view.line);
	records_view_free(&view);
	return err;
}

static int put_stream(struct input *input, struct output *output)
{
	const struct gpuprof_chunk *chunk;
	enum chunks_result result;

	while ((result = chunks_next(input->chunks, &chunk)) == CHUNKS_ONE) {
		tally_chunk(&input->tally, chunk);
		if (!fwrite(chunk, chunk->size, 1, output->file))
			return fail("cannot write the output: %m");
	}
	return result == CHUNKS_ERROR ? -1 : 0;
}

static int dump(struct input *input, int format, const char *path, bool replace)
{
	struct output output;

	if (strcmp(path, "-") != 0 || progress_suits(stdout))
		input_show_progress(input);
	if (format == FORMAT_CAPTURE) {
		struct sink *sink = sink_for_file(path, replace, false);

		return sink ? input_save(input, sink) : -1;
	}
	if (output_open(&output, path, replace))
		return -1;
	if (format <= FORMAT_CSV)
		return output_close(&output,
				    put_records(input, &output, format));
	if (isatty(fileno(output.file)))
		return output_close(
			&output,
			fail("that format is not text: name a file with -o"));
	if (format == FORMAT_STREAM)
		return output_close(&output, put_stream(input, &output));
	return output_close(&output, perfetto_export(output.file, input->chunks,
						     &input->tally));
}

static int open_previous(struct input *input, bool to_save)
{
	struct status status = {};
	int err = control_ask(&status) || input_check_previous(&status);

	status_free(&status);
	return err ? -1 : input_open_previous(input, to_save);
}

static bool has_ending(const char *path, const char *ending)
{
	return path && strrchr(path, '.') &&
	       !strcasecmp(strrchr(path, '.'), ending);
}

static int run(const struct arguments *arguments)
{
	static const char *const formats[] = {
		[FORMAT_TEXT] = "text",		[FORMAT_JSON] = "json",
		[FORMAT_CSV] = "csv",		[FORMAT_CAPTURE] = "capture",
		[FORMAT_PERFETTO] = "perfetto", [FORMAT_STREAM] = "stream",
	};
	const char *name = argument(arguments, "format");
	const char *path = argument(arguments, "output");
	int format = name ? parse_choice(name, formats, ARRAY_SIZE(formats)) :
			    FORMAT_TEXT;
	struct input input;

	if (format < 0)
		return argument_error("format");
	/* Text in a file with this ending would pass for a saved capture. */
	if (!name && has_ending(path, ".gpc"))
		format = FORMAT_CAPTURE;
	if (!name && (has_ending(path, ".pftrace") ||
		      has_ending(path, ".perfetto-trace")))
		format = FORMAT_PERFETTO;

	if (path && format != FORMAT_CAPTURE &&
	    output_check_apart(path, arguments->operands))
		return -1;
	if (argument(arguments, "previous") && arguments->count)
		return fail("--previous takes no FILE");
	if (argument(arguments, "previous") ?
		    open_previous(&input, format == FORMAT_CAPTURE) :
		    input_open(&input, arguments->operands[0],
			       format == FORMAT_CAPTURE))
		return -1;
	return input_close(&input, dump(&input, format, path ? path : "-",
					argument(arguments, "force")));
}

static const struct flag flags[] = {
	{ "format", 0, "FORMAT",
	  "text (default), json, csv, capture (for .gpc), perfetto (.pftrace) or stream" },
	{ "output", 'o', "FILE", "where to write (default: standard output)" },
	FORCE_FLAG,
	METRICS_FLAG,
	{ "previous", 0, NULL,
	  "what the reserved region kept from before a reset" },
	{},
};

const struct command dump_command = {
	.name = "dump",
	.operands = "[FILE]",
	.summary = "Write out the records of a capture, or of the last session",
	.flags = { flags },
	.most = 1,
	.run = run,
};
