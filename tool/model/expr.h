/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_EXPR_H
#define GPUPROF_MODEL_EXPR_H

#include "base/unit.h"

/*
 * Expressions: numbers, names, + - * /, brackets, min(a, b) and max(a, b);
 * comparisons; and && || !, which are also spelt as words. Spaces in a name stand
 * for underscores, and so do brackets around a name alone: p99(a b) is p99_a_b. A
 * number with no unit takes that of whatever it meets.
 *
 * NAN stands for a missing value. It spreads to whatever depends on it, and it is
 * also the result of dividing by zero. True is 1, and false is 0.
 */

#define EXPR_DEPTH_MAX 32

struct expr_op;

/* The words that a value's numbers stand for. */
struct choices {
	const char *const *words;
	size_t count;
};

/* A compiled expression. All zeros is an empty one. */
struct expr {
	DECLARE_VEC(struct expr_op, ops);
	unsigned int depth; /* while it is being compiled */
	/* A resolver may set these. All but the first are of the value last added. */
	bool is_estimate;
	bool is_truth;
	bool is_count; /* it also serves as a truth: whether there are any */
	struct choices choices;
	const struct unit *unit; /* NULL for a bare number */
};

/* Adds to @expr the value that @name has, with the functions below; or fails. */
typedef int (*expr_resolver)(void *data, struct expr *expr, const char *name);

int expr_compile(struct expr *expr, const char *text, expr_resolver resolve,
		 void *data);
void expr_add_number(struct expr *expr, double number);
void expr_add_variable(struct expr *expr, size_t index);
double expr_eval(const struct expr *expr, const double *variables);
void expr_free(struct expr *expr);

#endif
