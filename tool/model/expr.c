// SPDX-License-Identifier: GPL-2.0
/*
 * Compiles by recursive descent, for a stack machine. A resolver may compile
 * another expression in a name's place, which is how metrics use metrics.
 */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "model/expr.h"

#define NAME_MAX_CHARS 64
#define OPS_MAX 4096
/* Each level of nesting can leave a sum, a product and an argument waiting. */
#define STACK_MAX (3 * EXPR_DEPTH_MAX + 3)

enum code {
	NUMBER,
	VARIABLE,
	NEGATE,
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

struct parser {
	struct expr *expr;
	const char *at;
	expr_resolver resolve;
	void *data;
};

/* The operators, loosest first. */
static const struct level {
	char symbols[2];
	enum code codes[2];
} levels[] = {
	{ { '+', '-' }, { ADD, SUBTRACT } },
	{ { '*', '/' }, { MULTIPLY, DIVIDE } },
};

static int parse_level(struct parser *parser, size_t level);

static void add(struct expr *expr, enum code code, size_t index, double number)
{
	vec_push(&expr->ops, ((struct expr_op){ code, index, number }));
}

void expr_add_number(struct expr *expr, double number)
{
	add(expr, NUMBER, 0, number);
}

void expr_add_variable(struct expr *expr, size_t index)
{
	add(expr, VARIABLE, index, 0);
}

static unsigned char peek(struct parser *parser)
{
	while (isspace((unsigned char)*parser->at))
		parser->at++;
	return *parser->at;
}

static bool take(struct parser *parser, unsigned char symbol)
{
	bool found = peek(parser) == symbol;

	parser->at += found;
	return found;
}

static int fail_for_want_of(struct parser *parser, const char *what)
{
	if (!peek(parser))
		return fail("expected %s at the end", what);
	return fail("expected %s at '%.20s'", what, parser->at);
}

static int parse_until(struct parser *parser, const char *symbol)
{
	if (parse_level(parser, 0))
		return -1;
	return take(parser, symbol[1]) ? 0 : fail_for_want_of(parser, symbol);
}

static int parse_name(struct parser *parser)
{
	char name[NAME_MAX_CHARS + 1] = "";

	for (size_t len = 0;
	     isalnum((unsigned char)*parser->at) || *parser->at == '_'; len++) {
		if (len == NAME_MAX_CHARS)
			return fail("the name '%s...' is too long", name);
		name[len] = *parser->at++;
	}
	if (!take(parser, '('))
		return parser->resolve(parser->data, parser->expr, name);

	if (strcasecmp(name, "min") != 0 && strcasecmp(name, "max") != 0)
		return fail("'%s' is not a function: there are min and max",
			    name);
	if (parse_until(parser, "','") || parse_until(parser, "')'"))
		return -1;
	add(parser->expr, strcasecmp(name, "min") ? MOST : LEAST, 0, 0);
	return 0;
}

static int parse_number(struct parser *parser)
{
	char *end;
	double number = strtod(parser->at, &end);

	if (end == parser->at ||
	    !(isdigit(peek(parser)) || peek(parser) == '.'))
		return fail_for_want_of(parser, "a number or a name");
	parser->at = end;
	expr_add_number(parser->expr, number);
	return 0;
}

static int parse_operand(struct parser *parser)
{
	struct expr *expr = parser->expr;
	int err;

	if (expr->depth == EXPR_DEPTH_MAX || expr->ops.count > OPS_MAX)
		return fail(
			"it is too long, nests over %d deep, or refers to itself",
			EXPR_DEPTH_MAX);

	expr->depth++;
	if (take(parser, '(')) {
		err = parse_until(parser, "')'");
	} else if (take(parser, '-')) {
		err = parse_operand(parser);
		add(expr, NEGATE, 0, 0);
	} else {
		err = isalpha(peek(parser)) ? parse_name(parser) :
					      parse_number(parser);
	}
	expr->depth--;
	return err;
}

static int parse_level(struct parser *parser, size_t level)
{
	if (level == ARRAY_SIZE(levels))
		return parse_operand(parser);
	if (parse_level(parser, level + 1))
		return -1;

	for (;;) {
		const char *symbol = memchr(levels[level].symbols, peek(parser),
					    sizeof(levels[level].symbols));

		if (!symbol)
			return 0;
		parser->at++;
		if (parse_level(parser, level + 1))
			return -1;
		add(parser->expr,
		    levels[level].codes[symbol - levels[level].symbols], 0, 0);
	}
}

/* Adds to @expr, which may be evaluated only if this succeeds. */
int expr_compile(struct expr *expr, const char *text, expr_resolver resolve,
		 void *data)
{
	struct parser parser = { expr, text, resolve, data };

	if (parse_level(&parser, 0))
		return -1;
	return peek(&parser) ? fail_for_want_of(&parser, "an operator") : 0;
}

static double combine(enum code code, double a, double b)
{
	if (isnan(a) || isnan(b))
		return NAN;

	switch (code) {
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
	double waiting[STACK_MAX] = {};
	size_t count = 0;
	double top = NAN;

	vec_for_each(op, &expr->ops) {
		if (op->code == NUMBER || op->code == VARIABLE) {
			waiting[count++] = top;
			top = op->code == NUMBER ? op->number :
						   variables[op->index];
		} else if (op->code == NEGATE) {
			top = -top;
		} else if (count) {
			top = combine(op->code, waiting[--count], top);
		}
	}
	return isfinite(top) ? top : NAN;
}

void expr_free(struct expr *expr)
{
	free(expr->ops.items);
	*expr = (struct expr){};
}
