// SPDX-License-Identifier: GPL-2.0
#include "commands/judging.h"
#include "views/explanation.h"
#include "views/summary.h"

static void put_heading(const struct overview *overview,
			const struct series *series)
{
	double late =
		measure_value(&overview->measures[KEY_LATE_FRAMES], series);
	size_t counts[CAUSES];

	summary_put_series_name(stdout, series);
	printf(": %zu frames", series->count);
	if (!isnan(late))
		printf(", of which %.0f late", late);
	overview_causes(overview, series, counts);
	explanation_put_causes(stdout, ": ", counts);
	putchar('\n');
}

/* Each series that is long enough must pass. */
static int check(const struct judging *judging, const struct overview *overview,
		 const struct run *run)
{
	int err = judging_check_run(judging, run);
	struct table table = {};

	for (size_t i = 0; i < run->series.count; i++) {
		const struct series *series = run->series.items[i];
		const struct trial trial = { .after = series };

		if (i && series->count < judging->least_frames)
			break;
		if (i && judging->format == FORMAT_TEXT)
			putchar('\n');
		if (judging->format == FORMAT_TEXT)
			put_heading(overview, series);
		comparison_put_one(&table, stdout, judging->format,
				   &judging->rows, series);
		if (!err && judging->gate.text &&
		    gate_judge(&judging->gate, &trial))
			err = fail("for %s, %s",
				   series->process ? series->process :
						     "its process",
				   error_text());
	}
	return judging_conclude(judging, err);
}

static int run(const struct arguments *arguments)
{
	struct overview overview;
	struct judging judging;
	struct run *capture = NULL;
	int status = judging_open(&judging, arguments, false);

	if (!status) {
		overview_plan(&overview, &judging.plan);
		capture = criteria_read_run(&judging.criteria, &judging.plan,
					    arguments->operands[0], NULL);
		status = capture ? check(&judging, &overview, capture) : -1;
	}
	run_free(capture);
	judging_close(&judging);
	return status;
}

const struct command check_command = {
	.name = "check",
	.operands = "[FILE]",
	.summary = "Judge a run; with --fail-if, as a gate",
	.flags = { judging_flags, criteria_flags, format_flags },
	.most = 1,
	.run = run,
};
