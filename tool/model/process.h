/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_PROCESS_H
#define GPUPROF_MODEL_PROCESS_H

#include "model/pace.h"
#include "model/threads.h"

struct process {
	struct frame *open;
	struct frame *last;
	uint64_t open_ns; /* when that began; 0 if it is not known */
	int gpu; /* the first of those that it has used, or -1 */
	bool has_spans;
	bool has_exited;
	double memory[GPUPROF_MAX_GPUS];
	bool has_memory;
	char *last_name; /* once it has exited */
	struct threads threads;
	struct pace *paces[GPUPROF_MAX_DISPLAYS + 1];
};

struct exit {
	uint32_t pid;
	uint64_t ns;
};

/* Those that have used a GPU or a display, by pid. */
struct processes {
	struct map map;
	DECLARE_VEC(struct exit, exits);
	int first_gpu; /* of a new one */
};

struct process *processes_get(struct processes *processes, uint32_t pid);
void processes_exit(struct processes *processes,
		    const struct gpuprof_record *record, const char *name);
void processes_sweep(struct processes *processes, uint64_t now,
		     uint64_t grace_ns);
void processes_free(struct processes *processes);
struct pace *process_pace(struct process *process, const struct frame *frame);
struct frame *process_end_frame(struct process *process,
				const struct gpuprof_frame *boundary);

#endif
