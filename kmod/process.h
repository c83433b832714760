/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_PROCESS_H
#define _GPUPROF_PROCESS_H

#include <linux/sched.h>

#include "gpuprof_stream.h"
#include "table.h"

/**
 * struct gpuprof_track - one run of frames
 * @end_ns: when the last was submitted
 * @seen_ns: when the last was counted
 * @count: frames so far
 * @display: for a track of flips, whose they are
 */
struct gpuprof_track {
	u64 end_ns;
	u64 seen_ns;
	u32 count;
	u8 display;
};

/**
 * struct gpuprof_process - a process that uses a GPU or a display
 * @entry: the key is its tgid
 * @born_ns: tells it from a later process with the same tgid
 * @comm: as last seen
 * @drawer: the last of its threads to give a GPU work or end a frame
 * @matches: the session's settings allow it to be chosen
 * @is_new: all that it ever did on a GPU came after the session was armed
 * @is_client: it marks its frames, and drives no display
 * @has_work: it has given a GPU work since its last flip
 * @is_active: or has opened one, since its memory was last polled
 * @holds_memory: by that poll; it is not forgotten until it has none
 * @is_stranger: to a driver, by that poll; it is not asked for again until it is active
 * @displays: entries of @flips that it has flipped by itself
 * @pools: on each GPU, a bit for each pool in which a poll has found memory
 * @memory: bytes on each GPU, for drivers that report only changes
 * @app: the frames that it has marked
 * @driver: those that it has flagged to its driver
 * @flips: its frames on each display. The first is also for indirect frames.
 */
struct gpuprof_process {
	struct gpuprof_entry entry;
	u64 born_ns;
	char comm[TASK_COMM_LEN];
	pid_t drawer;
	bool matches;
	bool is_new;
	bool is_client;
	bool has_work;
	bool is_active;
	bool holds_memory;
	bool is_stranger;
	u8 displays;
	u8 pools[GPUPROF_MAX_GPUS];
	s64 memory[GPUPROF_MAX_GPUS];
	struct gpuprof_track app;
	struct gpuprof_track driver;
	struct gpuprof_track flips[GPUPROF_MAX_DISPLAYS];
};

#define GPUPROF_MAX_PROCESSES 512

/* Protects the table, its entries, and which of them is chosen. */
extern raw_spinlock_t gpuprof_process_lock;
extern struct gpuprof_table gpuprof_processes;

int gpuprof_processes_init(void);
void gpuprof_processes_uninit(void);
void gpuprof_processes_prune(void);

/* Under gpuprof_process_lock. */
struct gpuprof_process *gpuprof_process_current(void);
struct gpuprof_process *gpuprof_process_drawing(void);
bool gpuprof_process_is_alive(u32 pid, u64 born_ns);
void gpuprof_process_note_work(void);

/* In a user's task, with interrupts off. */
bool gpuprof_process_may_mark(void);
void gpuprof_process_note_name(void);
void gpuprof_process_note_client(void);
void gpuprof_process_note_marker(bool holds_seat);

/* In any task. */
void gpuprof_process_add_memory(u32 pid, u8 gpu, s64 bytes);
void gpuprof_process_set_memory(u32 pid, u8 gpu, u64 bytes);

static inline bool gpuprof_in_user_task(void)
{
	return in_task() && !(current->flags & PF_KTHREAD);
}

#endif
