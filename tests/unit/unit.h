/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <check.h>
#include <stdlib.h>
#include <string.h>

/* Check has a deprecated macro of the same name. */
#undef fail
#include "base/error.h"

#define ADD_TESTS(suite, name, ...) \
	add_tests(suite, name, (const TTest *[]){ __VA_ARGS__, NULL })

/* @call fails, with a message that holds @words. */
#define assert_fails(call, words)                                \
	ck_assert_msg((call) < 0 && strstr(error_text(), words), \
		      "%s: got '%s'", #call, error_text())

void add_tests(Suite *suite, const char *name, const TTest *const *tests);
void add_base_tests(Suite *suite);
void add_expr_tests(Suite *suite);
void add_catalogue_tests(Suite *suite);
void add_metrics_tests(Suite *suite);
void add_reader_tests(Suite *suite);
void add_packing_tests(Suite *suite);
void add_frames_tests(Suite *suite);
void add_causes_tests(Suite *suite);
void add_measures_tests(Suite *suite);
void add_freeze_tests(Suite *suite);
void add_views_tests(Suite *suite);

/* Each test has its own process, so it always gets the same numbers. */
static inline unsigned int pick(unsigned int count)
{
	return lrand48() % count;
}

#endif
