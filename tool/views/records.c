// SPDX-License-Identifier: GPL-2.0
/* The fields of each type of record. docs/format.md lists them. */
#include <stdlib.h>

#include "base/error.h"
#include "model/column.h"
#include "views/records.h"

#define FLAGS_MAX 64

/* The name of @value, from the strings that follow it. */
#define NAME_OF(value, ...)                                  \
	name_of(value, (const char *const[]){ __VA_ARGS__ }, \
		sizeof((const char *[]){ __VA_ARGS__ }) / sizeof(char *))

/* Sets the flags field, from a name for each bit. @buffer must outlive the line. */
#define SET_FLAGS(line, buffer, flags, ...)                                 \
	set_flags(line,                                                     \
		  cell_flag_names(buffer, FLAGS_MAX, flags,                 \
				  (const char *const[]){ __VA_ARGS__ },     \
				  sizeof((const char *[]){ __VA_ARGS__ }) / \
					  sizeof(char *)))

static const struct type {
	const char *name;
	enum field unit; /* FIELD_TS if it has none */
} types[UINT8_MAX + 1] = {
	[GPUPROF_REC_SYSTEM] = { "system", FIELD_TS },
	[GPUPROF_REC_SESSION] = { "session", FIELD_TS },
	[GPUPROF_REC_GPU] = { "gpu", FIELD_GPU },
	[GPUPROF_REC_SOURCE] = { "source", FIELD_TS },
	[GPUPROF_REC_LAYOUT] = { "layout", FIELD_GPU },
	[GPUPROF_REC_END] = { "end", FIELD_TS },
	[GPUPROF_REC_EXCERPT] = { "excerpt", FIELD_TS },
	[GPUPROF_REC_WINDOW] = { "window", FIELD_TS },
	[GPUPROF_REC_ANCHOR] = { "anchor", FIELD_TS },
	[GPUPROF_REC_PROCESS] = { "process", FIELD_TS },
	[GPUPROF_REC_DISPLAY] = { "display", FIELD_DISPLAY },
	[GPUPROF_REC_CLOCK] = { "clock", FIELD_GPU },
	[GPUPROF_REC_LIMIT] = { "limit", FIELD_GPU },
	[GPUPROF_REC_POWER] = { "power", FIELD_GPU },
	[GPUPROF_REC_MEMORY] = { "memory", FIELD_GPU },
	[GPUPROF_REC_LEVEL] = { "level", FIELD_GPU },
	[GPUPROF_REC_SUSPEND] = { "suspend", FIELD_TS },
	[GPUPROF_REC_LOST] = { "lost", FIELD_TS },
	[GPUPROF_REC_FRAME] = { "frame", FIELD_TS },
	[GPUPROF_REC_SHOWN] = { "shown", FIELD_DISPLAY },
	[GPUPROF_REC_JOB_QUEUED] = { "job_queued", FIELD_GPU },
	[GPUPROF_REC_JOB_START] = { "job_start", FIELD_GPU },
	[GPUPROF_REC_JOB_END] = { "job_end", FIELD_GPU },
	[GPUPROF_REC_KICK] = { "kick", FIELD_GPU },
	[GPUPROF_REC_BUSY] = { "busy", FIELD_GPU },
	[GPUPROF_REC_COUNTERS] = { "counters", FIELD_GPU },
	[GPUPROF_REC_MARK] = { "mark", FIELD_TS },
	[GPUPROF_REC_RESET] = { "reset", FIELD_GPU },
	[GPUPROF_REC_EXIT] = { "exit", FIELD_TS },
	[GPUPROF_REC_SNAPSHOT] = { "snapshot", FIELD_TS },
	[GPUPROF_REC_CPU] = { "cpu", FIELD_TS },
	[GPUPROF_REC_THREAD_ON] = { "thread_on", FIELD_TS },
	[GPUPROF_REC_THREAD_OFF] = { "thread_off", FIELD_TS },
	[GPUPROF_REC_RANGE] = { "range", FIELD_TS },
	[GPUPROF_REC_CALLS] = { "calls", FIELD_TS },
	[GPUPROF_REC_COST] = { "cost", FIELD_TS },
};

struct counter_name {
	const char *name;
	char raw[COUNTER_NAME_MAX];
};

static struct cell name_of(uint64_t value, const char *const *names,
			   size_t count)
{
	return cell_word(value < count ? names[value] : "other");
}

static void set_flags(struct line *line, const char *names)
{
	if (names)
		line_set(line, FIELD_FLAGS, cell_word(names));
}

