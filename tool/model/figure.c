// SPDX-License-Identifier: GPL-2.0
/* The figures of a frame, by name, for tables and queries alike. */
#include <string.h>

#include "base/error.h"
#include "base/nearest.h"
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

/* Each is compiled once, and lasts as the catalogue does. */
static struct query *formula_of(const struct entry *entry)
{
	static struct map formulas;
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
	if (figure->id >= COLUMN_CPU_TIME)
		return figure->id >= COLUMN_GPU_TIME ? "gpu" : "cpu";
	return figure->id >= COLUMN_SPENT ? "work" : "time";
}

/* How many it is shown with. */
unsigned int figure_decimals(const struct figure *figure)
{
	const char *unit = figure_unit(figure);

	if (figure->id != COLUMN_METRIC)
		return unit && figure->id != COLUMN_TS ? 3 : 0;
	if (figure->entry && figure->entry->line)
		return 3;
	return unit && figure->entry->equation &&
			       (strpbrk(unit, "%/") || !strcmp(unit, "ratio")) ?
		       2 :
		       0;
}
