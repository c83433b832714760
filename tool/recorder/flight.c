// SPDX-License-Identifier: GPL-2.0
/*
 * The flight recorder: keeps the last seconds, and saves them when something happens.
 *
 * Triggers whose captures would overlap make one incident, which has one file. It
 * is saved once things have been quiet for a moment, since the power may go, and
 * saved again if it goes on. One that outlasts a limit gives way to the next.
 *
 * A file that cannot be written is reported, and the recorder goes on.
 */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "capture/reader.h"
#include "model/frames.h"
#include "model/freeze.h"
#include "model/query.h"
#include "recorder/flight.h"
#include "recorder/history.h"
#include "recorder/shelf.h"

#define AFTER_NS (2 * NS_PER_S)
/* No trigger is learned of later than this. */
#define LAG_NS (FRAMES_GIVE_UP_NS + AFTER_NS)
/* Several times what a busy screen makes. */
#define BYTES_PER_S ((size_t)1 << 20)
#define BYTES_MAX ((size_t)256 << 20)

struct event {
	struct label label;
	uint64_t begin_ns;
	uint64_t end_ns;
	uint32_t pid; /* with a frame */
	uint32_t frame;
};

/**
 * struct incident - events that share a capture
 * @count: of them; 0 before the first
 * @worst: the gravest, which names it
 * @begin_ns: of the first
 * @end_ns: of the last
 * @due_ns: when it is to be saved; 0 if it has been
 * @urgent_ns: and at the latest, for what is graver than a frame; or 0
 * @number: its file's, or 0
 * @path: that file
 */
struct incident {
	unsigned int count;
	struct event worst;
	uint64_t begin_ns;
	uint64_t end_ns;
	uint64_t due_ns;
	uint64_t urgent_ns;
	unsigned int number;
	char *path;
};

struct flight {
	struct sink sink;
	struct shelf shelf;
	uint64_t before_ns;
	const char *trigger;
	struct query *query;
	struct history history;
	struct tally tally;
	struct reader *reader;
	struct frames *frames;
	struct freeze freeze;
	struct incident incident;
	uint32_t snapshot; /* the last that was asked for */
};

/* By the wall clock as it is now, which may have been set since. */
static time_t time_of_day(uint64_t boot_ns)
{
	struct timespec boot, real;

	clock_gettime(CLOCK_BOOTTIME, &boot);
	clock_gettime(CLOCK_REALTIME, &real);
	return (time_t)(((int64_t)(real.tv_sec - boot.tv_sec) *
				 (int64_t)NS_PER_S +
			 real.tv_nsec - boot.tv_nsec + (int64_t)boot_ns) /
			(int64_t)NS_PER_S);
}

/* Returns the properties of the incident's excerpt, for the caller to free. */
static char *describe(const struct flight *flight, const struct label *label,
		      size_t *size)
{
	const struct event *worst = &flight->incident.worst;
	char time[32], *text;
	FILE *out = xopen_memstream(&text, size);

	strftime(time, sizeof(time), "%FT%T%z", localtime(&label->time));
	fprintf(out, "reason=%s%cat_ns=%" PRIu64 "%ctime=%s%cevents=%u%c",
		reason_names[label->reason], 0, worst->end_ns, 0, time, 0,
		flight->incident.count, 0);
	if (worst->frame)
		fprintf(out, "pid=%" PRIu32 "%cframe=%" PRIu32 "%c", worst->pid,
			0, worst->frame, 0);
	if (flight->trigger)
		fprintf(out, "trigger=%.200s%c", flight->trigger, 0);
	fclose(out);
	return text;
}

/* It is packed in memory first, so that nothing is written that cannot be kept. */
static int store(struct flight *flight, const struct label *label,
		 const char *path)
{
	uint64_t begin_ns = flight->incident.begin_ns;
	size_t size, props_size;
	char *bytes, *props = describe(flight, label, &props_size);
	struct output memory = { .file = xopen_memstream(&bytes, &size),
				 .name = path };
	struct writer *writer = writer_open(&memory, false);
	int err = writer_close(
		writer,
		history_write(&flight->history, writer,
			      begin_ns - MIN(begin_ns, flight->before_ns),
			      props, props_size));

	fclose(memory.file);
	err = err || shelf_make_room(&flight->shelf, label, size) ||
	      shelf_store(&flight->shelf, path, bytes, size);
	free(props);
	free(bytes);
	return -err;
}

static void save(struct flight *flight)
{
	struct incident *incident = &flight->incident;
	struct label label = incident->worst.label;
	char *path;

	label.number = incident->number ? incident->number :
					  flight->shelf.last_number + 1;
	path = shelf_path(&flight->shelf, &label);
	if (store(flight, &label, path)) {
		sink_report(&flight->sink, NULL, flight->snapshot);
		free(path);
		return;
	}

	if (incident->path && strcmp(incident->path, path) != 0)
		unlink(incident->path);
	free(incident->path);
	incident->path = path;
	incident->number = label.number;
	flight->shelf.last_number = label.number;
	sink_report(&flight->sink, path, flight->snapshot);
}

/* The last time at which an event may end, and still be part of it. */
static uint64_t incident_limit_ns(const struct flight *flight)
{
	return flight->incident.begin_ns + 2 * flight->before_ns + AFTER_NS;
}

