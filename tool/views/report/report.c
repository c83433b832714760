// SPDX-License-Identifier: GPL-2.0
/* Watches a run, and stores what the page is to show of it. */
#include <stdlib.h>

#include "model/fixes.h"
#include "model/sample.h"
#include "model/slowest.h"
#include "views/inspection.h"
#include "views/report.h"
#include "views/report/events.h"
#include "views/report/facts.h"
#include "views/report/sheet.h"
#include "views/summary.h"

#define SLOWEST 10
#define FIXES 3
#define INSPECTION_RUN 2
/* On each side of a late frame, and of one of the slowest. */
#define FOCUS_NS (100 * NS_PER_MS)

/* What is kept of a series. Its @number is its place as they appeared. */
struct digest {
	unsigned int number;
	struct slowest slowest;
	struct fixes fixes;
	struct map likes; /* a frame of each pid */
};

struct report {
	struct watcher watcher;
	struct store store;
	struct sheet sheet;
	struct events events;
	struct facts facts;
	struct sample sample;
	struct map digests;
};

static struct digest *digest_of(struct report *report,
				const struct series *series)
{
	struct digest *digest = map_get(&report->digests, (uintptr_t)series);

	if (!digest) {
		digest = xmemdup(&(struct digest){ report->digests.count,
						   .slowest.most = SLOWEST },
				 sizeof(*digest));
		map_put(&report->digests, (uintptr_t)series, digest);
	}
	return digest;
}

static void take_frame(void *data, const struct run *run,
		       const struct series *series, const struct frame *frame)
{
	struct report *report = data;
	struct digest *digest = digest_of(report, series);
	const struct span life = frame_life(frame);

	if (slowest_offer(&digest->slowest, frame) ||
	    frame->verdict == VERDICT_LATE)
		spans_add(&report->store.focus,
			  (struct span){ life.begin_ns -
						 MIN(life.begin_ns, FOCUS_NS),
					 life.end_ns + FOCUS_NS });
	if (!map_get(&digest->likes, frame->boundary.head.pid))
		map_put(&digest->likes, frame->boundary.head.pid,
			frame_get(frame));
	fixes_offer(&digest->fixes, frame);
	sample_offer(&report->sample, frame);
	sheet_add(&report->sheet, &report->store, frame, digest->number);
	events_take_frame(&report->events, &report->store,
			  run->selection.frames, frame, digest->number);
}

static void take_stint(void *data, const struct run *run, uint8_t gpu,
		       const struct stint *stint)
{
	events_take_stint(&((struct report *)data)->events,
			  run->selection.frames, gpu, stint);
}

static void take_record(void *data, const struct run *run,
			const struct gpuprof_record *record)
{
	struct report *report = data;

	if (record->type >= GPUPROF_REC_STATE_FIRST)
		events_take_record(&report->events, run->selection.frames,
				   record);
	facts_take(&report->facts, run->selection.frames, record);
}

struct report *report_new(FILE *out, unsigned int run)
{
	struct report *report = xcalloc(1, sizeof(*report));

	report->watcher =
		(struct watcher){ take_frame, take_stint, take_record, report };
	store_open(&report->store, out, run);
	return report;
}

const struct watcher *report_watcher(const struct report *report)
{
	return &report->watcher;
}

static void put_medians(struct report *report, const struct digest *digest,
			const struct frame *like)
{
	struct store *store = &report->store;

	STORE_BEGIN_TABLE(store, "name", "median", "estimate");
	vec_for_each(column, &report->sheet.columns) {
		const struct figure *figure = &column->figure;

		if (column->has_value && figure->id >= COLUMN_FRAME_TIME)
			STORE_PUT_ROW(
				store, cell_text(figure->name),
				cell_real(sample_median(&report->sample, figure,
							like),
					  figure_decimals(figure)),
				cell_bool(!sample_is_whole(&report->sample)));
	}
	store_end(store, TIER_KEPT, "series/%u/medians/%u", digest->number,
		  like->boundary.head.pid);
}

