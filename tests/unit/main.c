// SPDX-License-Identifier: GPL-2.0
#include <locale.h>

#include "unit.h"

int main(void)
{
	Suite *suite = suite_create("unit");
	SRunner *runner;
	int failed;

	setlocale(LC_CTYPE, "C.UTF-8");
	add_base_tests(suite);
	add_expr_tests(suite);
	add_catalogue_tests(suite);
	add_metrics_tests(suite);
	add_reader_tests(suite);
	add_packing_tests(suite);
	add_frames_tests(suite);
	add_causes_tests(suite);
	add_measures_tests(suite);
	add_freeze_tests(suite);
	add_views_tests(suite);

	runner = srunner_create(suite);
	srunner_set_tap(runner, "-");
	srunner_run_all(runner, CK_SILENT);
	failed = srunner_ntests_failed(runner);
	srunner_free(runner);
	return !!failed;
}

void add_tests(Suite *suite, const char *name, const TTest *const *tests)
{
	TCase *group = tcase_create(name);

	tcase_set_timeout(group, 120);
	while (*tests)
		tcase_add_test(group, *tests++);
	suite_add_tcase(suite, group);
}
