// SPDX-License-Identifier: GPL-2.0
/*
 * Records go to the seconds that they fall in. A second stays open until its last
 * frame has been judged and its last job has ended, so a few are open at once.
 */
#include <stdlib.h>

#include "base/error.h"
#include "capture/reader.h"
#include "model/live.h"

/* After a longer silence, such as a suspend, the seconds between are left out. */
#define SILENCE_NS (5 * NS_PER_S)

struct live {
	struct live_options options;
	struct gauges gauges;
	struct reader *reader;
	struct frames *frames;
	DECLARE_VEC(struct beat *, open);
	struct spans losses;
	struct map memory; /* as in a beat */
	uint64_t now_ns;
};

static void note_memory(const struct live *live, struct beat *beat)
{
	map_for_each(slot, &live->memory)
		free(map_put(&beat->memory, slot->key,
			     xmemdup(slot->value, sizeof(double))));
}

static struct beat *newest(const struct live *live)
{
	return live->open.count ? live->open.items[live->open.count - 1] : NULL;
}

static void open_until(struct live *live, uint64_t now)
{
	live->now_ns = MAX(live->now_ns, MIN(now, UINT64_MAX - 2 * SILENCE_NS));
	while (!newest(live) || newest(live)->span.end_ns <= live->now_ns) {
		struct beat *last = newest(live);
		uint64_t begin_ns =
			last && live->now_ns < last->span.end_ns + SILENCE_NS ?
				last->span.end_ns :
				live->now_ns;

		if (last)
			note_memory(live, last);
		vec_push(&live->open, beat_new((struct span){
					      begin_ns, begin_ns + NS_PER_S }));
	}
}

static void give_until(struct live *live, uint64_t ns)
{
	while (live->open.count && live->open.items[0]->span.end_ns <= ns) {
		struct beat *beat = live->open.items[0];

		vec_drop_front(&live->open, 1);
		beat->is_lossy = spans_within(&live->losses, beat->span) > 0;
		spans_drop_before(&live->losses, beat->span.end_ns);
		beat_conclude(beat, &live->gauges, live->frames);
		live->options.handler(live->options.data, beat);
	}
}

/* One that comes after its second has been given goes with the next. */
static int take_frame(void *data, const struct system *system,
		      const struct frame *frame)
{
	struct live *live = data;

	vec_for_each(beat, &live->open) {
		if (frame->boundary.end_ns < (*beat)->span.end_ns ||
		    *beat == newest(live)) {
			beat_add_frame(*beat, &live->gauges, system, frame);
			break;
		}
	}
	return 0;
}

static void take_stint(void *data, uint8_t gpu, const struct stint *stint)
{
	struct live *live = data;

	vec_for_each(beat, &live->open)
		usage_add_stint(&(*beat)->usage, gpu, stint,
				frames_process_name(live->frames, stint->pid),
				(*beat)->span);
}

static void take_sample(struct live *live, const struct gpuprof_sample *sample)
{
	struct layout *layout =
		system_layout(frames_system(live->frames), sample);
	double counts[GPUPROF_MAX_COUNTERS];

	if (!layout_counts(layout, sample, counts))
		return;
	vec_for_each(beat, &live->open)
		beat_add_counts(*beat, layout, counts,
				(struct span){ sample->begin_ns,
					       sample->head.ts });
}

static void take_memory(struct live *live, const struct gpuprof_value *record)
{
	const double mib = (double)record->value / (1 << 20);

	if (record->kind != GPUPROF_POOL_ALL)
		return;
	free(map_take(&live->memory, record->head.pid));
	if (!(record->flags & GPUPROF_VALUE_RELATIVE) &&
	    (record->value || !record->head.pid))
		map_put(&live->memory, record->head.pid,
			xmemdup(&mib, sizeof(mib)));
}

static int take_record(void *data, const struct gpuprof_record *record)
{
	const struct gpuprof_lost *lost = record_as(gpuprof_lost, record);
	struct live *live = data;
	bool is_ours = record->unit == frames_gpu(live->frames);

	if (record->type >= GPUPROF_REC_STATE_FIRST && record->ts)
		open_until(live, record->ts);

	if (record_changes_gpu(record)) {
		vec_for_each(beat, &live->open)
			usage_advance(&(*beat)->usage,
				      frames_system(live->frames), record,
				      (*beat)->span);
	} else if (record->type == GPUPROF_REC_COUNTERS && is_ours) {
		take_sample(live, record_as(gpuprof_sample, record));
	} else if (record->type == GPUPROF_REC_MEMORY && is_ours) {
		take_memory(live, record_as(gpuprof_value, record));
	} else if (record->type == GPUPROF_REC_EXIT) {
		free(map_take(&live->memory, record->pid));
	} else if (record->type == GPUPROF_REC_LOST &&
		   frames_mind_loss(live->frames, lost)) {
		spans_add(&live->losses, loss_span(lost));
	}
	return frames_take(live->frames, record);
}

struct live *live_new(const struct live_options *options, struct tally *tally)
{
	struct live *live = xcalloc(1, sizeof(*live));

	live->options = *options;
	gauges_plan(&live->gauges, options->chosen);
	live->reader = reader_new(tally, take_record, live);
	live->frames = frames_new(
		&(struct frames_options){ take_frame, take_stint, live,
					  options->gpu, options->budget_ns });
	return live;
}

int live_take(struct live *live, const struct gpuprof_chunk *chunk)
{
	int gpu = live->options.gpu;
	uint64_t now;

	if (reader_take(live->reader, chunk))
		return -1;
	if (gpu >= 0 && !frames_system(live->frames)->gpus[gpu].model)
		return fail("--gpu: there is no GPU %d", gpu);

	now = reader_given_ns(live->reader);
	if (!live->open.count || now == UINT64_MAX)
		return 0;
	open_until(live, now);
	if (frames_advance(live->frames, now))
		return -1;
	give_until(live, frames_settled_ns(live->frames, now));
	return 0;
}

/* At the stream's end. The last second may be short. */
int live_finish(struct live *live)
{
	if (reader_finish(live->reader) ||
	    frames_advance(live->frames, UINT64_MAX))
		return -1;
	if (newest(live)) {
		newest(live)->span.end_ns = live->now_ns + 1;
		note_memory(live, newest(live));
	}
	give_until(live, UINT64_MAX);
	return 0;
}

void live_free(struct live *live)
{
	vec_for_each(beat, &live->open)
		beat_free(*beat);
	free(live->open.items);
	free(live->losses.list.items);
	map_free(&live->memory, free);
	reader_free(live->reader);
	frames_free(live->frames);
	plan_free(&live->gauges.plan);
	free(live);
}
