// SPDX-License-Identifier: GPL-2.0
/*
 * Compiles by recursive descent, for a stack machine. A resolver may compile
 * another expression in a name's place, which is how metrics use metrics.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/parse.h"
#include "model/expr_op.h"

#define NAME_MAX_CHARS 64
#define QUOTES "'\""
#define OPS_MAX 4096

struct parser {
	struct expr *expr;
	const char *at;
	expr_resolver resolve;
	void *data;
};

/* Loosest first. */
enum level {
	EITHER,
	BOTH,
	COMPARISON,
	SUM,
	PRODUCT,
	OPERAND
};

/* One that begins another comes after it. */
static const struct symbol {
	const char *text;
	enum level level;
	enum code code;
} symbols[] = {
	{ "||", EITHER, OR },
	{ "or", EITHER, OR },
	{ "&&", BOTH, AND },
	{ "and", BOTH, AND },
	{ "==", COMPARISON, EQUAL },
	{ "=", COMPARISON, EQUAL },
	{ "!=", COMPARISON, UNEQUAL },
	{ "<=", COMPARISON, AT_MOST },
	{ ">=", COMPARISON, AT_LEAST },
	{ "<", COMPARISON, BELOW },
	{ ">", COMPARISON, ABOVE },
	{ "+", SUM, ADD },
	{ "-", SUM, SUBTRACT },
	{ "*", PRODUCT, MULTIPLY },
	{ "/", PRODUCT, DIVIDE },
};

static int parse_level(struct parser *parser, enum level level);

static void add(struct expr *expr, enum code code, size_t index, double number)
{
	vec_push(&expr->ops, ((struct expr_op){ code, index, number }));
}

static void forget_kind(struct expr *expr)
{
	expr->is_truth = false;
	expr->is_count = false;
	expr->choices.count = 0;
}

void expr_add_number(struct expr *expr, double number)
{
	add(expr, NUMBER, 0, number);
	forget_kind(expr);
	expr->unit = NULL;
}

void expr_add_variable(struct expr *expr, size_t index)
{
	add(expr, VARIABLE, index, 0);
	forget_kind(expr);
	expr->unit = NULL;
}

static unsigned char peek(struct parser *parser)
{
	while (isspace((unsigned char)*parser->at))
		parser->at++;
	return *parser->at;
}

static size_t word_length(const char *text)
{
	size_t len = 0;

	while (isalnum((unsigned char)text[len]) || text[len] == '_' ||
	       (len && text[len] == '.' &&
		isdigit((unsigned char)text[len + 1])))
		len++;
	return len;
}

/* A word counts only if it is whole. */
static bool is_next(struct parser *parser, const char *text)
{
	return peek(parser) && !strncasecmp(parser->at, text, strlen(text)) &&
	       (!word_length(text) || word_length(parser->at) == strlen(text));
}

static bool take(struct parser *parser, const char *text)
{
	bool found = is_next(parser, text);

	parser->at += found ? strlen(text) : 0;
	return found;
}

static const struct symbol *take_symbol(struct parser *parser, enum level level)
{
	for (size_t i = 0; i < ARRAY_SIZE(symbols); i++) {
		if (symbols[i].level == level && take(parser, symbols[i].text))
			return &symbols[i];
	}
	return NULL;
}

static bool is_at_word(struct parser *parser)
{
	return isalpha(peek(parser)) && !is_next(parser, "and") &&
	       !is_next(parser, "or");
}

static int fail_for_want_of(struct parser *parser, const char *what)
{
	if (!peek(parser))
		return fail("expected %s at the end", what);
	return fail("expected %s at '%.20s'", what, parser->at);
}

static int parse_until(struct parser *parser, const char *symbol,
		       const char *quoted)
{
	if (parse_level(parser, EITHER))
		return -1;
	return take(parser, symbol) ? 0 : fail_for_want_of(parser, quoted);
}

/* Puts the value last added into the unit @left, which must measure the same. */
static int convert(struct expr *expr, const struct unit *left)
{
	const struct unit *right = expr->unit;

	if (left && right && left->dimension != right->dimension)
		return fail(
			"one side is in '%s' and the other in '%s', which do not measure the same thing",
			left->name, right->name);
	if (left && right && left->scale != right->scale) {
		add(expr, NUMBER, 0, right->scale / left->scale);
		add(expr, MULTIPLY, 0, 0);
	}
	expr->unit = left ? left : right;
	return 0;
}

