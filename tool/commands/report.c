// SPDX-License-Identifier: GPL-2.0
#include "capture/output.h"
#include "commands/judging.h"
#include "views/report.h"

#ifdef HAVE_REPORT

#define RUNS_MAX 2

static void compare(struct report *report, const struct judging *judging,
		    struct run *const runs[RUNS_MAX])
{
	const struct trial trial = { runs[1]->series.items[0],
				     { runs[0]->series.items[0] },
				     1 };

	report_compare(report, &judging->rows, &trial,
		       judging_check_runs(judging, runs, RUNS_MAX) ?
			       error_text() :
			       NULL);
}

static int put_inspection(FILE *out, const char *path)
{
	struct inspection inspection = {};
	int err = inspection_load(&inspection, path);

	if (!err)
		report_put_inspection(out, &inspection);
	inspection_free(&inspection);
	return err;
}

static int put_report(FILE *out, const struct arguments *arguments,
		      struct judging *judging)
{
	const char *inspection = argument(arguments, "inspection");
	struct run *runs[RUNS_MAX] = {};
	struct overview overview;
	int err = 0;

	overview_plan(&overview, &judging->plan);
	fputs(report_page, out);
	if (inspection)
		err = put_inspection(out, inspection);
	for (int i = 0; !err && i < MAX(arguments->count, !inspection); i++) {
		struct report *report = report_new(out, i);

		runs[i] = criteria_read_run(&judging->criteria, &judging->plan,
					    arguments->operands[i],
					    report_watcher(report));
		if (!runs[i])
			err = -1;
		else if (arguments->count == RUNS_MAX && !runs[i]->series.count)
			err = judging_check_run(judging, runs[i]);
		else
			report_finish(report, runs[i], &overview);
		if (!err && i)
			compare(report, judging, runs);
		report_close(report);
	}
	if (!err)
		fputs(REPORT_END, out);
	for (size_t i = 0; i < RUNS_MAX; i++)
		run_free(runs[i]);
	return err;
}

static int run(const struct arguments *arguments)
{
	const char *path = argument(arguments, "output");
	struct judging judging;
	struct output output;
	int err = judging_open(&judging, arguments, true);

	if (!err && !path)
		err = fail("name the page with -o, as in '-o report.html'");
	if (!err)
		err = output_check_apart(path, arguments->operands) ||
		      output_check_apart(
			      path,
			      (char *[]){ argument(arguments, "inspection"),
					  NULL }) ||
		      output_open(&output, path, argument(arguments, "force"));
	if (!err)
		err = output_close(&output, put_report(output.file, arguments,
						       &judging));
	judging_close(&judging);
	return err ? -1 : 0;
}

#else

static int run(const struct arguments *arguments)
{
	return fail(
		"this gpuprofctl was built without the report, which needs npm: copy the capture to one that has it");
}

#endif

static const struct flag flags[] = {
	{ "output", 'o', "FILE", "the page, as in report.html" },
	FORCE_FLAG,
	{ "inspection", 0, "FILE",
	  "also a frame's draws, as 'inspect -o' saved them" },
	{ "columns", 0, "NAMES",
	  "more to compare, as in 'p90(gpu_time), read_bytes'" },
	{},
};

const struct command report_command = {
	.name = "report",
	.operands = "[FILE [AFTER]]",
	.summary =
		"Write one page that shows a run, or compares two, in any browser",
	.flags = { flags, criteria_flags },
	.most = 2,
	.run = run,
};
