// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <math.h>
#include <stdio.h>

#include "model/expr.h"
#include "model/query.h"
#include "unit.h"

static const double variables[] = { 3, -0.5, 0, NAN };

/* "v0" to "v3"; and "loop", which is itself. */
static int resolve(void *data, struct expr *expr, const char *name)
{
	if (!strcmp(name, "loop"))
		return expr_compile(expr, "loop + loop", resolve, data);
	if (name[0] != 'v')
		return fail("no '%s'", name);
	expr_add_variable(expr, name[1] - '0');
	return 0;
}

static int eval(const char *text, double *value)
{
	struct expr expr = {};
	int err = expr_compile(&expr, text, resolve, NULL);

	*value = err ? NAN : expr_eval(&expr, variables);
	expr_free(&expr);
	return err;
}

static double write_sum(FILE *out, int depth);

static double write_operand(FILE *out, int depth)
{
	unsigned int kind = pick(depth ? 5 : 2), n = pick(pick(20) ? 3 : 4);
	double a, b;

	fputs(pick(3) ? "" : " ", out);
	if (kind < 2) {
		fprintf(out, kind ? "v%u" : "%u.25", n);
		return kind ? variables[n] : n + 0.25;
	}
	if (kind == 2) {
		fputc('-', out);
		return -write_operand(out, depth - 1);
	}

	fputs(kind == 3 ? "(" : n ? "MAX(" : "min (", out);
	a = write_sum(out, depth - 1);
	if (kind == 4) {
		fputc(',', out);
		b = write_sum(out, depth - 1);
		a = isnan(a + b) ? NAN : n ? fmax(a, b) : fmin(a, b);
	}
	fputc(')', out);
	return a;
}

static double write_product(FILE *out, int depth)
{
	double value = write_operand(out, depth);

	while (!pick(3)) {
		bool divides = pick(2);
		double next;

		fputc(divides ? '/' : '*', out);
		next = write_operand(out, depth);
		value = !divides  ? value * next :
			next != 0 ? value / next :
				    NAN;
	}
	return value;
}

/* Writes a random expression, and returns what C makes of it. */
static double write_sum(FILE *out, int depth)
{
	double value = write_product(out, depth);

	while (!pick(3)) {
		int sign = pick(2) ? 1 : -1;

		fputs(sign > 0 ? " + " : "-", out);
		value += sign * write_product(out, depth);
	}
	return value;
}

START_TEST(random_expressions_mean_what_they_do_in_c)
{
	int present = 0;

	for (int round = 0; round < 3000; round++) {
		char *text;
		size_t size;
		FILE *out = open_memstream(&text, &size);
		double expected = write_sum(out, 3), value;

		fclose(out);
		ck_assert_msg(!eval(text, &value), "%s: %s", text,
			      error_text());
		ck_assert_msg(isnan(expected) ? isnan(value) :
						value == expected,
			      "%s: %g, not %g", text, value, expected);
		present += !isnan(expected);
		free(text);
	}
	ck_assert_int_gt(present, 1000);
}
END_TEST

START_TEST(a_missing_value_is_never_zero)
{
	static const char *const texts[] = { "v3 * 0", "max(v3, 1)",
					     "min(1, v3)", "1 / v2", "0 / 0" };
	double value;

	for (size_t i = 0; i < ARRAY_SIZE(texts); i++)
		ck_assert_msg(!eval(texts[i], &value) && isnan(value), "%s",
			      texts[i]);
}
END_TEST

static size_t rank_of(double truth)
{
	return isnan(truth) ? 1 : (size_t)(2 * truth);
}

/* Kleene's tables: what is missing decides nothing, unless the rest does not. */
START_TEST(logic_has_a_third_value)
{
	static const char *const sides[] = { "v2 > 0", "v3 > 0", "v0 > 0" };
	char text[64];
	double value;

	for (size_t a = 0; a < 3; a++) {
		for (size_t b = 0; b < 3; b++) {
			const struct {
				const char *format;
				size_t rank;
			} cases[] = {
				{ "%s && %s", MIN(a, b) },
				{ "%s AND %s", MIN(a, b) },
				{ "%s||%s", MAX(a, b) },
				{ "not %s or %s", MAX(2 - a, b) },
				{ "!(%s and %s)", 2 - MIN(a, b) },
			};

			for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
				snprintf(text, sizeof(text), cases[i].format,
					 sides[a], sides[b]);
				ck_assert_msg(!eval(text, &value), "%s: %s",
					      text, error_text());
				ck_assert_msg(rank_of(value) == cases[i].rank,
					      "%s: %g", text, value);
			}
		}
	}
}
END_TEST

