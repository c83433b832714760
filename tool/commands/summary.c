// SPDX-License-Identifier: GPL-2.0
#include "commands/criteria.h"
#include "views/summary.h"
#include "views/text.h"

static int run(const struct arguments *arguments)
{
	struct criteria criteria;
	struct overview overview;
	struct plan plan = {};
	enum format format;
	struct run *capture;

	if (argument_format(arguments, &format) ||
	    criteria_parse(arguments, &criteria))
		return -1;

	overview_plan(&overview, &plan);
	capture = criteria_read_run(&criteria, &plan, arguments->operands[0],
				    NULL);
	if (capture && format == FORMAT_TEXT)
		summary_put_text(stdout, &overview, capture);
	else if (capture)
		summary_put_rows(stdout, format, &overview, capture);
	if (capture && !capture->series.count)
		text_notice("%s %s", capture->name,
			    selection_why_none(&capture->selection));

	run_free(capture);
	plan_free(&plan);
	return capture ? 0 : -1;
}

const struct command summary_command = {
	.name = "summary",
	.operands = "[FILE]",
	.summary = "Show a run on one screen",
	.flags = { criteria_flags, format_flags },
	.most = 1,
	.run = run,
};