static void fire(struct flight *flight, struct event *event)
{
	struct incident *incident = &flight->incident;

	if (!incident->count ||
	    event->begin_ns > incident->end_ns + flight->before_ns ||
	    event->end_ns > incident_limit_ns(flight)) {
		if (incident->due_ns)
			save(flight);
		free(incident->path);
		*incident = (struct incident){ .begin_ns = event->begin_ns };
	}

	event->label.time = time_of_day(event->end_ns);
	if (!incident->count++ ||
	    label_compare(&event->label, &incident->worst.label) > 0)
		incident->worst = *event;
	incident->begin_ns = MIN(incident->begin_ns, event->begin_ns);
	incident->end_ns = MAX(incident->end_ns, event->end_ns);
	incident->due_ns = incident->end_ns + AFTER_NS;
	if (!event->frame && !incident->urgent_ns)
		incident->urgent_ns = event->end_ns + AFTER_NS;
}

static void fire_at(struct flight *flight, enum reason reason,
		    uint64_t begin_ns, uint64_t end_ns)
{
	fire(flight, &(struct event){ .label.reason = reason,
				      .begin_ns = begin_ns,
				      .end_ns = end_ns });
}

static int take_frame(void *data, const struct system *system,
		      const struct frame *frame)
{
	struct flight *flight = data;
	struct frame judged = *frame;
	struct event event = {
		.label.reason = flight->trigger ? REASON_TRIGGER : REASON_LATE,
		.end_ns = frame_done_ns(frame),
		.pid = frame->boundary.head.pid,
		.frame = frame->boundary.number,
	};

	if ((system->names_process &&
	     !(frame->boundary.flags & GPUPROF_FRAME_CHOSEN)) ||
	    frame->notes & NOTE_SUSPENDED)
		return 0;
	/* The time for which a screen stood still is no frame's. */
	if (frame->follows_idle)
		judged.boundary.begin_ns = 0;
	if (!query_matches(flight->query, &judged))
		return 0;

	event.begin_ns = judged.boundary.begin_ns ? judged.boundary.begin_ns :
						    frame->boundary.end_ns;
	if (!frame->follows_idle && frame->delay_ns > 0)
		event.label.ms = (unsigned int)fmin(
			round((frame->verdict == VERDICT_LATE ?
				       frame_taken_ns(frame) :
				       frame->delay_ns) /
			      NS_PER_MS),
			UINT32_MAX);
	fire(flight, &event);
	return 0;
}

static int take_record(void *data, const struct gpuprof_record *record)
{
	struct flight *flight = data;

	if (frames_take(flight->frames, record))
		return -1;
	freeze_take(&flight->freeze, frames_system(flight->frames), record);

	if (record->type == GPUPROF_REC_RESET) {
		fire_at(flight, REASON_RESET, record->ts, record->ts);
	} else if (record->type == GPUPROF_REC_SNAPSHOT) {
		fire_at(flight, REASON_SNAPSHOT, record->ts, record->ts);
		flight->snapshot = record_as(gpuprof_value, record)->value;
	}
	return 0;
}

static void save_if_due(struct flight *flight, uint64_t now)
{
	struct incident *incident = &flight->incident;

	if (!incident->due_ns ||
	    now < (incident->urgent_ns ? incident->urgent_ns :
					 incident->due_ns))
		return;

	save(flight);
	incident->urgent_ns = 0;
	if (now >= incident->due_ns)
		incident->due_ns = 0;
}

static void forget_the_past(struct flight *flight, uint64_t now)
{
	uint64_t since_ns = now - MIN(now, LAG_NS);
	size_t most_bytes =
		(3 * flight->before_ns + 2 * LAG_NS) / NS_PER_S * BYTES_PER_S;

	if (flight->incident.count &&
	    (flight->incident.due_ns || since_ns < incident_limit_ns(flight)))
		since_ns = MIN(since_ns, flight->incident.begin_ns);
	history_trim(&flight->history,
		     since_ns - MIN(since_ns, flight->before_ns),
		     MIN(most_bytes, BYTES_MAX));
}

static int flight_put(struct sink *sink, const struct gpuprof_chunk *chunk)
{
	struct flight *flight = (struct flight *)sink;
	uint64_t now = chunk->watermark_ns, frozen_ns;

	history_add(&flight->history, chunk);
	if (reader_take(flight->reader, chunk) ||
	    frames_advance(flight->frames, now))
		return -1;

	frozen_ns = now == UINT64_MAX ? 0 : freeze_find(&flight->freeze, now);
	if (frozen_ns)
		fire_at(flight, REASON_FREEZE, frozen_ns, now);
	if (now != UINT64_MAX || chunk_is_last(chunk))
		save_if_due(flight, now);
	if (chunk->ring == GPUPROF_RING_HEAD && now != UINT64_MAX)
		forget_the_past(flight, now);
	return 0;
}

static int flight_close(struct sink *sink, int err)
{
	struct flight *flight = (struct flight *)sink;

	reader_free(flight->reader);
	frames_free(flight->frames);
	freeze_free(&flight->freeze);
	query_free(flight->query);
	history_free(&flight->history);
	shelf_close(&flight->shelf);
	free(flight->incident.path);
	free(flight);
	return err;
}

struct sink *sink_for_flight(const char *path, uint64_t before_ns,
			     const char *trigger, uint64_t cap_bytes)
{
	struct query *query = query_new(trigger ? trigger : "late");
	struct flight *flight;
	struct shelf shelf;

	if (!query)
		error_set("--trigger: %s", error_text());
	if (!query || shelf_open(&shelf, path, cap_bytes, false)) {
		query_free(query);
		return NULL;
	}

	flight = xcalloc(1, sizeof(*flight));
	*flight = (struct flight){
		.sink = { .name = shelf.pattern,
			  .put = flight_put,
			  .close = flight_close },
		.shelf = shelf,
		.before_ns = before_ns,
		.trigger = trigger,
		.query = query,
		.reader = reader_new(&flight->tally, take_record, flight),
		.frames = frames_new(&(struct frames_options){
			.handler = take_frame, .data = flight, .gpu = -1 }),
	};
	return &flight->sink;
}