static void put_descriptor(struct records_view *view,
			   const struct gpuprof_record *record)
{
	const struct gpu_model *model =
		record->type == GPUPROF_REC_GPU ?
			view->system.gpus[record->unit].model :
			NULL;
	struct props props = {};

	if (model)
		line_put_value(&view->line, "model",
			       cell_text(gpu_model_is_known(model) ?
						 model->name :
						 NULL));
	record_props(record, &props);
	line_put_props(&view->line, &props);
	props_free(&props);
}

static void set_value(struct records_view *view,
		      const struct gpuprof_value *value, char *flags)
{
	struct line *line = &view->line;

	SET_FLAGS(line, flags, value->flags, "relative", "thermal");

	switch (value->head.type) {
	case GPUPROF_REC_WINDOW:
		line_set(line, FIELD_KIND,
			 NAME_OF(value->kind, "opened", "closed"));
		line_set(line, value->kind ? FIELD_END : FIELD_BEGIN,
			 cell_count(value->value));
		break;
	case GPUPROF_REC_ANCHOR:
		line_set(line, FIELD_KIND,
			 NAME_OF(value->kind, "realtime", "monotonic"));
		line_put_value(line, "offset",
			       cell_signed((int64_t)value->value));
		break;
	case GPUPROF_REC_CLOCK:
		line_set(line, FIELD_KIND,
			 NAME_OF(value->kind, "devfreq", "clk", "driver"));
		line_set(line, FIELD_HZ, cell_nonzero(value->value));
		break;
	case GPUPROF_REC_LIMIT:
		line_set(line, FIELD_HZ, cell_nonzero(value->value));
		break;
	case GPUPROF_REC_POWER:
		line_set(line, FIELD_KIND,
			 NAME_OF(value->value, "off", "on", "unbound",
				 "unknown"));
		break;
	case GPUPROF_REC_LEVEL:
		line_set(line, FIELD_KIND,
			 NAME_OF(value->kind, "scale", "power", "bus",
				 "bus_mb_s", "pin", "top"));
		if (value->kind == GPUPROF_LEVEL_PIN ||
		    value->kind == GPUPROF_LEVEL_TOP)
			line_set(line, FIELD_HZ, cell_nonzero(value->value));
		else
			line_set(line, FIELD_COUNT, cell_count(value->value));
		if (value->kind == GPUPROF_LEVEL_SCALE)
			line_set(
				line, FIELD_HZ,
				cell_nonzero(gpu_clock_hz(
					&view->system.gpus[value->head.unit])));
		break;
	case GPUPROF_REC_CPU:
		line_set(line, FIELD_KIND,
			 NAME_OF(value->kind, "capacity", "clock", "top"));
		line_set(line, value->kind ? FIELD_HZ : FIELD_COUNT,
			 cell_count(value->value));
		line_put_value(line, "cpu", cell_count(value->head.unit));
		break;
	case GPUPROF_REC_SUSPEND:
		line_set(line, FIELD_KIND,
			 NAME_OF(value->value, "resumed", "suspending"));
		break;
	case GPUPROF_REC_SNAPSHOT:
		line_set(line, FIELD_COUNT, cell_count(value->value));
		break;
	default:
		if (value->kind != GPUPROF_POOL_ALL)
			line_set(line, FIELD_KIND,
				 name_of(value->kind, pool_names,
					 GPUPROF_POOLS));
		line_set(line, FIELD_BYTES, cell_signed((int64_t)value->value));
	}
}

static void put_display(struct line *line,
			const struct gpuprof_display *display)
{
	line_set(line, FIELD_TEXT, cell_text(display->name));
	line_put_value(line, "width", cell_count(display->width));
	line_put_value(line, "height", cell_count(display->height));
	line_put_value(line, "refresh_ns", cell_nonzero(display->refresh_ns));
}

static void set_span(struct line *line, uint64_t begin_ns, uint64_t end_ns)
{
	line_set(line, FIELD_BEGIN, cell_nonzero(begin_ns));
	line_set(line, FIELD_END, cell_nonzero(end_ns));
}

static void set_lost(struct line *line, const struct gpuprof_lost *lost)
{
	line_set(line, FIELD_KIND,
		 NAME_OF(lost->cause, "ring", "probe", "table", "marks",
			 "stream", "edge"));
	line_set(line, FIELD_COUNT, cell_nonzero(lost->count));
	set_span(line, lost->since_ns, lost->until_ns);
}

