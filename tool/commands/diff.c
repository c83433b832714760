// SPDX-License-Identifier: GPL-2.0
#include "commands/judging.h"
#include "views/summary.h"
#include "views/text.h"

static void put_heading(const char *side, const struct run *run)
{
	printf("%-8s", side);
	text_put(stdout, run->name);
	printf(": %zu frames of ", run->series.items[0]->count);
	summary_put_series_name(stdout, run->series.items[0]);
	putchar('\n');
}

/* The last of @runs is the one after. Of each, the longest series is taken. */
static int compare(const struct judging *judging, struct run *const *runs,
		   size_t count)
{
	struct trial trial = { .baseline_count = count - 1 };
	int err;

	for (size_t i = 0; i < count; i++) {
		if (!runs[i]->series.count) {
			err = judging_check_run(judging, runs[i]);
			return judging->gate.text ?
				       judging_conclude(judging, err) :
				       err;
		}
		*(i + 1 < count ? &trial.baselines[i] : &trial.after) =
			runs[i]->series.items[0];
	}

	for (size_t i = 0; judging->format == FORMAT_TEXT && i < count; i++)
		put_heading(i + 1 < count ? "before" : "after", runs[i]);
	if (judging->format == FORMAT_TEXT)
		putchar('\n');
	comparison_put(stdout, judging->format, &judging->rows, &trial);

	err = judging_check_runs(judging, runs, count);
	if (!err && judging->gate.text)
		err = gate_judge(&judging->gate, &trial);
	return judging_conclude(judging, err);
}

static int run(const struct arguments *arguments)
{
	struct run *runs[BASELINES_MAX + 1] = {};
	struct judging judging;
	int status = judging_open(&judging, arguments, true);

	for (int i = 0; !status && i < arguments->count; i++) {
		runs[i] = criteria_read_run(&judging.criteria, &judging.plan,
					    arguments->operands[i], NULL);
		status = runs[i] ? 0 : -1;
	}
	if (!status)
		status = compare(&judging, runs, arguments->count);

	for (int i = 0; i < arguments->count; i++)
		run_free(runs[i]);
	judging_close(&judging);
	return status;
}

const struct command diff_command = {
	.name = "diff",
	.operands = "BEFORE... AFTER",
	.summary =
		"Compare runs, and tell changes from noise; with --fail-if, as a gate",
	.flags = { judging_flags, criteria_flags, format_flags },
	.least = 2,
	.most = BASELINES_MAX + 1,
	.run = run,
};
