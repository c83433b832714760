/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_PERFETTO_TRACE_H
#define GPUPROF_VIEWS_PERFETTO_TRACE_H

#include "model/selection.h"
#include "trace.pb-c.h"

/* Initialises a message. @descriptor_name is its type, in small letters. */
#define MESSAGE(descriptor_name, ...)                          \
	{                                                      \
		.base = PROTOBUF_C_MESSAGE_INIT(               \
			&pf__##descriptor_name##__descriptor), \
		__VA_ARGS__                                    \
	}

#define TRACE_PUT(trace, ns, ...) \
	trace_put(trace, ns, (Pf__Packet)MESSAGE(packet, __VA_ARGS__))

/* What is declared once, and then referred to by a number. */
enum kind {
	KIND_PROCESS,
	KIND_FRAMES,
	KIND_THREAD,
	KIND_NOTES,
	KIND_CONTEXT,
	KIND_QUEUE,
	KIND_STAGE,
	KIND_RANGES,
};

/**
 * struct trace - an export. All but @out starts as zeros.
 * @out: where it goes
 * @selection: every frame
 * @bytes: for packing a packet
 * @declared: by their ids
 * @running: by tid, the threads that have a slice open
 * @range_ends: by pid, when the last range on each of its tracks ended
 * @counters: by layout
 * @last_counter: the last id that one was given
 * @khz: the last clock that was written for each GPU
 */
struct trace {
	FILE *out;
	struct selection selection;
	DECLARE_VEC(uint8_t, bytes);
	struct map declared;
	struct map running;
	struct map range_ends;
	struct map counters;
	uint32_t last_counter;
	uint32_t khz[GPUPROF_MAX_GPUS];
};

void trace_put(struct trace *trace, uint64_t ns, Pf__Packet packet);
bool trace_is_new(struct trace *trace, enum kind kind, uint64_t key,
		  uint64_t *id);

void trace_put_stint(void *trace, uint8_t gpu, const struct stint *stint);
void trace_put_clock(struct trace *trace, const struct gpuprof_value *record);
void trace_put_memory(struct trace *trace, const struct gpuprof_value *record);
void trace_put_sample(struct trace *trace, const struct gpuprof_sample *sample);
void trace_free_counters(struct trace *trace);

#endif
