// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "model/run.h"

static int take_frame(void *data, const struct system *system,
		      const struct frame *frame)
{
	struct run *run = data;
	uint64_t key = selection_series(&run->selection, frame);
	struct series *series = map_get(&run->by_key, key);

	if (!series) {
		series = series_new(run->plan);
		map_put(&run->by_key, key, series);
		vec_push(&run->series, series);
	}
	series_add(series, system, frame);
	if (run->watcher)
		run->watcher->on_frame(run->watcher->data, run, series, frame);
	return 0;
}

/* From the first mark, or the window's opening, and the warm-up if that is a time. */
static struct span span_of(const struct run *run)
{
	struct span span = run->selection.span;

	if (span.begin_ns != UINT64_MAX)
		span.begin_ns = MAX(span.begin_ns, run_system(run)->opened_ns) +
				run->selection.criteria->warm_ns;
	return span;
}

static void take_stint(void *data, uint8_t gpu, const struct stint *stint)
{
	struct run *run = data;

	usage_add_stint(&run->usage, gpu, stint,
			frames_process_name(run->selection.frames, stint->pid),
			span_of(run));
	if (run->watcher)
		run->watcher->on_stint(run->watcher->data, run, gpu, stint);
}

static void take_first_frame(struct run *run, const struct gpuprof_frame *frame)
{
	const char *name =
		frames_process_name(run->selection.frames, frame->head.pid);

	run->first_frame_ns = frame->end_ns;
	run->first_process = name ? xstrdup(name) : NULL;
}

static void take_cost(struct cost *sums, const struct gpuprof_cost *cost)
{
	sums->ns += span_ns((struct span){ cost->begin_ns, cost->head.ts });
	sums->hits += (double)cost->hits;
	sums->samples += (double)cost->samples;
	sums->sampling_ns += (double)cost->sampling_ns;
}

static int take_record(void *data, const struct gpuprof_record *record)
{
	const struct gpuprof_frame *frame = record_as(gpuprof_frame, record);
	struct run *run = data;

	if (run->watcher)
		run->watcher->on_record(run->watcher->data, run, record);
	if (record->type >= GPUPROF_REC_STATE_FIRST)
		usage_advance(&run->usage, run_system(run), record,
			      span_of(run));
	if (record->type == GPUPROF_REC_SOURCE)
		record_props(record, &run->sources[record->unit]);
	else if (record->type == GPUPROF_REC_COST)
		take_cost(&run->cost, record_as(gpuprof_cost, record));
	else if (record->type == GPUPROF_REC_JOB_QUEUED && !run->first_job_ns)
		run->first_job_ns = record->ts;
	else if (record->type == GPUPROF_REC_FRAME && !run->first_frame_ns &&
		 frame->number == 1 && frame->end_ns)
		take_first_frame(run, frame);
	return 0;
}

struct run *run_new(const char *name, const struct plan *plan,
		    const struct criteria *criteria)
{
	struct run *run = xcalloc(1, sizeof(*run));

	run->name = xstrdup(name);
	run->plan = plan;
	run->selection = (struct selection){ criteria, take_frame, take_stint,
					     take_record, .data = run };
	return run;
}

static int longest_first(const void *a, const void *b)
{
	const struct series *x = *(struct series *const *)a,
			    *y = *(struct series *const *)b;

	if (x->count != y->count)
		return x->count > y->count ? -1 : 1;
	return (x->first.end_ns > y->first.end_ns) -
	       (x->first.end_ns < y->first.end_ns);
}

int run_read(struct run *run, struct chunks *chunks, struct tally *tally)
{
	if (selection_read(&run->selection, chunks, tally))
		return -1;

	run->tally = *tally;
	usage_finish(&run->usage, run_system(run), span_of(run));
	if (run->series.count)
		qsort(run->series.items, run->series.count,
		      sizeof(struct series *), longest_first);
	return 0;
}

void run_free(struct run *run)
{
	if (!run)
		return;
	for (size_t i = 0; i < ARRAY_SIZE(run->sources); i++)
		props_free(&run->sources[i]);
	usage_free(&run->usage);
	map_free(&run->by_key, series_free);
	selection_free(&run->selection);
	free(run->series.items);
	free(run->first_process);
	free(run->name);
	free(run);
}