static void put_digest(struct report *report, const struct series *series,
		       const struct overview *overview)
{
	struct digest *digest = digest_of(report, series);
	struct store *store = &report->store;
	size_t counts[CAUSES];

	overview_causes(overview, series, counts);
	STORE_BEGIN_TABLE(store, "cause", "frames");
	for (enum cause cause = 0; cause < CAUSES; cause++)
		STORE_PUT_ROW(store, cell_word(cause_names[cause]),
			      cell_count(counts[cause]));
	store_end(store, TIER_KEPT, "series/%u/causes", digest->number);

	slowest_sort(&digest->slowest);
	STORE_BEGIN_TABLE(store, "ts");
	vec_for_each(frame, &digest->slowest.frames)
		STORE_PUT_ROW(store, cell_count((*frame)->boundary.end_ns));
	store_end(store, TIER_KEPT, "series/%u/slowest", digest->number);

	fixes_sort(&digest->fixes);
	STORE_BEGIN_TABLE(store, "ts", "frames", "overrun");
	for (size_t i = 0; i < MIN(digest->fixes.list.count, FIXES); i++) {
		const struct fix *fix = &digest->fixes.list.items[i];

		STORE_PUT_ROW(store, cell_count(fix->worst->boundary.end_ns),
			      cell_count(fix->frames),
			      cell_real(fix->overrun_ns / NS_PER_MS, 1));
	}
	store_end(store, TIER_KEPT, "series/%u/fixes", digest->number);

	map_for_each(slot, &digest->likes)
		put_medians(report, digest, slot->value);
}

/* In the order that the summary has them. */
static void put_series(struct report *report, const struct run *run,
		       const struct overview *overview)
{
	struct store *store = &report->store;

	STORE_BEGIN_TABLE(store, "number", "name", "unjudged");
	vec_for_each(series, &run->series) {
		size_t size;
		char *name;
		FILE *out = xopen_memstream(&name, &size);

		summary_put_series_name(out, *series);
		fclose(out);
		STORE_PUT_ROW(store,
			      cell_count(digest_of(report, *series)->number),
			      cell_text(name),
			      cell_count(measure_missing(
				      &overview->measures[KEY_LATE_FRAMES],
				      *series)));
		free(name);
	}
	store_end(store, TIER_KEPT, "series");
}

void report_finish(struct report *report, const struct run *run,
		   const struct overview *overview)
{
	struct store *store = &report->store;

	sheet_finish(&report->sheet, store);
	events_finish(&report->events, store);
	facts_finish(&report->facts, store, run);
	put_series(report, run, overview);
	vec_for_each(series, &run->series)
		put_digest(report, *series, overview);

	summary_put_rows(store_begin(store), FORMAT_JSON, overview, run);
	store_end(store, TIER_KEPT, "summary");
}

/* For the run that came after. */
void report_compare(struct report *report, const struct rows *rows,
		    const struct trial *trial, const char *warning)
{
	struct store *store = &report->store;

	comparison_put(store_begin(store), FORMAT_JSON, rows, trial);
	store_end(store, TIER_KEPT, "comparison");
	STORE_BEGIN_TABLE(store, "text");
	if (warning)
		STORE_PUT_ROW(store, cell_text(warning));
	store_end(store, TIER_KEPT, "warnings");
}

/* It stands beside the runs, as one more. */
void report_put_inspection(FILE *out, const struct inspection *inspection)
{
	struct store store;

	store_open(&store, out, INSPECTION_RUN);
	inspection_put_all(store_begin(&store), inspection);
	store_end(&store, TIER_KEPT, "inspection");
	store_close(&store);
}

static void put_like(void *frame)
{
	frame_put(frame);
}

static void digest_free(void *data)
{
	struct digest *digest = data;

	slowest_free(&digest->slowest);
	fixes_free(&digest->fixes);
	map_free(&digest->likes, put_like);
	free(digest);
}

void report_close(struct report *report)
{
	if (!report)
		return;
	store_close(&report->store);
	sheet_free(&report->sheet);
	events_free(&report->events);
	facts_free(&report->facts);
	sample_free(&report->sample);
	map_free(&report->digests, digest_free);
	free(report);
}
