// SPDX-License-Identifier: GPL-2.0
/*
 * Applies the catalogue's rules. All that hold for a frame give their advice, and
 * the first names its detail, if it has none.
 */
#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/parse.h"
#include "model/advice.h"
#include "model/evidence.h"
#include "model/query.h"

struct compiled {
	const struct rule *rule;
	int cause; /* CAUSES for any */
	struct query *query; /* or NULL */
};

static DECLARE_VEC(struct compiled, rules);

static int compile(const struct rule *rule)
{
	struct compiled compiled = { rule, CAUSES, NULL };

	if (strcasecmp(rule->cause, "any") != 0)
		compiled.cause = parse_choice(rule->cause, cause_names, CAUSES);
	if (compiled.cause >= 0 && rule->condition)
		compiled.query = query_new(rule->condition);
	if (compiled.cause < 0 || (rule->condition && !compiled.query))
		return fail("line %u: %s", rule->line, error_text());
	vec_push(&rules, compiled);
	return 0;
}

int advice_prepare(void)
{
	if (rules.count)
		return 0;

	/* A user's come first. */
	for (int is_built_in = 0; is_built_in < 2; is_built_in++) {
		vec_for_each(rule, &catalogue_get()->rules) {
			if ((rule->line == 0) == is_built_in && compile(rule))
				return -1;
		}
	}
	return 0;
}

void advice_forget(void)
{
	vec_for_each(compiled, &rules)
		query_free(compiled->query);
	rules.count = 0;
}

static bool holds(const struct compiled *compiled, const struct frame *frame,
		  const char *detail)
{
	const char *name = compiled->rule->name;

	if (compiled->cause != CAUSES &&
	    compiled->cause != (int)frame->finding.cause)
		return false;
	if (compiled->query)
		return query_matches(compiled->query, frame);
	return !name || (detail && !strcasecmp(name, detail));
}

static void put_figures(FILE *out, const struct compiled *compiled,
			const struct frame *frame)
{
	const char *before = ": ";

	fprintf(out, " For %s", compiled->rule->name);
	vec_for_each(figure, &compiled->query->figures) {
		if (isnan(figure_value(figure, frame)) ||
		    figure->id == COLUMN_CAUSE)
			continue;
		fprintf(out, "%s%s is ", before, figure->name);
		evidence_put_figure(out, figure, frame);
		before = ", ";
	}
	fputc('.', out);
}

void advice_give(struct frame *frame)
{
	struct finding *finding = &frame->finding;
	const char *detail = finding->detail;
	size_t evidence_size, advice_size;
	FILE *evidence = xopen_memstream(&finding->evidence, &evidence_size);
	FILE *advice = xopen_memstream(&finding->advice, &advice_size);
	bool is_narrowed = false;

	if (advice_prepare())
		errx(EXIT_ERROR, "the built-in rules are faulty: %s",
		     error_text());

	evidence_put(evidence, frame);
	vec_for_each(compiled, &rules) {
		const struct rule *rule = compiled->rule;
		bool narrows = rule->name && compiled->cause != CAUSES;

		if ((!rule->name && is_narrowed) ||
		    !holds(compiled, frame, detail))
			continue;
		fprintf(advice, "%s%s", ftell(advice) ? " " : "", rule->text);
		if (compiled->query)
			put_figures(evidence, compiled, frame);
		if (narrows && !finding->detail)
			finding->detail = rule->name;
		is_narrowed |= narrows;
	}
	fclose(evidence);
	fclose(advice);
}
