// SPDX-License-Identifier: GPL-2.0
/* Perfetto's own GPU tracks: render stages, counters, frequency and memory. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "views/perfetto/trace.h"
#include "views/stint.h"
#include "views/text.h"

/* Counters' ids are global, and other sources count from 0. */
#define FIRST_COUNTER 65536

/* Metrics that mean something for one sample, as they do for a frame. */
static const char *const rates[] = { "utilisation", "bandwidth" };

/**
 * struct counter_track - the counters of one layout, and then the rates
 * @items: one message for each
 * @pointers: to those
 * @count: of both
 * @variables: for the rates
 * @until_ns: the end of the last sample
 */
struct counter_track {
	Pf__CounterEvent__Counter *items;
	Pf__CounterEvent__Counter **pointers;
	size_t count;
	double *variables;
	uint64_t until_ns;
};

static uint64_t context_of(struct trace *trace, uint32_t pid)
{
	Pf__Interned__Context context = MESSAGE(interned__context, .pid = pid);
	Pf__Interned interned = MESSAGE(interned, .context = &context);

	if (trace_is_new(trace, KIND_CONTEXT, pid, &context.iid))
		TRACE_PUT(trace, 0, .interned = &interned);
	return context.iid;
}

/* It frees @text. */
static void put_name(struct trace *trace, uint64_t id, char *text)
{
	Pf__Interned__Name name =
		MESSAGE(interned__name, .iid = id, .name = text);
	Pf__Interned interned = MESSAGE(interned, .name = &name);

	TRACE_PUT(trace, 0, .interned = &interned);
	free(text);
}

/* A job is named after its process. */
void trace_put_stint(void *data, uint8_t gpu, const struct stint *stint)
{
	struct trace *trace = data;
	const char *process =
		frames_process_name(trace->selection.frames, stint->pid);
	char flags[STINT_FLAGS_MAX];
	Pf__StageEvent__Extra extra = MESSAGE(stage_event__extra,
					      .name = "flags", .value = flags),
			      *extras[] = { &extra };
	Pf__StageEvent event =
		MESSAGE(stage_event, .id = stint->job,
			.duration = (uint64_t)span_ns(stint->span),
			.context = context_of(trace, stint->pid),
			.submission = stint->job, .gpu = gpu, .extras = extras);

	event.n_extras = !!stint_flag_names(stint_all_flags(stint), flags);
	if (trace_is_new(trace, KIND_QUEUE, (uint64_t)gpu << 16 | stint->queue,
			 &event.queue))
		put_name(trace, event.queue,
			 stint->queue == GPUPROF_NO_QUEUE ?
				 xasprintf("GPU %u", gpu) :
				 xasprintf("GPU %u queue %u", gpu,
					   stint->queue));
	if (trace_is_new(trace, KIND_STAGE,
			 (uint64_t)!process << 32 | stint->pid, &event.stage))
		put_name(trace, event.stage,
			 text_clean(process ? process : "job"));
	TRACE_PUT(trace, stint->span.begin_ns, .stage_event = &event);
}

/* For a record that changes a GPU, which the frames have not taken yet. */
void trace_put_clock(struct trace *trace, const struct gpuprof_value *record)
{
	struct gpu gpu =
		frames_system(trace->selection.frames)->gpus[record->head.unit];
	Pf__Ftrace__Frequency frequency =
		MESSAGE(ftrace__frequency, .gpu = record->head.unit);
	Pf__Ftrace__Event event = MESSAGE(ftrace__event,
					  .timestamp = record->head.ts,
					  .gpu_frequency = &frequency);
	Pf__Ftrace ftrace = MESSAGE(ftrace, .event = &event);

	gpu_update(&gpu, record);
	frequency.khz = gpu_clock_hz(&gpu) / 1000;
	if (frequency.khz != trace->khz[frequency.gpu])
		TRACE_PUT(trace, 0, .ftrace = &ftrace);
	trace->khz[frequency.gpu] = frequency.khz;
}

void trace_put_memory(struct trace *trace, const struct gpuprof_value *record)
{
	Pf__MemoryEvent event = MESSAGE(memory_event, .gpu = record->head.unit,
					.pid = record->head.pid,
					.bytes = record->value);

	if (record->kind == GPUPROF_POOL_ALL &&
	    !(record->flags & GPUPROF_VALUE_RELATIVE))
		TRACE_PUT(trace, record->head.ts, .memory_event = &event);
}

