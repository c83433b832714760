// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdio.h>

#include "model/expr.h"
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
	char text[1024] = "", *end = text;
	double value;

	for (int i = 1; i < EXPR_DEPTH_MAX; i++)
		end = stpcpy(end, "1+1*max(0,");
	end = stpcpy(end, "1+1*1");
	memset(end, ')', EXPR_DEPTH_MAX - 1);
	ck_assert(!eval(text, &value));
	ck_assert_double_eq(value, EXPR_DEPTH_MAX + 1);
}
END_TEST

void add_expr_tests(Suite *suite)
{
	ADD_TESTS(suite, "expr", random_expressions_mean_what_they_do_in_c,
		  a_missing_value_is_never_zero, a_bad_expression_says_where,
		  the_deepest_expression_fits_the_stack);
}
