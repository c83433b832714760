// SPDX-License-Identifier: GPL-2.0
/*
 * A Perfetto trace: processes, with their frames and threads; marks and losses.
 *
 * Times are CLOCK_BOOTTIME, as Perfetto's own are, and no id is one that it would
 * choose. So the file can be joined to a system trace with cat.
 */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "model/figure.h"
#include "views/frame_table.h"
#include "views/perfetto.h"
#include "views/perfetto/trace.h"
#include "views/text.h"

#define SEQUENCE GPUPROF_STREAM_MAGIC
#define STATE_CLEARED 1
#define RANGE_LANES 64
#define ID_BASE (0x67ULL << 56)

enum {
	SLICE_BEGIN = 1,
	SLICE_END,
	INSTANT
};

#define ANNOTATIONS_MAX COLUMN_METRIC

struct annotations {
	Pf__TrackEvent__Annotation items[ANNOTATIONS_MAX];
	Pf__TrackEvent__Annotation *pointers[ANNOTATIONS_MAX];
	size_t count;
};

/* With an @ns of 0, it has no time. */
void trace_put(struct trace *trace, uint64_t ns, Pf__Packet packet)
{
	Pf__Packet *packets[] = { &packet };
	const Pf__Trace whole =
		MESSAGE(trace, .n_packet = 1, .packet = packets);

	packet.sequence = SEQUENCE;
	packet.has_timestamp = !!ns;
	packet.timestamp = ns;
	vec_reserve(&trace->bytes, pf__trace__get_packed_size(&whole));
	fwrite_unlocked(trace->bytes.items, 1,
			pf__trace__pack(&whole, trace->bytes.items),
			trace->out);
}

/* Sets its @id, and says whether it has yet to be declared. @key has up to 48 bits. */
bool trace_is_new(struct trace *trace, enum kind kind, uint64_t key,
		  uint64_t *id)
{
	*id = ID_BASE | (uint64_t)kind << 48 | key;
	return !map_put(&trace->declared, *id, trace);
}

static uint64_t process_track(struct trace *trace, uint32_t pid)
{
	Pf__Track__Process process = MESSAGE(track__process, .pid = pid);
	Pf__Track track = MESSAGE(track, .process = &process);

	if (trace_is_new(trace, KIND_PROCESS, pid, &track.uuid))
		TRACE_PUT(trace, 0, .track = &track);
	return track.uuid;
}

/* The one of a process's tracks, or with no @pid of the system's, that has this @number. */
static uint64_t track_of(struct trace *trace, enum kind kind, uint32_t pid,
			 uint32_t number)
{
	Pf__Track track = MESSAGE(track, .has_parent = !!pid);

	if (!trace_is_new(trace, kind,
			  kind == KIND_THREAD ? number :
						(uint64_t)pid << 8 | number,
			  &track.uuid))
		return track.uuid;

	if (kind == KIND_THREAD)
		track.name = xasprintf("Thread %" PRIu32, number);
	else if (kind == KIND_FRAMES && number < GPUPROF_MAX_DISPLAYS)
		track.name = xasprintf("Frames on display %" PRIu32, number);
	else if (kind == KIND_RANGES)
		track.name = xstrdup("Ranges");
	else
		track.name =
			xstrdup(kind == KIND_FRAMES ? "Frames" : "gpuprof");
	track.parent = pid ? process_track(trace, pid) : 0;
	TRACE_PUT(trace, 0, .track = &track);
	free(track.name);
	return track.uuid;
}

static void put_event(struct trace *trace, uint64_t ns, uint64_t track,
		      uint32_t type, const char *name,
		      struct annotations *annotations)
{
	Pf__TrackEvent event = MESSAGE(track_event, .type = type,
				       .track = track,
				       .name = name ? text_clean(name) : NULL);

	if (annotations) {
		event.annotations = annotations->pointers;
		event.n_annotations = annotations->count;
	}
	TRACE_PUT(trace, ns, .track_event = &event);
	free(event.name);
}

static void annotate(struct annotations *annotations, const struct frame *frame,
		     enum column_id id)
{
	char notes[FRAME_NOTES_MAX];
	const char *text = id == COLUMN_NOTES ?
				   frame_notes(frame->notes, notes) :
				   column_text(id, frame);
	Pf__TrackEvent__Annotation *item =
		&annotations->items[annotations->count];

	*item = (Pf__TrackEvent__Annotation)MESSAGE(
		track_event__annotation,
		.name = (char *)column_entries[id].name,
		.text = text ? text_clean(text) : NULL,
		.real = column_value(id, frame));
	item->has_real = !column_is_text(id) && !isnan(item->real);
	if (item->has_real || item->text)
		annotations->pointers[annotations->count++] = item;
}

