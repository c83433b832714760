// SPDX-License-Identifier: GPL-2.0
/*
 * Events are stored in blocks, each in two pieces: those in focus, and the rest. One
 * is an array: its kind, its beginning and length in us, its owner's number or null,
 * and then three values that depend on its kind:
 *
 *   frame   series  number  cause
 *   flip    series  number  "estimate"
 *   thread  CPU     tid     state
 *   range   null    null    name
 *   job     GPU     queue   flags
 *   clock   GPU     kHz     "off"
 */
#include <stdlib.h>
#include <string.h>

#include "model/column.h"
#include "views/report/events.h"
#include "views/stint.h"

#define BLOCK_EVENTS 16384
#define NONE UINT32_MAX
#define NS_PER_US 1000

enum kind {
	KIND_FRAME,
	KIND_FLIP,
	KIND_THREAD,
	KIND_JOB,
	KIND_CLOCK,
	KIND_RANGE
};

/* Any number may be NONE. A job has @flags in place of a @word. */
struct event {
	uint64_t end_ns;
	uint64_t begin_ns;
	enum kind kind;
	uint32_t owner;
	uint32_t unit;
	uint32_t number;
	const char *word;
	uint16_t flags;
};

struct owner {
	uint32_t index;
	uint32_t pid;
	char *name; /* or NULL */
	uint64_t threads_ns; /* until when its threads have events */
};

/* A process with a new name is a new owner. */
static struct owner *owner_of(struct events *events, uint32_t pid,
			      const char *name)
{
	struct owner *last = map_get(&events->by_pid, pid), *owner = last;

	if (!last || (name && last->name && strcmp(name, last->name) != 0)) {
		owner = xmemdup(&(struct owner){ events->owners.count, pid,
						 NULL,
						 last ? last->threads_ns : 0 },
				sizeof(*owner));
		map_put(&events->by_pid, pid, owner);
		vec_push(&events->owners, owner);
	}
	if (name && !owner->name)
		owner->name = xstrdup(name);
	return owner;
}

static void add_clock(struct events *events, const struct frames *frames,
		      uint8_t index)
{
	const struct gpu *gpu = &frames_system(frames)->gpus[index];
	const struct event event = { events->now_ns,
				     events->clock_ns[index],
				     KIND_CLOCK,
				     NONE,
				     index,
				     gpu_clock_hz(gpu) ?
					     gpu_clock_hz(gpu) / 1000 :
					     NONE,
				     .word = gpu->is_off ? "off" : NULL };

	if (event.begin_ns && event.end_ns > event.begin_ns &&
	    (gpu->is_off || gpu_clock_hz(gpu)))
		track_push(&events->recent, event);
	events->clock_ns[index] = events->now_ns;
}

static void add_range(struct events *events, const struct frames *frames,
		      const struct gpuprof_range *range)
{
	uint32_t pid = range->span.head.pid;
	const struct event event = {
		range->span.end_ns,
		range->span.begin_ns,
		KIND_RANGE,
		owner_of(events, pid, frames_process_name(frames, pid))->index,
		NONE,
		NONE,
		.word = texts_keep(&events->names, range->name)
	};

	track_push(&events->recent, event);
}

/* Call it with each record but descriptors, before the @frames have taken that. */
void events_take_record(struct events *events, const struct frames *frames,
			const struct gpuprof_record *record)
{
	events->now_ns = MAX(events->now_ns, record->ts);
	if (record_changes_gpu(record))
		add_clock(events, frames, record->unit);
	else if (record->type == GPUPROF_REC_RANGE)
		add_range(events, frames, record_as(gpuprof_range, record));
}

void events_take_stint(struct events *events, const struct frames *frames,
		       uint8_t gpu, const struct stint *stint)
{
	const char *name = frames_process_name(frames, stint->pid);
	const struct event event = {
		stint->span.end_ns,
		stint->span.begin_ns,
		KIND_JOB,
		stint->pid ? owner_of(events, stint->pid, name)->index : NONE,
		gpu,
		stint->queue == GPUPROF_NO_QUEUE ? NONE : stint->queue,
		.flags = stint_all_flags(stint)
	};

	if (event.begin_ns)
		track_push(&events->recent, event);
}

static void add_thread(struct events *events, const struct owner *owner,
		       const struct thread *thread, struct span window)
{
	track_for_each(step, &thread->steps, window.begin_ns) {
		bool is_running = step->state == THREAD_RUNNING;
		struct span span = span_clip(
			(struct span){ step->ns,
				       track_until(&thread->steps, step) },
			window);

		if (step->ns >= window.end_ns)
			break;
		if (step->state != GPUPROF_PAUSE_EXITED && span_ns(span) > 0)
			vec_push(
				&events->waiting,
				((struct event){
					span.end_ns, span.begin_ns, KIND_THREAD,
					owner->index,
					is_running ? step->cpu : NONE,
					thread->tid,
					.word = is_running ?
							"running" :
							pause_names
								[step->state] }));
	}
}

static struct cell cell_number(uint32_t number)
{
	return number == NONE ? CELL_NONE : cell_count(number);
}

