// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "commands/judging.h"
#include "views/text.h"

#define LEAST_FRAMES 60
#define ROWS_MAX 256

const struct flag judging_flags[] = {
	{ "fail-if", 0, "EXPR",
	  "exit with 1 if it holds or cannot be told, as in 'p99 > 20ms'" },
	{ "min-frames", 0, "N", "a shorter run fails that (default: 60)" },
	{ "columns", 0, "NAMES",
	  "more to show, as in 'p90(gpu_time), read_bytes'" },
	{},
};

static int add_row(void *data, struct expr *expr, const char *name)
{
	struct judging *judging = data;
	struct measure measure;

	if (judging->rows.list.count == ROWS_MAX)
		return fail("there are over %d", ROWS_MAX);
	if (measure_find(&measure, &judging->plan, name))
		return -1;
	rows_add(&judging->rows, &measure, 0);
	expr_add_number(expr, 0);
	return 0;
}

/* Each is read as a name in an expression is. */
static int add_rows(struct judging *judging, char *names)
{
	int err = 0;

	while (!err && names) {
		struct expr expr = {};

		err = expr_compile(&expr, strsep(&names, ","), add_row,
				   judging);
		expr_free(&expr);
	}
	return err;
}

/* Call judging_close() whether or not this succeeds. */
int judging_open(struct judging *judging, const struct arguments *arguments,
		 bool compares)
{
	const char *condition = argument(arguments, "fail-if");

	*judging = (struct judging){ .gate = { .plan = &judging->plan,
					       .compares = compares },
				     .least_frames = LEAST_FRAMES };
	if (argument_format(arguments, &judging->format) ||
	    criteria_parse(arguments, &judging->criteria) ||
	    argument_count(arguments, "min-frames", 1, UINT32_MAX,
			   &judging->least_frames))
		return -1;
	if (condition && gate_compile(&judging->gate, condition))
		return argument_error("fail-if");

	for (size_t i = 0; i < HEADLINES; i++) {
		const struct measure measure =
			measure_called(&judging->plan, headlines[i].name);

		rows_add(&judging->rows, &measure, headlines[i].worse);
	}
	vec_for_each(term, &judging->gate.terms) {
		if (term->side != SIDE_WORSE)
			rows_add(&judging->rows, &term->measure, 0);
	}
	return add_rows(judging, argument(arguments, "columns")) ?
		       argument_error("columns") :
		       0;
}

/* Fails unless its longest series can be judged. */
int judging_check_run(const struct judging *judging, const struct run *run)
{
	if (!run->series.count)
		return fail("%s %s", run->name,
			    selection_why_none(&run->selection));
	if (run->selection.is_lossy)
		return fail(
			"%s is lossy: records were lost, or it is damaged or cut",
			run->name);
	if (run->series.items[0]->count < judging->least_frames)
		return fail(
			"%s is too short: it has %zu frames, and --min-frames is %" PRIu32,
			run->name, run->series.items[0]->count,
			judging->least_frames);
	return 0;
}

/* The same for each of @runs, which have frames and must be like the last. */
int judging_check_runs(const struct judging *judging, struct run *const *runs,
		       size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (judging_check_run(judging, runs[i]) ||
		    series_check_alike(runs[i]->series.items[0],
				       runs[count - 1]->series.items[0]))
			return -1;
	}
	return 0;
}

/* Says what @err says, as the gate's verdict or else as a warning. Returns the status. */
int judging_conclude(const struct judging *judging, int err)
{
	if (!judging->gate.text && err)
		text_notice("take care: %s", error_text());
	else if (err)
		text_notice("the gate fails: %s", error_text());
	else if (judging->gate.text && judging->format == FORMAT_TEXT)
		puts("\nThe gate passes.");
	return err && judging->gate.text ? COMMAND_GATE_FAILED : 0;
}

void judging_close(struct judging *judging)
{
	free(judging->rows.list.items);
	gate_free(&judging->gate);
	plan_free(&judging->plan);
}
