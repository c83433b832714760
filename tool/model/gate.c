// SPDX-License-Identifier: GPL-2.0
/* A gate passes only if its condition is known not to hold. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "model/gate.h"

/* A measure is missing if more than this share of the frames lack it. */
#define MISSING_SHARE 0.1

/* Takes "change_" or its like off the front of *@name. */
static bool take_side(const char **name, enum side *side)
{
	static const char *const words[] = { "after_", "before_", "change_",
					     "delta_" };

	for (*side = 0; *side < ARRAY_SIZE(words); ++*side) {
		if (!strncasecmp(*name, words[*side], strlen(words[*side]))) {
			*name += strlen(words[*side]);
			return true;
		}
	}
	*side = SIDE_AFTER;
	return false;
}

static int find_term(struct gate *gate, struct term *term, const char *name)
{
	const char *typed = name;
	struct figure figure;

	if (measure_exists(&term->measure, gate->plan, name))
		return 0;
	if (figure_exists(&figure, name)) {
		gate->is_on_frames = true;
		return fail(
			"say what of %s: such as change(%s) > 5%%, or p99(%s)",
			name, name, name);
	}

	if (!strcasecmp(name, "worse"))
		*term = (struct term){ { .name = "worse", .is_count = true },
				       SIDE_WORSE };
	else if (!take_side(&name, &term->side))
		return measure_find(&term->measure, gate->plan, name);
	else if (measure_find(&term->measure, gate->plan, name))
		return -1;
	return gate->compares ?
		       0 :
		       fail("'%s' needs two runs: use 'gpuprofctl diff'",
			    typed);
}

static int resolve(void *data, struct expr *expr, const char *name)
{
	struct gate *gate = data;
	struct term term = {};

	if (find_term(gate, &term, name))
		return -1;

	vec_push(&gate->terms, term);
	expr_add_variable(expr, gate->terms.count - 1);
	expr->unit =
		unit_called(term.side == SIDE_CHANGE ? "%" : term.measure.unit);
	expr->is_count = term.measure.is_count && term.side != SIDE_CHANGE;
	return 0;
}

/* Of one run, a condition on single frames fails it if any frame meets that. */
int gate_compile(struct gate *gate, const char *text)
{
	gate->text = text;
	for (size_t i = 0; gate->compares && i < HEADLINES; i++)
		gate->headlines[i] =
			measure_called(gate->plan, headlines[i].name);

	if (!expr_compile(&gate->expr, text, resolve, gate))
		return gate->expr.is_truth || gate->expr.is_count ?
			       0 :
			       fail("it is a figure, not a condition: compare it, as in 'p99(frame_time) > 20ms'");
	if (!gate->is_on_frames || gate->compares)
		return -1;

	expr_free(&gate->expr);
	gate->terms.count = 0;
	gate->plan->condition = query_new(text);
	return gate->plan->condition ?
		       0 :
		       fail("%s. It names a figure of single frames: for the run's, write such as mean(gpu_time)",
			    error_text());
}

static bool is_missing(size_t missing, const struct series *series)
{
	return (double)missing > MISSING_SHARE * (double)series->count;
}

static int check_known(const struct measure *measure, const struct trial *trial)
{
	for (size_t i = 0; i <= trial->baseline_count; i++) {
		const struct series *series = i ? trial->baselines[i - 1] :
						  trial->after;
		size_t missing = measure_missing(measure, series);

		if (is_missing(missing, series) ||
		    isnan(measure_value(measure, series)))
			return fail("%s is missing for %zu of %s%zu frames",
				    measure->name, missing,
				    i ? "a baseline's " : "", series->count);
	}
	return 0;
}

/* A headline that no run has is left out, but not one that only some have. */
static int count_worse(const struct gate *gate, const struct trial *trial,
		       double *count)
{
	for (size_t i = 0; i < HEADLINES; i++) {
		const struct change change =
			change_of(&gate->headlines[i], trial);

		if (!headlines[i].worse ||
		    (isnan(change.before) && isnan(change.after)))
			continue;
		if (check_known(&gate->headlines[i], trial))
			return -1;
		*count += change.delta * headlines[i].worse > 0;
	}
	return 0;
}

static int evaluate(const struct gate *gate, const struct term *term,
		    const struct trial *trial, double *value)
{
	struct change change;

	if (term->side == SIDE_WORSE)
		return count_worse(gate, trial, value);
	if (term->side == SIDE_AFTER) {
		*value = measure_value(&term->measure, trial->after);
		return check_known(&term->measure,
				   &(struct trial){ .after = trial->after });
	}

	change = change_of(&term->measure, trial);
	if (term->side == SIDE_CHANGE)
		*value = change.delta == 0 ?
				 0 :
				 100 * change.delta / fabs(change.before);
	else
		*value = term->side == SIDE_BEFORE ? change.before :
						     change.delta;
	return check_known(&term->measure, trial);
}

static int judge_frames(const struct gate *gate, const struct series *series)
{
	if (series->matches)
		return fail("%zu of %zu frames meet '%s'", series->matches,
			    series->count, gate->text);
	if (is_missing(series->undecided, series))
		return fail("a figure of '%s' is missing for %zu of %zu frames",
			    gate->text, series->undecided, series->count);
	return 0;
}

/* Returns 0 if it passes; else fail(), which says why not. */
int gate_judge(const struct gate *gate, const struct trial *trial)
{
	double truth, *values;
	int err = 0;

	if (gate->plan->condition)
		return judge_frames(gate, trial->after);

	values = xcalloc(gate->terms.count + 1, sizeof(*values));
	for (size_t i = 0; !err && i < gate->terms.count; i++)
		err = evaluate(gate, &gate->terms.items[i], trial, &values[i]);
	truth = expr_eval(&gate->expr, values);
	free(values);

	if (err || truth <= 0)
		return err;
	return isnan(truth) ? fail("'%s' divides by zero", gate->text) :
			      fail("'%s' holds", gate->text);
}

void gate_free(struct gate *gate)
{
	expr_free(&gate->expr);
	free(gate->terms.items);
}
