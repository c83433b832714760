// SPDX-License-Identifier: GPL-2.0
#include <sys/utsname.h>

#include "views/selftest.h"
#include "views/table.h"

static const struct column columns[] = {
	{ "check", NULL, 8, true },
	{ "gpu", NULL, 3, false },
	{ "result", NULL, 8, true },
	{ "detail", NULL, 0, true },
};

static const char *const outcomes[] = {
	[OUTCOME_PASS] = "pass",
	[OUTCOME_UNTESTED] = "untested",
	[OUTCOME_FAIL] = "FAIL",
};

void selftest_view(FILE *out, enum format format,
		   const struct selftest *selftest)
{
	struct table table = { out, format, columns, ARRAY_SIZE(columns),
			       false };
	struct utsname system;

	if (format == FORMAT_TEXT && !uname(&system))
		fprintf(out, "gpuprofctl " VERSION ", on Linux %s for %s\n\n",
			system.release, system.machine);

	vec_for_each(check, &selftest->checks) {
		const struct cell cells[] = {
			cell_text(check->name),
			check->gpu < 0 ? cell_text(NULL) :
					 cell_count(check->gpu),
			cell_text(outcomes[check->outcome]),
			cell_text(check->detail),
		};

		table_put_row(&table, cells);
	}
}