static void set_frame(struct line *line, const struct gpuprof_frame *frame,
		      char *flags)
{
	if (frame->head.unit != GPUPROF_NO_DISPLAY) {
		line_set(line, FIELD_DISPLAY, cell_count(frame->head.unit));
		line_set(line, FIELD_FLIP, cell_count(frame->flip));
	}
	line_set(line, FIELD_FRAME, cell_count(frame->number));
	line_set(line, FIELD_KIND,
		 name_of(frame->boundary, boundary_names,
			 ARRAY_SIZE(boundary_names)));
	set_span(line, frame->begin_ns, frame->end_ns);
	SET_FLAGS(line, flags, frame->flags, "chosen", "partial", "indirect",
		  "modeset", "pan", "client");
}

static void set_shown(struct line *line, const struct gpuprof_shown *shown,
		      char *flags)
{
	line_set(line, FIELD_FLIP, cell_count(shown->flip));
	line_set(line, FIELD_END, cell_count(shown->shown_ns));
	SET_FLAGS(line, flags, shown->flags, "estimate");
}

static void set_job(struct line *line, const struct gpuprof_job *job,
		    char *flags)
{
	const struct gpuprof_timed_job *times = record_job_times(job);

	line_set(line, FIELD_JOB, cell_count(job->id));
	if (job->queue != GPUPROF_NO_QUEUE)
		line_set(line, FIELD_QUEUE, cell_count(job->queue));
	if (job->flags)
		SET_FLAGS(line, flags, job->flags, "preempted", "failed",
			  "aborted", "estimate");
	if (times)
		set_span(line, times->begin_ns, times->end_ns);
	if (times && times->preempted_ns)
		line_put_value(line, "preempted_ns",
			       cell_count(times->preempted_ns));
}

static void put_thread(struct line *line, const struct gpuprof_thread *thread)
{
	const struct gpuprof_peer *peer = record_peer(&thread->head);

	if (thread->head.type == GPUPROF_REC_THREAD_OFF)
		line_set(line, FIELD_KIND,
			 name_of(thread->value, pause_names,
				 ARRAY_SIZE(pause_names)));
	else
		line_set(line, FIELD_BEGIN,
			 cell_count(thread->head.ts - thread->value));
	if (peer) {
		line_set(line, FIELD_KIND,
			 NAME_OF(peer->role, "self", "holder", "waker"));
		line_set(line, FIELD_TEXT, cell_text(peer->name));
	}
	line_put_value(line, "tid", cell_count(thread->tid));
	line_put_value(line, "cpu", cell_count(thread->head.unit));
	if (peer)
		line_put_value(line, "peer_pid", cell_count(peer->pid));
}

static const struct counter_name *counter_names(struct records_view *view,
						const struct layout *layout)
{
	struct counter_name *names = map_get(&view->names, (uintptr_t)layout);

	if (names)
		return names;

	names = xcalloc(layout->ids.list.count, sizeof(*names));
	for (size_t i = 0; i < layout->ids.list.count; i++)
		names[i].name = gpu_model_counter_name(
			layout->gpu->model, layout->ids.list.items[i],
			names[i].raw);
	map_put(&view->names, (uintptr_t)layout, names);
	return names;
}

static void put_sample(struct records_view *view,
		       const struct gpuprof_sample *sample, char *flags)
{
	const struct layout *layout = system_layout(&view->system, sample);
	uint64_t values[GPUPROF_MAX_COUNTERS];
	bool sound = layout && record_sample_values(sample, values,
						    layout->ids.list.count);
	const struct counter_name *names = sound ? counter_names(view, layout) :
						   NULL;

	line_set(&view->line, FIELD_BEGIN, cell_count(sample->begin_ns));
	SET_FLAGS(&view->line, flags,
		  sample->flags | (sound ? 0 : GPUPROF_SAMPLE_FAILED), "failed",
		  "saturated", "off", "cleared");

	/* Most counters are zero in most samples. People are spared those. */
	for (size_t i = 0; sound && i < layout->ids.list.count; i++) {
		if (values[i] || view->line.format != FORMAT_TEXT)
			line_put_value(&view->line, names[i].name,
				       cell_count(values[i]));
	}
}

static void put_list(struct line *line, const char *name,
		     const uint32_t *numbers, size_t count)
{
	size_t size;
	char *text;
	FILE *out;

	if (!count)
		return;
	out = xopen_memstream(&text, &size);
	for (size_t i = 0; i < count; i++)
		fprintf(out, "%s%u", i ? "+" : "", numbers[i]);
	fclose(out);
	line_put_value(line, name, cell_word(text));
	free(text);
}