static void put_event(FILE *json, const struct event *event)
{
	static const char *const kinds[] = { "frame", "flip",  "thread",
					     "job",   "clock", "range" };
	char flags[STINT_FLAGS_MAX];
	const struct cell cells[] = {
		cell_word(kinds[event->kind]),
		cell_count(event->begin_ns / NS_PER_US),
		cell_count(MAX(event->end_ns, event->begin_ns) / NS_PER_US -
			   event->begin_ns / NS_PER_US),
		cell_number(event->owner),
		cell_number(event->unit),
		cell_number(event->number),
		cell_text(event->flags ? stint_flag_names(event->flags, flags) :
					 event->word),
	};

	for (size_t i = 0; i < ARRAY_SIZE(cells); i++) {
		putc_unlocked(i ? ',' : '[', json);
		cell_put(json, FORMAT_JSON, &cells[i]);
	}
	fputs("]\n", json);
}

static void put_piece(struct events *events, struct store *store, size_t count,
		      enum tier tier)
{
	FILE *json = store_begin(store);

	for (size_t i = 0; tier >= store->least && i < count; i++) {
		const struct event *event = &events->waiting.items[i];

		if (store_is_in_focus(store, (struct span){ event->begin_ns,
							    event->end_ns }) ==
		    (tier == TIER_KEPT))
			put_event(json, event);
	}
	store_end(store, tier, "events/%zu/%s", events->blocks.count,
		  tier == TIER_KEPT ? "focus" : "rest");
}

static void put_block(struct events *events, struct store *store)
{
	size_t count = MIN(events->waiting.count, BLOCK_EVENTS);
	struct span span = { UINT64_MAX, 0 };

	put_piece(events, store, count, TIER_KEPT);
	put_piece(events, store, count, TIER_TIMELINE);
	for (size_t i = 0; i < count; i++) {
		span.begin_ns =
			MIN(span.begin_ns, events->waiting.items[i].begin_ns);
		span.end_ns = MAX(span.end_ns, events->waiting.items[i].end_ns);
	}
	vec_push(&events->blocks, span);
	vec_drop_front(&events->waiting, count);
}

/* A block waits while a frame that is yet to come may bring it into focus. */
static bool has_ripe_block(const struct events *events, uint64_t now)
{
	return events->waiting.count > TRACK_MOST ||
	       (events->waiting.count >= BLOCK_EVENTS &&
		events->waiting.items[BLOCK_EVENTS - 1].end_ns + TRACK_KEEP_NS <
			now);
}

void events_take_frame(struct events *events, struct store *store,
		       const struct frames *frames, const struct frame *frame,
		       unsigned int series)
{
	const struct gpuprof_frame *boundary = &frame->boundary;
	struct owner *owner =
		owner_of(events, boundary->head.pid, frame->process);
	const struct span life = frame_life(frame);
	struct event event = { boundary->end_ns,
			       life.begin_ns,
			       KIND_FRAME,
			       owner->index,
			       series,
			       boundary->number,
			       .word = column_text(COLUMN_CAUSE, frame) };

	if (boundary->begin_ns && !frame->follows_idle)
		event.begin_ns = boundary->begin_ns;
	vec_push(&events->waiting, event);
	event.kind = KIND_FLIP;
	event.begin_ns = boundary->end_ns;
	event.end_ns = frame->shown_ns;
	event.word = frame->shown_is_estimate ? "estimate" : NULL;
	if (frame->shown_ns)
		vec_push(&events->waiting, event);

	vec_for_each(thread, &frames_threads(frames, owner->pid)->list)
		add_thread(events, owner, thread,
			   (struct span){ owner->threads_ns, life.end_ns });
	owner->threads_ns = MAX(owner->threads_ns, life.end_ns);

	for (uint8_t gpu = 0; gpu < GPUPROF_MAX_GPUS; gpu++) {
		if (events->clock_ns[gpu] &&
		    events->clock_ns[gpu] < life.end_ns)
			add_clock(events, frames, gpu);
	}
	vec_for_each(recent, &events->recent)
		vec_push(&events->waiting, *recent);
	events->recent.count = 0;

	while (has_ripe_block(events, boundary->end_ns))
		put_block(events, store);
}

void events_finish(struct events *events, struct store *store)
{
	while (events->waiting.count)
		put_block(events, store);

	STORE_BEGIN_TABLE(store, "begin", "end");
	vec_for_each(span, &events->blocks)
		STORE_PUT_ROW(store, cell_count(span->begin_ns),
			      cell_count(span->end_ns));
	store_end(store, TIER_KEPT, "events");

	STORE_BEGIN_TABLE(store, "pid", "process");
	vec_for_each(owner, &events->owners)
		STORE_PUT_ROW(store, cell_count((*owner)->pid),
			      cell_text((*owner)->name));
	store_end(store, TIER_KEPT, "owners");
}

void events_free(struct events *events)
{
	vec_for_each(owner, &events->owners) {
		free((*owner)->name);
		free(*owner);
	}
	free(events->recent.items);
	free(events->waiting.items);
	free(events->blocks.items);
	free(events->owners.items);
	map_free(&events->by_pid, NULL);
	texts_free(&events->names);
}
