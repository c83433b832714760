// SPDX-License-Identifier: GPL-2.0
/* What is known of each process from one of its frames to the next. */
#include <math.h>
#include <stdlib.h>

#include "model/process.h"

/* A limit for captures that no module made. */
#define EXITS_MAX 16384

struct process *processes_get(struct processes *processes, uint32_t pid)
{
	struct process *process = map_get(&processes->map, pid);

	if (!process) {
		process = xcalloc(1, sizeof(*process));
		process->open = frame_new();
		process->gpu = processes->first_gpu;
		map_put(&processes->map, pid, process);
	}
	return process;
}

static double memory_of(const struct process *process)
{
	double bytes = process->has_memory ? 0 : NAN;

	for (size_t gpu = 0; gpu < GPUPROF_MAX_GPUS; gpu++)
		bytes += process->memory[gpu];
	return bytes;
}

struct pace *process_pace(struct process *process, const struct frame *frame)
{
	struct pace **pace = &process->paces[frame_track(frame)];

	if (!*pace)
		*pace = xcalloc(1, sizeof(**pace));
	return *pace;
}

/* Returns the frame that was open, for the caller to put. */
struct frame *process_end_frame(struct process *process,
				const struct gpuprof_frame *boundary)
{
	struct frame *frame = process->open;

	frame->boundary = *boundary;
	frame->memory = memory_of(process);

	if (process->last)
		process->last->next_ns = boundary->end_ns;
	frame_put(process->last);
	process->last = frame_get(frame);
	process->open = frame_new();
	process->open_ns = boundary->end_ns;
	process->has_exited = false;
	return frame;
}

void processes_exit(struct processes *processes,
		    const struct gpuprof_record *record, const char *name)
{
	struct process *process = processes_get(processes, record->pid);

	process->has_exited = true;
	free(process->last_name);
	process->last_name = name ? xstrdup(name) : NULL;
	if (processes->exits.count < EXITS_MAX)
		vec_push(&processes->exits,
			 ((struct exit){ record->pid, record->ts }));
}

static void process_free(void *data)
{
	struct process *process = data;

	frame_put(process->open);
	frame_put(process->last);
	for (size_t i = 0; i < ARRAY_SIZE(process->paces); i++)
		free(process->paces[i]);
	threads_free(&process->threads);
	free(process->last_name);
	free(process);
}

/* Forgets those that exited more than @grace_ns ago, and whose pid is not in use. */
void processes_sweep(struct processes *processes, uint64_t now,
		     uint64_t grace_ns)
{
	struct exit *first = processes->exits.items;

	while (processes->exits.count && now > first->ns + grace_ns) {
		const struct process *process =
			map_get(&processes->map, first->pid);

		if (process && process->has_exited)
			process_free(map_take(&processes->map, first->pid));
		vec_drop_front(&processes->exits, 1);
	}
}

void processes_free(struct processes *processes)
{
	map_free(&processes->map, process_free);
	free(processes->exits.items);
}
