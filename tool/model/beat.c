// SPDX-License-Identifier: GPL-2.0
/* One second's figures, from the same measures that sum up a run. */
#include <math.h>
#include <stdlib.h>

#include "model/beat.h"

/* Those that are not of frames have none. */
static const char *const measure_names[GAUGE_BANDWIDTH] = {
	[GAUGE_FRAMES] = "frames",
	[GAUGE_FPS] = "fps",
	[GAUGE_MEDIAN] = "median_frame_time",
	[GAUGE_LONGEST] = "max_frame_time",
	[GAUGE_BUDGET] = "median_budget",
	[GAUGE_LATE] = "late_frames",
	[GAUGE_CLOCK] = "mean_clock",
};

/* @chosen has at most CHOSEN_MAX, and no text. */
void gauges_plan(struct gauges *gauges, const struct figures *chosen)
{
	*gauges = (struct gauges){ .count = GAUGE_CHOSEN };
	figure_exists(&gauges->figures[GAUGE_BANDWIDTH], "bandwidth");
	vec_for_each(figure, &chosen->list)
		gauges->figures[gauges->count++] = *figure;

	for (enum gauge gauge = 0; gauge < gauges->count; gauge++) {
		char name[MEASURE_NAME_MAX];

		if (gauge >= GAUGE_BANDWIDTH)
			snprintf(name, sizeof(name), "mean_%s",
				 gauges->figures[gauge].name);
		if (gauge >= GAUGE_BANDWIDTH || measure_names[gauge])
			gauges->measures[gauge] = measure_called(
				&gauges->plan, gauge >= GAUGE_BANDWIDTH ?
						       name :
						       measure_names[gauge]);
	}
}

struct beat *beat_new(struct span span)
{
	struct beat *beat = xcalloc(1, sizeof(*beat));

	beat->span = span;
	beat->usage.seen = span;
	beat->counted = frame_new();
	return beat;
}

void beat_add_frame(struct beat *beat, const struct gauges *gauges,
		    const struct system *system, const struct frame *frame)
{
	uint64_t key = (uint64_t)frame->boundary.head.pid << 8 |
		       frame_track(frame);
	struct series *series = map_get(&beat->series, key);

	if (!series) {
		series = series_new(&gauges->plan);
		map_put(&beat->series, key, series);
	}
	series_add(series, system, frame);
	if (frame->verdict == VERDICT_LATE)
		vec_push(&beat->late, frame_get(frame));
}

/* Of a sample over @span, it takes the share that falls in its second. */
void beat_add_counts(struct beat *beat, struct layout *layout,
		     const double *counts, struct span span)
{
	double ns = span_ns(span_clip(span, beat->span));

	if (ns > 0) {
		frame_add_counts(beat->counted, layout, counts,
				 ns / span_ns(span));
		beat->counted_ns += ns;
	}
}

static struct reading *add_reading(struct beat *beat, uint32_t pid,
				   unsigned int track, const char *name)
{
	struct reading reading = { pid, track,
				   .name = name ? xstrdup(name) : NULL };

	for (enum gauge gauge = 0; gauge < GAUGES; gauge++)
		reading.values[gauge] = NAN;
	reading.values[GAUGE_FRAMES] = 0;
	vec_push(&beat->readings, reading);
	return &beat->readings.items[beat->readings.count - 1];
}

static void set(struct reading *reading, enum gauge gauge, double value,
		bool is_estimate)
{
	reading->values[gauge] = value;
	reading->estimates = (reading->estimates & ~(1U << gauge)) |
			     (uint32_t)is_estimate << gauge;
}

static void read_series(struct reading *reading, const struct gauges *gauges,
			const struct series *series)
{
	for (enum gauge gauge = 0; gauge < gauges->count; gauge++) {
		const struct measure *measure = &gauges->measures[gauge];

		if (*measure->name)
			set(reading, gauge, measure_value(measure, series),
			    gauge != GAUGE_FRAMES &&
				    measure_is_estimate(measure, series));
	}
	/* A screen that only ticks has a rate too. */
	if (series->idle_frames == series->count && series->idle_ns > 0)
		reading->values[GAUGE_FPS] =
			(double)series->count * NS_PER_S / series->idle_ns;
}

static double mean_mhz(const struct gpu_usage *usage)
{
	double cycles = 0, ns = 0;

	vec_for_each(residence, &usage->residences) {
		cycles += (double)residence->hz * residence->ns;
		ns += residence->hz ? residence->ns : 0;
	}
	return ns > 0 ? cycles / ns / 1e6 : usage->residences.count ? 0 : NAN;
}