static bool is_plain(const struct unit *unit)
{
	return !unit ||
	       (unit->dimension <= DIMENSION_RATIO && unit->scale == 1);
}

/* Any result that has no unit of its own is a count. */
static void derive_unit(struct expr *expr, enum code code,
			const struct unit *left)
{
	const struct unit *right = expr->unit;

	if (code == DIVIDE && left && right &&
	    left->dimension == right->dimension) {
		convert(expr, left);
		expr->unit = unit_called("ratio");
	} else if (is_plain(right)) {
		expr->unit = left ? left : right;
	} else if (code == DIVIDE || !is_plain(left)) {
		expr->unit = unit_called(NULL);
	}
}

static int parse_call(struct parser *parser, const char *name)
{
	const struct unit *left;

	if (strcasecmp(name, "min") != 0 && strcasecmp(name, "max") != 0)
		return fail("'%s' is not a function: there are min and max",
			    name);
	if (parse_until(parser, ",", "','"))
		return -1;
	left = parser->expr->unit;
	if (parse_until(parser, ")", "')'") || convert(parser->expr, left))
		return -1;
	add(parser->expr, strcasecmp(name, "min") ? MOST : LEAST, 0, 0);
	return 0;
}

/* Whether brackets come next that hold only a name, which may have its own. */
static bool is_at_bracketed_name(struct parser *parser)
{
	const char *at = parser->at;
	size_t depth = 0;

	for (; *at == '(' || isspace((unsigned char)*at) || word_length(at);
	     at += MAX(word_length(at), 1)) {
		if (*at == '(' &&
		    (++depth > EXPR_DEPTH_MAX ||
		     !isalpha((unsigned char)at[1 + strspn(at + 1, " \t")])))
			return false;
	}
	while (depth && (*at == ')' || isspace((unsigned char)*at)))
		depth -= *at++ == ')';
	return *parser->at == '(' && !depth;
}

static int read_name(struct parser *parser, char name[NAME_MAX_CHARS + 1])
{
	size_t len = 0, depth = 0;

	do {
		len += snprintf(name + len, NAME_MAX_CHARS + 1 - len, "%s%.*s",
				len ? "_" : "", (int)word_length(parser->at),
				parser->at);
		if (len > NAME_MAX_CHARS)
			return fail("the name '%s...' is too long", name);
		parser->at += word_length(parser->at);
		if (peek(parser) && is_at_bracketed_name(parser))
			depth += take(parser, "(");
	} while (is_at_word(parser));

	while (depth && take(parser, ")"))
		depth--;
	return depth ? fail_for_want_of(parser, "')'") : 0;
}

static int parse_name(struct parser *parser)
{
	char name[NAME_MAX_CHARS + 1];

	if (read_name(parser, name))
		return -1;
	return take(parser, "(") ?
		       parse_call(parser, name) :
		       parser->resolve(parser->data, parser->expr, name);
}

static int parse_quoted_name(struct parser *parser)
{
	const char quote[] = { *parser->at++, '\0' };

	if (!is_at_word(parser))
		return fail_for_want_of(parser, "a name");
	if (parse_name(parser))
		return -1;
	return take(parser, quote) ?
		       0 :
		       fail_for_want_of(parser, "a closing quote");
}

static int parse_unit(struct parser *parser)
{
	size_t len = *parser->at == '%' ? 1 : word_length(parser->at);

	if (!strncasecmp(parser->at + len, "/s", 2) &&
	    word_length(parser->at + len + 1) == 1)
		len += 2;
	parser->expr->unit = unit_find(parser->at, len);
	if (!parser->expr->unit)
		return fail(
			"'%.*s' is not a unit such as ms, MHz, MiB, MB/s or %%",
			(int)MIN(len, 20), parser->at);
	parser->at += len;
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
	return is_at_word(parser) || peek(parser) == '%' ? parse_unit(parser) :
							   0;
}

