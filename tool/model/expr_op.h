/* SPDX-License-Identifier: GPL-2.0 */
/* Between expr.c, which compiles, and expr_eval.c, the stack machine. */
#ifndef GPUPROF_MODEL_EXPR_OP_H
#define GPUPROF_MODEL_EXPR_OP_H

#include "model/expr.h"

enum code {
	NUMBER,
	VARIABLE,
	NEGATE,
	NOT,
	OR,
	AND,
	EQUAL,
	UNEQUAL,
	AT_MOST,
	AT_LEAST,
	BELOW,
	ABOVE,
	ADD,
	SUBTRACT,
	MULTIPLY,
	DIVIDE,
	LEAST,
	MOST
};

struct expr_op {
	enum code code;
	size_t index;
	double number;
};

#endif