static bool matches(const char *text)
{
	const struct frame frame = {
		.boundary = { .begin_ns = 1 * NS_PER_MS,
			      .end_ns = 41 * NS_PER_MS },
		.verdict = VERDICT_LATE,
		.finding.cause = CAUSE_CPU_STARVED,
		.jobs = 4,
		.gpu_ns = 30e6,
		.clock_hz = 600e6,
		.memory = 3 << 20,
	};
	struct query *query = query_new(text);
	bool result;

	ck_assert_msg(query, "%s: %s", text, error_text());
	result = query_matches(query, &frame);
	query_free(query);
	return result;
}

START_TEST(a_query_reads_as_people_type_it)
{
	static const char *const true_ones[] = {
		"frame_time>33",
		"Frame Time > 33ms",
		" FRAME_TIME = 40 MS ",
		"frame_time <= 0.04s",
		"39999us < frame_time",
		"late",
		"late == yes and jobs != 3",
		"clock >= 0.6GHz",
		"memory == 3072KiB",
		"memory > 3MB",
		"gpu_time / frame_time > 74% && gpu_time / frame_time < 0.76",
		"gpu_time / jobs == 7500us",
		"max(gpu_time, 1s) > 999",
		"2 * gpu_time > frame_time + 19ms",
		"jobs < 1k",
		"\"GPU Time\" > 29 and 'jobs' > 1",
		"cause == cpu-starved",
		"Cause = 'CPU_starved' and cause != gpu",
		"bandwidth > 1GB/s or late",
	};
	static const char *const false_ones[] = {
		"frame_time > 1s",	"not late",	 "draw calls == 0",
		"not draw_calls > 100", "bandwidth < 1", "present_time >= 0",
	};

	for (size_t i = 0; i < ARRAY_SIZE(true_ones); i++)
		ck_assert_msg(matches(true_ones[i]), "%s", true_ones[i]);
	for (size_t i = 0; i < ARRAY_SIZE(false_ones); i++)
		ck_assert_msg(!matches(false_ones[i]), "%s", false_ones[i]);
}
END_TEST

/* Writes one of @words, which '/' divides, in random case and with random spaces around. */
static void write_any(FILE *out, const char *words)
{
	size_t count = 1;

	for (const char *at = words; *at; at++)
		count += *at == '/';
	for (count = pick(count); count; count--)
		words = strchr(words, '/') + 1;

	fprintf(out, "%.*s", pick(3), " \t");
	for (; *words && *words != '/'; words++)
		fputc(pick(2) ? toupper(*words) : *words, out);
}

/* Writes a random condition on the frame of matches(). Returns 0, 1 for unknown, or 2. */
static unsigned int write_condition(FILE *out, int depth)
{
	unsigned int kind = pick(depth ? 5 : 2), left, right, ms = 38 + pick(5);

	if (kind == 0) {
		write_any(out, "frame_time/frame time/'Frame Time'");
		write_any(out, ">");
		left = pick(3);
		fprintf(out, left == 2 ? "%u000" : "%u", ms);
		write_any(out, left == 2 ? "us" : left ? "ms" : "");
		return ms < 40 ? 2 : 0;
	}
	if (kind == 1) {
		write_any(out, "draw_calls<100/draw calls == 0");
		return 1;
	}

	write_any(out, kind == 2 ? "!(/not(" : "(");
	left = write_condition(out, depth - 1);
	if (kind > 2)
		write_any(out, kind == 3 ? "&&/ and " : "||/ or ");
	right = kind > 2 ? write_condition(out, depth - 1) : 0;
	write_any(out, ")");
	return kind == 2 ? 2 - left :
	       kind == 3 ? MIN(left, right) :
			   MAX(left, right);
}

