// SPDX-License-Identifier: GPL-2.0
/* The figures of a frame, by name, for tables and queries alike. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/nearest.h"
#include "base/parse.h"
#include "model/figure.h"
#include "model/query.h"

/* A copy that lasts. Compiled metrics are found by their names' addresses. */
static const char *intern(const char *name)
{
	static DECLARE_VEC(char *, names);

	vec_for_each(each, &names) {
		if (!strcasecmp(*each, name))
			return *each;
	}
	return vec_push(&names, xstrdup(name));
}

static void visit_entries(const struct gpu_model *model, enum column_id id,
			  bool are_metrics, figure_handler handler, void *data)
{
	vec_for_each(entry, &model->entries) {
		if (!entry->equation != are_metrics)
			handler(data,
				&(struct figure){ id, entry->name, entry });
	}
}

/* Those of a frame with this @layout, which may be NULL, from the column @first on. */
void figure_for_each(const struct layout *layout, enum column_id first,
		     figure_handler handler, void *data)
{
	for (enum column_id id = first; id < COLUMN_METRIC; id++) {
		const struct figure figure = figure_of(id);

		handler(data, &figure);
	}
	visit_entries(&catalogue_get()->common, COLUMN_FORMULA, true, handler,
		      data);
	if (layout) {
		visit_entries(layout->gpu->model, COLUMN_METRIC, true, handler,
			      data);
		visit_entries(layout->gpu->model, COLUMN_METRIC, false, handler,
			      data);
	}
}

bool figure_exists(struct figure *figure, const char *name)
{
	const struct entry *entry;

	for (enum column_id id = 0; id < COLUMN_METRIC; id++) {
		*figure = figure_of(id);
		if (!strcasecmp(name, figure->name))
			return true;
	}

	entry = gpu_model_entry(&catalogue_get()->common, name);
	if (entry)
		*figure = (struct figure){ COLUMN_FORMULA, entry->name, entry };
	else if (metric_is_anywhere(name, &entry))
		*figure = (struct figure){ COLUMN_METRIC,
					   entry ? entry->name : intern(name),
					   entry };
	else
		return false;
	return true;
}

/* If there is none, the error has the nearest names. */
int figure_find(struct figure *figure, const char *name)
{
	struct nearest nearest = { .typed = name };

	if (figure_exists(figure, name))
		return 0;

	for (enum column_id id = 0; id < COLUMN_METRIC; id++)
		nearest_offer(&nearest, column_entries[id].name);
	vec_for_each(entry, &catalogue_get()->common.entries)
		nearest_offer(&nearest, entry->name);
	vec_for_each(model, &catalogue_get()->models) {
		vec_for_each(entry, &model->entries)
			nearest_offer(&nearest, entry->name);
	}
	error_set("'%s' is not a column, a metric or a counter", name);
	nearest_suggest(&nearest);
	return fail("%s: see 'gpuprofctl list'", error_text());
}

/* Words that together are a name, as "Frame Time" is, are one figure. */
static int add_figures(struct figures *figures, char *words, size_t most)
{
	char *joined = xstrdup(parse_trim(words)), *name;
	struct figure figure;
	int err = 0;

	for (char *space = joined; (space = strchr(space, ' '));)
		*space = '_';
	for (words = figure_exists(&figure, joined) ? joined : words;
	     !err && (name = parse_next_item(&words));) {
		err = figures->list.count == most ?
			      fail("there are over %zu columns", most) :
			      figure_find(&figure, name);
		if (!err)
			vec_push(&figures->list, figure);
	}
	free(joined);
	return err;
}

/* From a list that a user typed. */
int figures_parse(struct figures *figures, const char *names, size_t most)
{
	char *copy = xstrdup(names), *rest = copy;
	int err = 0;

	while (!err && rest)
		err = add_figures(figures, strsep(&rest, ","), most);
	free(copy);
	return !err && !figures->list.count ? fail("no column is named") : err;
}

/* Each is compiled once, and lasts as the catalogue does. */
static struct map formulas;

void figure_forget_formulas(void)
{
	map_for_each(slot, &formulas)
		query_free(slot->value);
	map_free(&formulas, NULL);
}

static struct query *formula_of(const struct entry *entry)
{
	struct query *query = map_get(&formulas, (uintptr_t)entry);

	if (!query) {
		query = query_new_formula(entry->equation);
		map_put(&formulas, (uintptr_t)entry, query);
	}
	return query;
}

/* In its own unit; NAN if it is missing, or is text. */
double figure_value(const struct figure *figure, const struct frame *frame)
{
	if (figure->id == COLUMN_FORMULA)
		return query_value(formula_of(figure->entry), frame);
	return figure->id == COLUMN_METRIC ? frame_metric(frame, figure->name) :
					     column_value(figure->id, frame);
}

bool figure_is_estimate(const struct figure *figure, const struct frame *frame)
{
	if (figure->id == COLUMN_FORMULA)
		return figure->entry->is_estimate ||
		       query_is_estimate(formula_of(figure->entry), frame);
	if (figure->id != COLUMN_METRIC)
		return column_is_estimate(figure->id, frame);
	return frame->notes & (NOTE_ESTIMATED | NOTE_SHARED | NOTE_SATURATED) ||
	       frame_metric_is_estimate(frame, figure->name);
}

/* Its branch of a frame's tree. */
const char *figure_group(const struct figure *figure)
{
	if (figure->id >= COLUMN_METRIC)
		return figure->entry && figure->entry->equation ? "metrics" :
								  "counters";
	if (figure->id >= COLUMN_SUM)
		return figure->id >= COLUMN_GPU_TIME ? "gpu" : "calls";
	if (figure->id >= COLUMN_CPU_TIME)
		return "cpu";
	return figure->id >= COLUMN_SPENT ? "work" : "time";
}

/* How many it is shown with. */
unsigned int figure_decimals(const struct figure *figure)
{
	const char *unit = figure_unit(figure);

	if (figure->id != COLUMN_METRIC)
		return unit && figure->id != COLUMN_TS &&
				       strcmp(unit, "bytes") != 0 ?
			       3 :
			       0;
	if (figure->entry && figure->entry->line)
		return 3;
	return unit && figure->entry->equation &&
			       (strpbrk(unit, "%/") || !strcmp(unit, "ratio")) ?
		       2 :
		       0;
}
