// SPDX-License-Identifier: GPL-2.0
/* What measures are called. Brackets arrive as underscores: see expr.h. */
#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/nearest.h"
#include "model/measure.h"

/* Those with a name of their own. */
static const struct named {
	const char *name;
	enum statistic statistic;
	enum column_id id;
	double factor;
	const char *unit;
} named[] = {
	{ "frames", STATISTIC_FRAMES, COLUMN_FRAME_TIME, 1, NULL },
	{ "duration", STATISTIC_DURATION, COLUMN_FRAME_TIME, 1e-3, "s" },
	{ "fps", STATISTIC_RATE, COLUMN_FRAME_TIME, 1e3, "fps" },
	{ "late_frames", STATISTIC_TOTAL, COLUMN_LATE, 1, NULL },
	{ "late_rate", STATISTIC_MEAN, COLUMN_LATE, 100, "%" },
	{ "jitter", STATISTIC_JITTER, COLUMN_INTERVAL, 1, "ms" },
	{ "memory_growth", STATISTIC_GROWTH, COLUMN_MEMORY, 1, "MiB" },
	{ "first_frame", STATISTIC_FIRST_FRAME, COLUMN_FRAME_TIME, 1, "s" },
};

static const struct word {
	const char *word;
	enum statistic statistic;
	double parameter;
} words[] = {
	{ "mean", STATISTIC_MEAN, 1 },
	{ "avg", STATISTIC_MEAN, 1 },
	{ "median", STATISTIC_QUANTILE, 0.5 },
	{ "min", STATISTIC_QUANTILE, 0 },
	{ "max", STATISTIC_QUANTILE, 1 },
	{ "stddev", STATISTIC_STDDEV, 1 },
	{ "total", STATISTIC_TOTAL, 1 },
	{ "sum", STATISTIC_TOTAL, 1 },
};

static size_t add_column(struct plan *plan, enum column_id id)
{
	const struct figure figure = figure_of(id);

	return plan_add(plan, &figure);
}

static bool is_named(struct measure *measure, struct plan *plan,
		     const char *name)
{
	if (!strcasecmp(name, "late"))
		name = "late_frames";

	for (const struct named *each = named; each < named + ARRAY_SIZE(named);
	     each++) {
		if (strcasecmp(name, each->name) != 0)
			continue;
		*measure = (struct measure){
			.statistic = each->statistic,
			.parameter = each->factor,
			.column = add_column(plan, each->id),
			.basis = add_column(plan, each->id),
			.unit = each->unit,
			.decimals = each->unit ? 3 : 0,
			.is_count = !each->unit,
		};
		snprintf(measure->name, sizeof(measure->name), "%s",
			 each->name);
		return true;
	}
	return false;
}

/* As late_cpu_starved. */
void measure_name_cause(char name[MEASURE_NAME_MAX], enum cause cause)
{
	snprintf(name, MEASURE_NAME_MAX, "late_%s", cause_names[cause]);
	if (strchr(name, '-'))
		*strchr(name, '-') = '_';
}

static bool is_cause(struct measure *measure, struct plan *plan,
		     const char *name)
{
	for (enum cause cause = 0; cause < CAUSES; cause++) {
		*measure = (struct measure){ .statistic = STATISTIC_CAUSED,
					     .parameter = cause,
					     .is_count = true };
		measure_name_cause(measure->name, cause);
		if (!strcasecmp(name, measure->name)) {
			measure->column = add_column(plan, COLUMN_CAUSE);
			measure->basis = add_column(plan, COLUMN_LATE);
			return true;
		}
	}
	return false;
}

static bool is_statistic(struct measure *measure, const char *word, size_t len)
{
	char *end = NULL;

	for (const struct word *each = words; each < words + ARRAY_SIZE(words);
	     each++) {
		*measure = (struct measure){ .statistic = each->statistic,
					     .parameter = each->parameter };
		if (strlen(each->word) == len &&
		    !strncasecmp(word, each->word, len))
			return true;
	}
	measure->statistic = STATISTIC_QUANTILE;
	if (tolower((unsigned char)*word) == 'p' &&
	    isdigit((unsigned char)word[1]))
		measure->parameter = strtod(word + 1, &end) / 100;
	return end == word + len && measure->parameter <= 1;
}

static bool is_taken_of(struct measure *measure, struct plan *plan,
			const char *word, size_t len, const char *name)
{
	struct figure figure;

	if (!is_statistic(measure, word, len) ||
	    !figure_exists(&figure, name) || column_is_text(figure.id))
		return false;

	measure->column = plan_add(plan, &figure);
	measure->basis = measure->column;
	measure->unit = figure_unit(&figure);
	measure->decimals = figure_decimals(&figure);
	if (!measure->decimals && figure.id != COLUMN_METRIC &&
	    measure->statistic != STATISTIC_QUANTILE)
		measure->decimals = 3;
	snprintf(measure->name, sizeof(measure->name), "%.*s(%s)", (int)len,
		 word, figure.name);
	for (size_t i = 0; i < len && measure->name[i]; i++)
		measure->name[i] =
			(char)tolower((unsigned char)measure->name[i]);
	return true;
}

/* A statistic may come before its figure or after it. Alone, it is of frame_time. */
bool measure_exists(struct measure *measure, struct plan *plan,
		    const char *name)
{
	const char *first = strchr(name, '_'), *last = strrchr(name, '_');
	char before_last[MEASURE_NAME_MAX];

	if (is_named(measure, plan, name) || is_cause(measure, plan, name))
		return true;
	if (!first)
		return is_taken_of(measure, plan, name, strlen(name),
				   "frame_time");

	snprintf(before_last, sizeof(before_last), "%.*s", (int)(last - name),
		 name);
	return is_taken_of(measure, plan, name, first - name, first + 1) ||
	       is_taken_of(measure, plan, last + 1, strlen(last + 1),
			   before_last);
}

/* A frame's figure by itself stands for its mean. */
int measure_find(struct measure *measure, struct plan *plan, const char *name)
{
	struct nearest nearest = { .typed = name };
	const char *bar = strchr(name, '_');
	struct figure figure;

	if (measure_exists(measure, plan, name) ||
	    is_taken_of(measure, plan, "mean", strlen("mean"), name))
		return 0;
	if (bar && is_statistic(measure, name, bar - name))
		name = bar + 1;
	if (figure_exists(&figure, name))
		return fail("'%s' is text, and cannot be summed up", name);

	for (size_t i = 0; i < ARRAY_SIZE(named); i++)
		nearest_offer(&nearest, named[i].name);
	if (!nearest.count || nearest.best[0].distance > 2)
		return figure_find(&figure, name) ? -1 : 0;
	error_set("'%s' is not a measure of a run", name);
	nearest_suggest(&nearest);
	return -1;
}

/* For the program's own names. */
struct measure measure_called(struct plan *plan, const char *name)
{
	struct measure measure;
	int err = measure_find(&measure, plan, name);

	assert(!err);
	return measure;
}