/* A late one is named after its cause, which gives it a colour of its own. */
static int put_frame(void *data, const struct system *system,
		     const struct frame *frame)
{
	static const enum column_id ids[] = {
		COLUMN_FRAME,
		COLUMN_LATE,
		COLUMN_CAUSE,
		COLUMN_DETAIL,
		COLUMN_CULPRIT,
		COLUMN_EVIDENCE,
		COLUMN_ADVICE,
		COLUMN_NOTES,
		COLUMN_PRESENT_TIME,
		COLUMN_CPU_TIME,
		COLUMN_GPU_TIME,
		COLUMN_JOBS,
		COLUMN_SUM + GPUPROF_SUM_DRAWS,
	};
	const struct gpuprof_frame *boundary = &frame->boundary;
	uint64_t track = track_of(data, KIND_FRAMES, boundary->head.pid,
				  frame_track(frame));
	struct annotations annotations;
	char name[32] = "frame";

	annotations.count = 0;
	for (size_t i = 0; i < ARRAY_SIZE(ids); i++)
		annotate(&annotations, frame, ids[i]);
	if (frame->verdict == VERDICT_LATE)
		snprintf(name, sizeof(name), "late: %s",
			 cause_names[frame->finding.cause]);

	put_event(data,
		  boundary->begin_ns ? boundary->begin_ns : boundary->end_ns,
		  track, SLICE_BEGIN, name, &annotations);
	put_event(data, boundary->end_ns, track, SLICE_END, NULL, NULL);
	for (size_t i = 0; i < annotations.count; i++)
		free(annotations.items[i].text);
	return 0;
}

static void put_thread(struct trace *trace, const struct gpuprof_thread *record)
{
	uint64_t track =
		track_of(trace, KIND_THREAD, record->head.pid, record->tid);

	if (map_take(&trace->running, record->tid))
		put_event(trace, record->head.ts, track, SLICE_END, NULL, NULL);
	if (record->head.type == GPUPROF_REC_THREAD_ON) {
		map_put(&trace->running, record->tid, trace);
		put_event(trace, record->head.ts, track, SLICE_BEGIN, "running",
			  NULL);
	}
}

/* The slices of a track must nest, so those that overlap take turns on several. */
static void put_range(struct trace *trace, const struct gpuprof_range *range)
{
	const struct gpuprof_span *span = &range->span;
	uint64_t *ends = map_get(&trace->range_ends, span->head.pid);
	uint32_t lane = 0;
	uint64_t track;

	if (!ends) {
		ends = xcalloc(RANGE_LANES, sizeof(*ends));
		map_put(&trace->range_ends, span->head.pid, ends);
	}
	while (lane < RANGE_LANES - 1 && ends[lane] > span->begin_ns)
		lane++;
	ends[lane] = span->end_ns;
	track = track_of(trace, KIND_RANGES, span->head.pid, lane);
	put_event(trace, span->begin_ns, track, SLICE_BEGIN, range->name, NULL);
	put_event(trace, span->end_ns, track, SLICE_END, NULL, NULL);
}

static void put_name(struct trace *trace, const struct gpuprof_record *record)
{
	Pf__ProcessTree__Process process =
		MESSAGE(process_tree__process, .pid = record->pid,
			.cmdline = text_clean(record_text(record)));
	Pf__ProcessTree tree = MESSAGE(process_tree, .process = &process);

	TRACE_PUT(trace, record->ts, .process_tree = &tree);
	free(process.cmdline);
}

static void put_note(struct trace *trace, const struct gpuprof_record *record,
		     const char *text)
{
	put_event(trace, record->ts, track_of(trace, KIND_NOTES, 0, 0), INSTANT,
		  text, NULL);
}

static int take_record(void *data, const struct gpuprof_record *record)
{
	struct trace *trace = data;

	if (record_changes_gpu(record))
		trace_put_clock(trace, record_as(gpuprof_value, record));
	switch (record->type) {
	case GPUPROF_REC_PROCESS:
		put_name(trace, record);
		break;
	case GPUPROF_REC_THREAD_ON:
	case GPUPROF_REC_THREAD_OFF:
		put_thread(trace, record_as(gpuprof_thread, record));
		break;
	case GPUPROF_REC_COUNTERS:
		trace_put_sample(trace, record_as(gpuprof_sample, record));
		break;
	case GPUPROF_REC_MEMORY:
		trace_put_memory(trace, record_as(gpuprof_value, record));
		break;
	case GPUPROF_REC_MARK:
		put_note(trace, record, record_text(record));
		break;
	case GPUPROF_REC_RANGE:
		put_range(trace, record_as(gpuprof_range, record));
		break;
	case GPUPROF_REC_RESET:
		put_note(trace, record, "GPU reset");
		break;
	case GPUPROF_REC_LOST:
		if (record_as(gpuprof_lost, record)->cause != GPUPROF_LOSS_EDGE)
			put_note(trace, record, "records lost");
		break;
	default:
		break;
	}
	return ferror_unlocked(trace->out) ?
		       fail("cannot write the output: %m") :
		       0;
}

int perfetto_export(FILE *out, struct chunks *chunks, struct tally *tally)
{
	const struct criteria all = { .all = true,
				      .display = SELECTION_ANY,
				      .gpu = SELECTION_ANY };
	struct trace trace = { .out = out,
			       .selection = { &all, put_frame, trace_put_stint,
					      take_record, .data = &trace } };
	int err;

	TRACE_PUT(&trace, 0, .has_sequence_flags = true,
		  .sequence_flags = STATE_CLEARED);
	err = selection_read(&trace.selection, chunks, tally);

	trace_free_counters(&trace);
	selection_free(&trace.selection);
	map_free(&trace.declared, NULL);
	map_free(&trace.running, NULL);
	map_free(&trace.range_ends, free);
	free(trace.bytes.items);
	return err;
}
