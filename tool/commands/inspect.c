// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "capture/output.h"
#include "commands/command.h"
#include "commands/inspector.h"
#include "views/inspection.h"
#include "views/report.h"

/* What is asked for. Numbers that are not given are 0. */
struct wish {
	uint32_t frame;
	uint32_t draw;
	uint32_t program;
	enum format format;
	const char *sort;
	const char *path;
	bool is_page;
};

static int parse_sort(const struct arguments *arguments, struct wish *wish)
{
	static const char *const keys[] = { "draw", "gpu_time", "primitives",
					    "calls" };
	char *text = argument(arguments, "sort");
	int key;

	if (!text)
		return 0;
	text = parse_trim(text);
	for (char *c = text; (c = strpbrk(c, " -"));)
		*c = '_';
	key = parse_choice(text, keys, ARRAY_SIZE(keys));
	wish->sort = key > 0 ? keys[key] : NULL;
	return key < 0 ? argument_error("sort") : 0;
}

static int parse_wish(const struct arguments *arguments, struct wish *wish)
{
	const char *dot;

	if (argument_count(arguments, "frame", 1, INT32_MAX, &wish->frame) ||
	    argument_count(arguments, "draw", 1, INT32_MAX, &wish->draw) ||
	    argument_count(arguments, "program", 1, INT32_MAX,
			   &wish->program) ||
	    argument_format(arguments, &wish->format) ||
	    parse_sort(arguments, wish))
		return -1;
	if (argument(arguments, "input") ? wish->frame || arguments->count :
					   !wish->frame || !arguments->count)
		return fail(
			"inspect takes '--frame N -- COMMAND', or '--input FILE'");
	if (wish->draw && wish->program)
		return fail("choose --draw or --program");
	if ((wish->draw || wish->program) && wish->format == FORMAT_CSV)
		return fail(
			"a draw or a program is not one table: use --format json");

	wish->path = argument(arguments, "output");
	dot = wish->path ? strrchr(wish->path, '.') : NULL;
	wish->is_page = dot &&
			(!strcasecmp(dot, ".html") || !strcasecmp(dot, ".htm"));
#ifndef HAVE_REPORT
	if (wish->is_page)
		return fail(
			"this gpuprofctl was built without the report: save as JSON, for 'report --inspection' in one that has it");
#endif
	return 0;
}

static void save(FILE *out, const struct inspection *inspection,
		 const struct wish *wish)
{
#ifdef HAVE_REPORT
	if (wish->is_page) {
		fputs(report_page, out);
		report_put_inspection(out, inspection);
		fputs(REPORT_END, out);
		return;
	}
#endif
	inspection_put_all(out, inspection);
}

static int show(const struct inspection *inspection, const struct wish *wish)
{
	if (wish->path && !strcmp(wish->path, "-"))
		return 0;
	if (wish->draw)
		return inspection_put_draw(stdout, wish->format, inspection,
					   wish->draw);
	if (wish->program)
		return inspection_put_program(stdout, wish->format, inspection,
					      wish->program);
	inspection_put_draws(stdout, wish->format, inspection, wish->sort);
	return 0;
}

static int run(const struct arguments *arguments)
{
	char *input = argument(arguments, "input");
	struct inspection inspection = {};
	struct wish wish = {};
	struct output output;
	int err;

	if (parse_wish(arguments, &wish) ||
	    (wish.path &&
	     (output_check_apart(wish.path, (char *[]){ input, NULL }) ||
	      output_open(&output, wish.path, argument(arguments, "force")))))
		return -1;

	err = input ? inspection_load(&inspection, input) :
		      inspector_run(
			      &inspection, arguments->operands, wish.frame,
			      wish.path && !argument(arguments, "no-pictures"));
	if (!err && wish.path)
		save(output.file, &inspection, &wish);
	if (wish.path)
		err = output_close(&output, err);
	if (!err)
		err = show(&inspection, &wish);
	inspection_free(&inspection);
	return err;
}

static const struct flag flags[] = {
	{ "frame", 0, "N", "which of COMMAND's; it is ended after that" },
	{ "input", 0, "FILE", "one that was saved, in place of COMMAND" },
	{ "sort", 0, "KEY", "gpu_time, primitives or calls, the most first" },
	{ "draw", 0, "N", "one draw: its calls, state, textures and vertices" },
	{ "program", 0, "N",
	  "one program: its source, inputs and disassembly" },
	FORMAT_FLAG,
	{ "output", 'o', "FILE",
	  "save all of it as JSON, or as a page with .html" },
	FORCE_FLAG,
	{ "no-pictures", 0, NULL, "do not use apitrace for what is saved" },
	{},
};

const struct command inspect_command = {
	.name = "inspect",
	.operands = "[-- COMMAND...]",
	.summary = "List the draws of one frame of an OpenGL ES program",
	.flags = { flags },
	.most = -1,
	.run = run,
};