static int need_truth(const struct expr *expr, const char *symbol)
{
	return expr->is_truth || expr->is_count ?
		       0 :
		       fail("'%s' needs a comparison, such as 'jobs > 0'",
			    symbol);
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
	if (take(parser, "(")) {
		err = parse_until(parser, ")", "')'");
	} else if (take(parser, "-")) {
		err = parse_operand(parser);
		add(expr, NEGATE, 0, 0);
		forget_kind(expr);
	} else if (take(parser, "!") || take(parser, "not")) {
		err = -(parse_level(parser, COMPARISON) ||
			need_truth(expr, "not"));
		add(expr, NOT, 0, 0);
		forget_kind(expr);
		expr->is_truth = true;
		expr->unit = NULL;
	} else if (peek(parser) && strchr(QUOTES, *parser->at)) {
		err = parse_quoted_name(parser);
	} else {
		err = is_at_word(parser) ? parse_name(parser) :
					   parse_number(parser);
	}
	expr->depth--;
	return err;
}

/* The left side stands for one of its choices, and the right is to name another. */
static int parse_chosen(struct parser *parser, const struct symbol *symbol)
{
	const struct choices choices = parser->expr->choices;
	char word[NAME_MAX_CHARS + 1];
	size_t len = 0;
	int choice;

	if (symbol->code != EQUAL && symbol->code != UNEQUAL)
		return fail("a word can only be compared with == or !=");

	parser->at += peek(parser) && strchr(QUOTES, *parser->at);
	for (; len < NAME_MAX_CHARS &&
	       (word_length(parser->at) || *parser->at == '-');
	     parser->at++)
		word[len++] = (char)(*parser->at == '_' ? '-' : *parser->at);
	word[len] = '\0';
	parser->at += *parser->at && strchr(QUOTES, *parser->at);

	choice = parse_choice(word, choices.words, choices.count);
	expr_add_number(parser->expr, choice);
	return MIN(choice, 0);
}

/* As in "late > 3", which is meant as a count, and would never hold. */
static bool is_beyond_truth(const struct expr *expr,
			    const struct symbol *symbol)
{
	const struct expr_op *op = &expr->ops.items[expr->ops.count - 1];

	return op->code == NUMBER &&
	       (op->number > 1 || (op->number == 1 && symbol->code == ABOVE));
}

/* The left side has been added. */
static int parse_right(struct parser *parser, const struct symbol *symbol)
{
	struct expr *expr = parser->expr;
	const struct unit *left = expr->unit;
	bool is_logic = symbol->level < COMPARISON, was_truth = expr->is_truth;

	if (is_logic && need_truth(expr, symbol->text))
		return -1;
	if (expr->choices.count ? parse_chosen(parser, symbol) :
				  parse_level(parser, symbol->level + 1))
		return -1;
	if (was_truth && symbol->level == COMPARISON &&
	    is_beyond_truth(expr, symbol))
		return fail(
			"what is yes or no cannot be compared with that number");

	if (symbol->level == PRODUCT)
		derive_unit(expr, symbol->code, left);
	else if (is_logic ? need_truth(expr, symbol->text) :
			    convert(expr, left))
		return -1;

	add(expr, symbol->code, 0, 0);
	forget_kind(expr);
	expr->is_truth = symbol->level <= COMPARISON;
	if (expr->is_truth)
		expr->unit = NULL;
	return 0;
}

static int parse_level(struct parser *parser, enum level level)
{
	const struct symbol *symbol;

	if (level == OPERAND)
		return parse_operand(parser);
	if (parse_level(parser, level + 1))
		return -1;

	for (bool is_first = true; (symbol = take_symbol(parser, level));
	     is_first = false) {
		if (level == COMPARISON && !is_first)
			return fail(
				"comparisons do not chain: join two with 'and'");
		if (parse_right(parser, symbol))
			return -1;
	}
	return 0;
}

/* Adds to @expr, which may be evaluated only if this succeeds. */
int expr_compile(struct expr *expr, const char *text, expr_resolver resolve,
		 void *data)
{
	struct parser parser = { expr, text, resolve, data };

	if (parse_level(&parser, EITHER))
		return -1;
	return peek(&parser) ? fail_for_want_of(&parser, "an operator") : 0;
}

void expr_free(struct expr *expr)
{
	free(expr->ops.items);
	*expr = (struct expr){};
}