/* Of a model in the catalogue, only the counters that it names. */
static struct counter_track *declare(struct trace *trace,
				     const struct layout *layout,
				     const struct gpuprof_sample *sample)
{
	const struct gpu_model *model = layout->gpu->model;
	size_t counters = layout->ids.list.count,
	       most = counters + ARRAY_SIZE(rates);
	struct counter_track *track = xcalloc(1, sizeof(*track));

	track->items = xcalloc(most, sizeof(*track->items));
	track->pointers = xcalloc(most, sizeof(Pf__CounterEvent__Counter *));
	track->variables =
		xcalloc(METRIC_FIRST_COUNTER + counters, sizeof(double));
	for (size_t i = 0; i < most; i++) {
		char raw[COUNTER_NAME_MAX];
		const char *name =
			i < counters ?
				gpu_model_counter_name(
					model, layout->ids.list.items[i], raw) :
				rates[i - counters];
		const struct entry *entry = gpu_model_entry(model, name);
		Pf__CounterEvent__Spec spec = MESSAGE(
					       counter_event__spec,
					       .id = FIRST_COUNTER +
						     trace->last_counter++),
				       *pointer = &spec;
		Pf__CounterEvent__Specs specs = MESSAGE(
			counter_event__specs, .n_specs = 1, .specs = &pointer);
		Pf__CounterEvent event = MESSAGE(counter_event, .specs = &specs,
						 .gpu = sample->head.unit);

		if (!entry && (i >= counters || gpu_model_is_known(model)))
			continue;
		spec.name = i < counters ?
				    xstrdup(name) :
				    xasprintf("%s (%s)", name, entry->unit);
		spec.description = entry ? (char *)entry->description : NULL;
		TRACE_PUT(trace, sample->begin_ns, .counter_event = &event);
		free(spec.name);
		track->items[i] = (Pf__CounterEvent__Counter)MESSAGE(
			counter_event__counter, .id = spec.id,
			.has_count = i < counters, .has_real = i >= counters);
		track->pointers[track->count++] = &track->items[i];
	}
	return track;
}

static void put_values(struct trace *trace, struct counter_track *track,
		       struct layout *layout,
		       const struct gpuprof_sample *sample,
		       const uint64_t *values)
{
	Pf__CounterEvent event =
		MESSAGE(counter_event, .n_counters = track->count,
			.counters = track->pointers, .gpu = sample->head.unit);
	size_t counters = layout->ids.list.count;

	track->variables[METRIC_SECONDS] =
		span_ns((struct span){ sample->begin_ns, sample->head.ts }) /
		NS_PER_S;
	track->variables[METRIC_CLOCK_HZ] = (double)gpu_clock_hz(layout->gpu);
	for (size_t i = 0; i < counters; i++) {
		track->items[i].count = values ? (int64_t)values[i] : 0;
		track->variables[METRIC_FIRST_COUNTER + i] =
			(double)track->items[i].count;
	}
	for (size_t i = 0; i < ARRAY_SIZE(rates); i++)
		track->items[counters + i].real = expr_eval(
			layout_metric(layout, rates[i]), track->variables);
	while (event.n_counters &&
	       isnan(event.counters[event.n_counters - 1]->real))
		event.n_counters--;
	TRACE_PUT(trace, values ? sample->head.ts : sample->begin_ns,
		  .counter_event = &event);
}

/* Perfetto takes a value for the time since the one before, so a gap ends with zeros. */
void trace_put_sample(struct trace *trace, const struct gpuprof_sample *sample)
{
	struct layout *layout =
		system_layout(frames_system(trace->selection.frames), sample);
	struct counter_track *track =
		map_get(&trace->counters, (uintptr_t)layout);
	uint64_t values[GPUPROF_MAX_COUNTERS];

	if (!layout ||
	    !record_sample_values(sample, values, layout->ids.list.count))
		return;
	if (!track) {
		track = declare(trace, layout, sample);
		map_put(&trace->counters, (uintptr_t)layout, track);
	}
	if (sample->begin_ns != track->until_ns)
		put_values(trace, track, layout, sample, NULL);
	put_values(trace, track, layout, sample, values);
	track->until_ns = sample->head.ts;
}

static void track_free(void *data)
{
	struct counter_track *track = data;

	free(track->items);
	free(track->pointers);
	free(track->variables);
	free(track);
}

void trace_free_counters(struct trace *trace)
{
	map_free(&trace->counters, track_free);
}
