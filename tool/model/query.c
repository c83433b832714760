// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "model/query.h"

static size_t place_of(struct query *query, const struct figure *figure)
{
	vec_for_each(each, &query->figures) {
		if (each->name == figure->name)
			return each - query->figures.items;
	}
	vec_push(&query->figures, *figure);
	return query->figures.count - 1;
}

static int resolve(void *data, struct expr *expr, const char *name)
{
	static const char *const truths[] = { "no", "yes", "false", "true" };
	struct figure figure;

	for (size_t i = 0; i < ARRAY_SIZE(truths); i++) {
		if (!strcasecmp(name, truths[i])) {
			expr_add_number(expr, (double)(i % 2));
			return 0;
		}
	}

	if (figure_find(&figure, name))
		return -1;
	if (column_is_text(figure.id) && figure.id != COLUMN_CAUSE)
		return fail(
			"'%s' is text, and only numbers and causes can be compared",
			name);

	if (figure.id != COLUMN_FORMULA)
		expr_add_variable(expr, place_of(data, &figure));
	else if (expr_compile(expr, figure.entry->equation, resolve, data))
		return -1;

	expr->is_estimate |= figure.id == COLUMN_FORMULA &&
			     figure.entry->is_estimate;
	expr->is_truth |= figure.id == COLUMN_LATE || figure.id == COLUMN_IDLE;
	expr->unit = expr->is_truth ? NULL : unit_called(figure_unit(&figure));
	if (figure.id == COLUMN_CAUSE)
		expr->choices = (struct choices){ cause_names, CAUSES };
	return 0;
}

/* NULL if it cannot be compiled. */
struct query *query_new_formula(const char *text)
{
	struct query *query = xcalloc(1, sizeof(*query));

	if (expr_compile(&query->expr, text, resolve, query)) {
		query_free(query);
		return NULL;
	}
	query->values =
		xcalloc(query->figures.count + 1, sizeof(*query->values));
	return query;
}

/* The same, for a condition. */
struct query *query_new(const char *text)
{
	struct query *query = query_new_formula(text);

	if (!query || query->expr.is_truth)
		return query;

	error_set(
		"it is a figure, not a condition: compare it, as in 'frame_time > 33ms'");
	query_free(query);
	return NULL;
}

double query_value(struct query *query, const struct frame *frame)
{
	for (size_t i = 0; i < query->figures.count; i++)
		query->values[i] =
			figure_value(&query->figures.items[i], frame);
	return expr_eval(&query->expr, query->values);
}

bool query_is_estimate(const struct query *query, const struct frame *frame)
{
	vec_for_each(figure, &query->figures) {
		if (figure_is_estimate(figure, frame))
			return true;
	}
	return query->expr.is_estimate;
}

void query_free(struct query *query)
{
	if (!query)
		return;
	free(query->figures.items);
	free(query->values);
	expr_free(&query->expr);
	free(query);
}
