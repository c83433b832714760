// SPDX-License-Identifier: GPL-2.0
#include "unit.h"
#include "views/line.h"
#include "views/table.h"

static char written[512];

static FILE *begin(void)
{
	written[0] = '\0';
	return fmemopen(written, sizeof(written), "w");
}

static const char *put(enum format format, struct cell cell)
{
	FILE *out = begin();

	cell_put(out, format, &cell);
	fclose(out);
	return written;
}

START_TEST(numbers_are_as_printf_has_them)
{
	char expected[64];

	for (int round = 0; round < 5000; round++) {
		int64_t number = (int64_t)((uint64_t)mrand48() << pick(33));
		/* Eighths are exact, so there is no rounding to disagree about. */
		double real = (double)(number >> 13) / 8;

		snprintf(expected, sizeof(expected), "%lld", (long long)number);
		ck_assert_str_eq(put(FORMAT_JSON, cell_signed(number)),
				 expected);
		snprintf(expected, sizeof(expected), "%.3f", real);
		if (fabs(real) < 1e12)
			ck_assert_str_eq(put(FORMAT_CSV, cell_real(real, 3)),
					 expected);
	}
	ck_assert_str_eq(put(FORMAT_JSON, cell_signed(INT64_MIN)),
			 "-9223372036854775808");
	ck_assert_str_eq(put(FORMAT_JSON, cell_count(UINT64_MAX)),
			 "18446744073709551615");
	ck_assert_str_eq(put(FORMAT_JSON, cell_real(1e300, 3)),
			 "1.0000000000000001e+300");
	ck_assert_str_eq(put(FORMAT_JSON, cell_real(-0.0001, 3)), "0.000");
	ck_assert_str_eq(put(FORMAT_JSON, cell_real(NAN, 3)), "null");
	ck_assert_str_eq(put(FORMAT_CSV, cell_real(NAN, 3)), "");
}
END_TEST

START_TEST(text_stays_text)
{
	const char *nasty = "\xe4\xbb\xaa\"\\\n\x1b\xc2\x9b\xff";

	ck_assert_str_eq(put(FORMAT_TEXT, cell_text(nasty)),
			 "\xe4\xbb\xaa\"\\\\x0a\\x1b\\xc2\\x9b\\xff");
	ck_assert_str_eq(
		put(FORMAT_JSON, cell_text(nasty)),
		"\"\xe4\xbb\xaa\\\"\\\\\\u000a\\u001b\\u009b\\ufffd\"");
	ck_assert_str_eq(put(FORMAT_CSV, cell_text("a,\"b\"\n")),
			 "\"a,\"\"b\"\"\\x0a\"");
	ck_assert_str_eq(put(FORMAT_CSV, cell_text("=cmd()")), "\"'=cmd()\"");
	ck_assert_str_eq(put(FORMAT_CSV, cell_text(" @x")), "\"' @x\"");
	ck_assert_str_eq(put(FORMAT_CSV, cell_text("a-b")), "a-b");
}
END_TEST

START_TEST(a_table_lines_up_wide_characters_and_estimates)
{
	static const struct column columns[] = { { "who", NULL, 5, true },
						 { "time", "ms", 6, false },
						 { "note", NULL, 0, true } };
	struct table table = { begin(), FORMAT_TEXT, columns,
			       ARRAY_SIZE(columns), false };
	struct cell estimate = cell_real(1.5, 1);

	estimate.is_estimate = true;
	table_put_row(&table, (struct cell[]){ cell_text("\xe4\xbb\xaa"),
					       estimate, cell_text("") });
	table_put_row(&table, (struct cell[]){ cell_text("toolong"), CELL_NONE,
					       cell_bool(true) });
	fclose(table.out);
	ck_assert_str_eq(written, "who      time  note\n"
				  "           ms\n"
				  "\xe4\xbb\xaa       ~1.5\n"
				  "toolong     -  yes\n");
}
END_TEST

START_TEST(numbers_are_spelled_as_printf_does)
{
	char ours[CELL_MAX], theirs[CELL_MAX];

	for (uint64_t power = 1, round = 0; round < 20; round++, power *= 10) {
		const uint64_t counts[] = { power - 1, power, power + 1,
					    1ULL << 3 * round,
					    UINT64_MAX >> round };

		for (size_t i = 0; i < ARRAY_SIZE(counts); i++) {
			*cell_write_count(ours, counts[i]) = '\0';
			sprintf(theirs, "%llu", (unsigned long long)counts[i]);
			ck_assert_str_eq(ours, theirs);
			*cell_write_time(ours, counts[i]) = '\0';
			sprintf(theirs, "%llu.%09llu", counts[i] / NS_PER_S,
				counts[i] % NS_PER_S);
			ck_assert_str_eq(ours, theirs);
		}
	}
}
END_TEST

START_TEST(csv_lines_have_the_header_s_columns)
{
	struct line line = { .out = begin(), .format = FORMAT_CSV };

	line_set(&line, FIELD_TS, cell_count(5));
	line_put_value(&line, "a", cell_count(1));
	line_put_value(&line, "b", CELL_NONE);
	line_end(&line);
	line_set(&line, FIELD_TEXT, cell_text("x"));
	line_end(&line);
	line_flush(&line);
	fclose(line.out);
	ck_assert_str_eq(
		written,
		"ts,type,pid,gpu,display,frame,flip,job,queue,kind,begin,end,hz,bytes,count,flags,text,name,value\n"
		"5,,,,,,,,,,,,,,,,,a,1\n"
		"5,,,,,,,,,,,,,,,,,b,\n"
		",,,,,,,,,,,,,,,,x,,\n");
}
END_TEST

void add_views_tests(Suite *suite)
{
	ADD_TESTS(suite, "views", numbers_are_as_printf_has_them,
		  text_stays_text,
		  a_table_lines_up_wide_characters_and_estimates,
		  numbers_are_spelled_as_printf_does,
		  csv_lines_have_the_header_s_columns);
}
