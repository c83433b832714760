// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/series.h"

/* Returns its column. */
size_t plan_add(struct plan *plan, const struct figure *figure)
{
	vec_for_each(each, &plan->figures) {
		if (each->name == figure->name)
			return each - plan->figures.items;
	}
	vec_push(&plan->figures, *figure);
	return plan->figures.count - 1;
}

void plan_free(struct plan *plan)
{
	free(plan->figures.items);
	query_free(plan->condition);
}

struct series *series_new(const struct plan *plan)
{
	struct series *series = xcalloc(1, sizeof(*series));

	series->plan = plan;
	while (series->strips.count < plan->figures.count)
		vec_push(&series->strips, (struct strip){});
	return series;
}

static void note_setting(struct series *series, const struct system *system,
			 const struct frame *frame)
{
	if (!series->count) {
		series->first = frame->boundary;
		series->began_at_boot = system->began_at_boot &&
					frame->boundary.number == 1;
	}
	if (frame->process && (!series->process ||
			       strcmp(series->process, frame->process) != 0)) {
		free(series->process);
		series->process = xstrdup(frame->process);
	}
	/* A GPU is not known by its model until its counters have been opened. */
	if (frame->gpu >= 0 && (series->count & (series->count - 1)) == 0) {
		free(series->gpu);
		series->gpu = gpu_describe(&system->gpus[frame->gpu]);
	}

	series->display = frame->display;
	series->top_hz = MAX(series->top_hz, frame->top_hz);
	series->pin_hz = MAX(series->pin_hz, (uint64_t)frame->pin_hz);
	if (frame->ceiling_hz < frame->top_hz &&
	    (!series->least_limit_hz ||
	     frame->ceiling_hz < series->least_limit_hz))
		series->least_limit_hz = frame->ceiling_hz;
}

static void note_pace(struct series *series, const struct frame *frame)
{
	double refreshes =
		round(frame->delay_ns / (double)frame->display.refresh_ns);

	if (frame->follows_idle) {
		series->idle_frames++;
		series->idle_ns += fmax(frame_time_ns(frame), 0);
	} else if (isfinite(refreshes)) {
		series->paces[(size_t)fmin(fmax(refreshes, 1), SERIES_PACES) -
			      1]++;
	}
}

/* A frame that was on time has no cause, but does not lack one. */
static bool lacks_a_figure(const struct query *query, const struct frame *frame)
{
	bool has_no_cause = false;

	vec_for_each(figure, &query->figures) {
		if (figure->id == COLUMN_CAUSE &&
		    frame->verdict == VERDICT_ON_TIME)
			has_no_cause = true;
		else if (isnan(figure_value(figure, frame)))
			return true;
	}
	return !has_no_cause;
}

static void strip_add(struct strip *strip, size_t frame, float value)
{
	if (!frame)
		strip->first = value;
	if (!strip->values.count &&
	    (isnan(value) ? isnan(strip->first) : value == strip->first))
		return;

	while (strip->values.count < frame)
		vec_push(&strip->values, strip->first);
	vec_push(&strip->values, value);
}

void series_add(struct series *series, const struct system *system,
		const struct frame *frame)
{
	const struct plan *plan = series->plan;

	note_setting(series, system, frame);
	note_pace(series, frame);

	for (size_t i = 0; i < plan->figures.count; i++) {
		const struct figure *figure = &plan->figures.items[i];
		struct strip *strip = &series->strips.items[i];
		double value = frame->follows_idle && column_spans_idleness(
							      figure->id) ?
				       NAN :
				       figure_value(figure, frame);

		strip_add(strip, series->count, (float)value);
		if (!isnan(value) && !strip->is_estimate)
			strip->is_estimate = figure_is_estimate(figure, frame);
	}
	series->count++;
	if (plan->condition) {
		double truth = query_value(plan->condition, frame);

		series->matches += truth > 0;
		series->undecided += isnan(truth) &&
				     lacks_a_figure(plan->condition, frame);
	}
}

void series_free(void *data)
{
	struct series *series = data;

	free(series->process);
	free(series->gpu);
	vec_for_each(strip, &series->strips)
		free(strip->values.items);
	free(series->strips.items);
	free(series);
}
