// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "model/column.h"
#include "model/query.h"

struct term {
	struct figure figure;
	char *typed;
};

struct query {
	struct expr expr;
	DECLARE_VEC(struct term, terms);
	double *values;
};

static int resolve(void *data, struct expr *expr, const char *name)
{
	static const char *const truths[] = { "no", "yes", "false", "true" };
	struct query *query = data;
	struct term *term;

	for (size_t i = 0; i < ARRAY_SIZE(truths); i++) {
		if (!strcasecmp(name, truths[i])) {
			expr_add_number(expr, (double)(i % 2));
			return 0;
		}
	}

	vec_push(&query->terms, ((struct term){ .typed = xstrdup(name) }));
	term = &query->terms.items[query->terms.count - 1];
	if (figure_find(&term->figure, term->typed))
		return -1;
	if (figure_is_text(&term->figure))
		return fail("'%s' is text, and only numbers can be compared",
			    name);

	expr_add_variable(expr, query->terms.count - 1);
	if (term->figure.id != COLUMN_LATE)
		expr->unit = unit_called(
			term->figure.entry ? term->figure.entry->unit : NULL);
	expr->is_truth = term->figure.id == COLUMN_LATE;
	return 0;
}

struct query *query_new(const char *text)
{
	struct query *query = xcalloc(1, sizeof(*query));
	int err = expr_compile(&query->expr, text, resolve, query);

	if (!err && !query->expr.is_truth)
		err = fail(
			"it is a figure, not a condition: compare it, as in 'frame_time > 33ms'");
	if (err) {
		query_free(query);
		return NULL;
	}
	query->values = xcalloc(query->terms.count + 1, sizeof(*query->values));
	return query;
}

/* What depends on a missing figure does not match, and nor does its opposite. */
bool query_matches(struct query *query, const struct frame *frame)
{
	for (size_t i = 0; i < query->terms.count; i++)
		query->values[i] =
			figure_value(&query->terms.items[i].figure, frame);
	return expr_eval(&query->expr, query->values) > 0;
}

void query_free(struct query *query)
{
	if (!query)
		return;
	vec_for_each(term, &query->terms)
		free(term->typed);
	free(query->terms.items);
	free(query->values);
	expr_free(&query->expr);
	free(query);
}