/* The counts are spread over the frames of the @shown series, which may be NULL. */
static void read_counts(struct reading *whole, const struct beat *beat,
			const struct gauges *gauges, const struct series *shown)
{
	double frames = shown ? (double)shown->count : 1;
	struct frame *mean = frame_new();

	if (beat->counted->layout)
		frame_add_counts(
			mean, beat->counted->layout,
			beat->counted->variables + METRIC_FIRST_COUNTER,
			span_ns(beat->span) / beat->counted_ns / frames);
	mean->notes = beat->counted->notes;
	mean->boundary.begin_ns = 1;
	mean->boundary.end_ns = 1 + (uint64_t)(span_ns(beat->span) / frames);
	mean->clock_hz = whole->values[GAUGE_CLOCK] * 1e6;
	if (shown)
		mean->display = shown->display;

	for (enum gauge gauge = GAUGE_BANDWIDTH; gauge < gauges->count;
	     gauge++) {
		const struct figure *figure = &gauges->figures[gauge];

		if (figure->id == COLUMN_METRIC)
			set(whole, gauge, figure_value(figure, mean),
			    figure_is_estimate(figure, mean) ||
				    beat->counted_ns <
					    0.9 * span_ns(beat->span));
	}
	frame_put(mean);
}

/* Adds one for each series, and returns that of the display which had most frames. */
static const struct series *
read_frames(struct beat *beat, const struct gauges *gauges, struct map *seen)
{
	const struct series *shown = NULL;

	map_for_each(slot, &beat->series) {
		const struct series *series = slot->value;

		read_series(add_reading(beat, series->first.head.pid,
					slot->key & UINT8_MAX, series->process),
			    gauges, series);
		map_put(seen, series->first.head.pid, beat);
		if (!(series->first.flags & FRAME_COMPOSITED) &&
		    (!shown || series->count > shown->count))
			shown = series;
	}
	return shown;
}

static int busiest_first(const void *a, const void *b)
{
	const struct reading *x = a, *y = b;
	double lead =
		fmax(x->values[GAUGE_BUSY], 0) - fmax(y->values[GAUGE_BUSY], 0);

	if (lead != 0)
		return lead > 0 ? -1 : 1;
	if (x->pid != y->pid)
		return x->pid < y->pid ? -1 : 1;
	return (int)x->track - (int)y->track;
}

static void read_usage(struct beat *beat, const struct gpu_usage *usage,
		       bool is_known)
{
	vec_for_each(reading, &beat->readings) {
		const struct user *user =
			reading->pid ? map_get(&usage->by_pid, reading->pid) :
				       &usage->all;
		const double *mib = map_get(&beat->memory, reading->pid);

		if (is_known)
			set(reading, GAUGE_BUSY,
			    user ? 100 * user->ns / span_ns(beat->span) : 0,
			    usage->has_estimate && user);
		if (mib)
			reading->values[GAUGE_MEMORY] = *mib;
	}
}

static void let_go(struct beat *beat)
{
	map_free(&beat->series, series_free);
	map_free(&beat->memory, free);
	usage_free(&beat->usage);
	beat->usage = (struct usage){};
	frame_put(beat->counted);
	beat->counted = NULL;
}

/* Makes its readings, once all of it has been given. */
void beat_conclude(struct beat *beat, const struct gauges *gauges,
		   const struct frames *frames)
{
	const struct system *system = frames_system(frames);
	int index = MAX(frames_gpu(frames), 0);
	const struct gpu_usage *usage = &beat->usage.gpus[index];
	const struct series *shown;
	struct map seen = {};

	usage_finish(&beat->usage, system, beat->span);
	beat->gpu = system->gpus[index].model ?
			    gpu_describe(&system->gpus[index]) :
			    NULL;
	map_put(&seen, 0, add_reading(beat, 0, 0, NULL));
	shown = read_frames(beat, gauges, &seen);
	vec_for_each(user, &usage->users) {
		if (!map_put(&seen, (*user)->pid, beat))
			add_reading(beat, (*user)->pid, READING_NO_TRACK,
				    (*user)->name);
	}
	map_for_each(slot, &beat->memory) {
		if (!map_put(&seen, slot->key, beat))
			add_reading(beat, slot->key, READING_NO_TRACK,
				    frames_process_name(frames, slot->key));
	}
	map_free(&seen, NULL);

	if (shown)
		read_series(beat->readings.items, gauges, shown);
	set(beat->readings.items, GAUGE_CLOCK, mean_mhz(usage), false);
	read_counts(beat->readings.items, beat, gauges, shown);
	read_usage(beat, usage,
		   !beat->is_lossy && frames_see_work(frames, index));
	qsort(beat->readings.items + 1, beat->readings.count - 1,
	      sizeof(struct reading), busiest_first);
	let_go(beat);
}

/* That of @track if there is one, or else any of that process; or NULL. */
const struct reading *beat_reading(const struct beat *beat, uint32_t pid,
				   unsigned int track)
{
	const struct reading *found = NULL;

	vec_for_each(reading, &beat->readings) {
		if (reading->pid == pid && (!found || reading->track == track))
			found = reading;
	}
	return found;
}

void beat_free(struct beat *beat)
{
	let_go(beat);
	vec_for_each(reading, &beat->readings)
		free(reading->name);
	vec_for_each(frame, &beat->late)
		frame_put(*frame);
	free(beat->readings.items);
	free(beat->late.items);
	free(beat->gpu);
	free(beat);
}