/* By the names of their columns, and in those units. */
static void put_calls(struct line *line, const struct gpuprof_record *record)
{
	struct calls_told told;

	record_calls(record, &told);
	for (size_t i = 0; i < GPUPROF_SUMS; i++) {
		if (told.known >> i & 1 &&
		    (told.sums[i] || line->format != FORMAT_TEXT))
			line_put_value(line,
				       column_entries[COLUMN_SUM + i].name,
				       i < GPUPROF_SUM_DRAW_NS ?
					       cell_count(told.sums[i]) :
					       cell_real((double)told.sums[i] /
								 NS_PER_MS,
							 6));
	}
	put_list(line, "program_ids", told.programs, told.program_count);
	put_list(line, "pass_ns", told.pass_ns, told.pass_count);
}

static void put_cost(struct line *line, const struct gpuprof_cost *cost)
{
	line_set(line, FIELD_BEGIN, cell_count(cost->begin_ns));
	line_put_value(line, "hits", cell_count(cost->hits));
	line_put_value(line, "samples", cell_count(cost->samples));
	line_put_value(line, "sampling_ns", cell_count(cost->sampling_ns));
}

static void put_payload(struct records_view *view,
			const struct gpuprof_record *record, char *flags)
{
	struct line *line = &view->line;

	switch (record->type) {
	case GPUPROF_REC_JOB_QUEUED ... GPUPROF_REC_JOB_END:
		set_job(line, record_as(gpuprof_job, record), flags);
		break;
	case GPUPROF_REC_SYSTEM ... GPUPROF_REC_SOURCE:
	case GPUPROF_REC_END:
	case GPUPROF_REC_EXCERPT:
		put_descriptor(view, record);
		break;
	case GPUPROF_REC_LAYOUT:
		line_set(line, FIELD_COUNT,
			 cell_count(record_as(gpuprof_layout, record)->count));
		break;
	case GPUPROF_REC_WINDOW:
	case GPUPROF_REC_ANCHOR:
	case GPUPROF_REC_CLOCK ... GPUPROF_REC_CPU:
	case GPUPROF_REC_SNAPSHOT:
		set_value(view, record_as(gpuprof_value, record), flags);
		break;
	case GPUPROF_REC_PROCESS:
	case GPUPROF_REC_MARK:
		line_set(line, FIELD_TEXT, cell_text(record_text(record)));
		break;
	case GPUPROF_REC_DISPLAY:
		put_display(line, record_as(gpuprof_display, record));
		break;
	case GPUPROF_REC_LOST:
		set_lost(line, record_as(gpuprof_lost, record));
		break;
	case GPUPROF_REC_FRAME:
		set_frame(line, record_as(gpuprof_frame, record), flags);
		break;
	case GPUPROF_REC_SHOWN:
		set_shown(line, record_as(gpuprof_shown, record), flags);
		break;
	case GPUPROF_REC_THREAD_ON:
	case GPUPROF_REC_THREAD_OFF:
		put_thread(line, record_as(gpuprof_thread, record));
		break;
	case GPUPROF_REC_COST:
		put_cost(line, record_as(gpuprof_cost, record));
		break;
	case GPUPROF_REC_CALLS:
		put_calls(line, record);
		break;
	case GPUPROF_REC_RANGE:
		line_set(line, FIELD_TEXT, cell_text(record_text(record)));
		__attribute__((fallthrough));
	case GPUPROF_REC_BUSY:
		set_span(line, record_as(gpuprof_span, record)->begin_ns,
			 record_as(gpuprof_span, record)->end_ns);
		break;
	case GPUPROF_REC_COUNTERS:
		put_sample(view, record_as(gpuprof_sample, record), flags);
		break;
	default:
		break;
	}
}

/* A handler for reader_run(). */
int records_view_take(void *data, const struct gpuprof_record *record)
{
	const struct type *type = &types[record->type];
	struct records_view *view = data;
	struct line *line = &view->line;
	char flags[FLAGS_MAX];

	if (!type->name)
		return 0;
	system_update(&view->system, record);

	line_set(line, FIELD_TS, cell_count(record->ts));
	line_set(line, FIELD_TYPE, cell_word(type->name));
	if (record->pid && record->type != GPUPROF_REC_LAYOUT)
		line_set(line, FIELD_PID, cell_count(record->pid));
	if (type->unit != FIELD_TS)
		line_set(line, type->unit, cell_count(record->unit));
	put_payload(view, record, flags);
	line_end(line);
	if (view->is_watched)
		line_flush(line);
	return ferror_unlocked(line->out) ?
		       fail("cannot write the output: %m") :
		       0;
}

void records_view_free(struct records_view *view)
{
	map_free(&view->names, free);
	system_free(&view->system);
}
