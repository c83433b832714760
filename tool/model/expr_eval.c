// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "model/expr_op.h"

/* Each level of nesting can leave an argument waiting, and each operator's. */
#define STACK_MAX (6 * EXPR_DEPTH_MAX + 8)

static double combine(enum code code, double a, double b)
{
	if (code == OR && (a > 0 || b > 0))
		return 1;
	if (code == AND && (a == 0 || b == 0))
		return 0;
	if (isnan(a) || isnan(b))
		return NAN;

	switch (code) {
	case OR:
	case AND:
		return a > 0;
	case EQUAL:
		return a == b;
	case UNEQUAL:
		return a != b;
	case AT_MOST:
		return a <= b;
	case AT_LEAST:
		return a >= b;
	case BELOW:
		return a < b;
	case ABOVE:
		return a > b;
	case ADD:
		return a + b;
	case SUBTRACT:
		return a - b;
	case MULTIPLY:
		return a * b;
	case DIVIDE:
		return b != 0 ? a / b : NAN;
	case LEAST:
		return fmin(a, b);
	default:
		return fmax(a, b);
	}
}

double expr_eval(const struct expr *expr, const double *variables)
{
	double waiting[STACK_MAX];
	size_t count = 0;
	double top = NAN;

	vec_for_each(op, &expr->ops) {
		if (op->code == NUMBER || op->code == VARIABLE) {
			waiting[count++] = top;
			top = op->code == NUMBER ? op->number :
						   variables[op->index];
		} else if (op->code == NEGATE) {
			top = -top;
		} else if (op->code == NOT) {
			top = isnan(top) ? top : top == 0;
		} else if (count) {
			top = combine(op->code, waiting[--count], top);
		}
	}
	return isfinite(top) ? top : NAN;
}
