/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_EXPR_H
#define GPUPROF_MODEL_EXPR_H

#include "base/util.h"

/*
 * Expressions: numbers, names, + - * /, brackets, min(a, b) and max(a, b).
 *
 * NAN stands for a missing value. It spreads to whatever uses it, and it is also
 * the result of dividing by zero.
 */

#define EXPR_DEPTH_MAX 32

struct expr_op;

/* A compiled expression. All zeros is an empty one. */
struct expr {
	DECLARE_VEC(struct expr_op, ops);
	unsigned int depth; /* while it is being compiled */
	bool is_estimate; /* a resolver may say so */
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