START_TEST(a_random_query_means_the_same_however_it_is_spelt)
{
	for (int round = 0; round < 2000; round++) {
		char *text;
		size_t size;
		FILE *out = open_memstream(&text, &size);
		unsigned int truth = write_condition(out, 4);

		fclose(out);
		ck_assert_msg(matches(text) == (truth == 2), "%s", text);
		free(text);
	}
}
END_TEST

START_TEST(random_words_give_a_query_or_a_reason)
{
	unsigned int accepted = 0;

	for (int round = 0; round < 5000; round++) {
		char *text;
		size_t size;
		FILE *out = open_memstream(&text, &size);
		struct query *query;

		for (unsigned int count = pick(7); count--;)
			write_any(
				out,
				"(/)/late/jobs/cause/gpu/ and / not /==/>/-/,/'/\"/max/1/.5/ms/%/\xff");
		fclose(out);
		error_set("%s", "");
		query = query_new(text);
		ck_assert_msg(query || *error_text(), "%s", text);
		if (query && ++accepted)
			matches(text);
		query_free(query);
		free(text);
	}
	ck_assert_uint_gt(accepted, 20);
}
END_TEST

START_TEST(a_bad_query_says_why)
{
	static const char *const cases[][2] = {
		{ "frame_time > 33MHz", "in 'ms' and the other in 'MHz'" },
		{ "jobs > 3ms", "do not measure the same" },
		{ "frame_time > 33 mss", "'mss' is not a unit" },
		{ "frame_tim > 3", "'frame_tim' is not a column" },
		{ "Frame Tiem > 3", "nearest: frame_time" },
		{ "'PS instruction count' > 500", "nearest: PS_INSTRUCTIONS" },
		{ "cause == slow", "'slow' is not app, blocked" },
		{ "cause > gpu", "only be compared with ==" },
		{ "frame_time", "not a condition" },
		{ "1 < jobs < 5", "do not chain" },
		{ "jobs and late", "needs a comparison" },
		{ "late and", "at the end" },
		{ "process > 1", "is text" },
		{ "jobs * clock * gpu_time > 1s", "do not measure the same" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		ck_assert_msg(!query_new(cases[i][0]) &&
				      strstr(error_text(), cases[i][1]),
			      "%s: %s", cases[i][0], error_text());
}
END_TEST

START_TEST(a_bad_expression_says_where)
{
	static char deep[100001];
	double value;

	assert_fails(eval("", &value), "a number or a name at the end");
	assert_fails(eval("1 + * 2", &value), "at '* 2'");
	assert_fails(eval("(1", &value), "expected ')'");
	assert_fails(eval("1 2", &value), "an operator at '2'");
	assert_fails(eval("max(1)", &value), "expected ','");
	assert_fails(eval("sin(1)", &value), "not a function");
	assert_fails(eval("other", &value), "no 'other'");
	assert_fails(eval("loop", &value), "refers to itself");
	assert_fails(eval(memset(deep, '(', sizeof(deep) - 1), &value),
		     "nests over");
	assert_fails(eval(memset(deep, '-', sizeof(deep) - 1), &value),
		     "nests over");
}
END_TEST

START_TEST(the_deepest_expression_fits_the_stack)
{
	char text[2048] = "", *end = text;
	double value;

	for (int i = 1; i < EXPR_DEPTH_MAX; i++)
		end = stpcpy(end, "0>1||1>0&&1<1+1*max(0,");
	end = stpcpy(end, "0>1||1>0&&1<1+1*1");
	memset(end, ')', EXPR_DEPTH_MAX - 1);
	ck_assert(!eval(text, &value));
	ck_assert_double_eq(value, 1);
}
END_TEST

void add_expr_tests(Suite *suite)
{
	ADD_TESTS(suite, "expr", random_expressions_mean_what_they_do_in_c,
		  a_missing_value_is_never_zero, logic_has_a_third_value,
		  a_query_reads_as_people_type_it,
		  a_random_query_means_the_same_however_it_is_spelt,
		  random_words_give_a_query_or_a_reason, a_bad_query_says_why,
		  a_bad_expression_says_where,
		  the_deepest_expression_fits_the_stack);
}
