/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_MALI_H
#define _GPUPROF_MALI_H

#include "source.h"
#include "table.h"

/**
 * struct gpuprof_mali_context - a kbase context, which is one process's
 * @entry: the key is kbase's pointer
 * @pid: the owner
 * @gpu: its GPU
 * @active: its queue groups that are running, on a CSF GPU
 * @active_ns: since when, on CLOCK_MONOTONIC_RAW
 */
struct gpuprof_mali_context {
	struct gpuprof_entry entry;
	u32 pid;
	u8 gpu;
	unsigned int active;
	u64 active_ns;
};

/* mali.c. These run with interrupts off, and return a GPU's index or -1. */
int gpuprof_mali_gpu_of_device(const void *kbdev);
int gpuprof_mali_gpu_of_context(const void *kctx);
int gpuprof_mali_gpu_of_id(u32 id);
unsigned int gpuprof_mali_gpus(void);

/* Protects the contexts. */
extern raw_spinlock_t gpuprof_mali_lock;
struct gpuprof_mali_context *gpuprof_mali_context(const void *kctx, bool learn);

/* jobs.c */
extern struct gpuprof_hook gpuprof_mali_add_job, gpuprof_mali_hw_submit,
	gpuprof_mali_complete_hw, gpuprof_mali_jd_done, gpuprof_mali_unpull;
void gpuprof_mali_jobs_reset(u8 gpu);

/* csf.c */
extern struct gpuprof_hook gpuprof_mali_kick, gpuprof_mali_active,
	gpuprof_mali_inactive;
bool gpuprof_mali_is_csf(const struct gpuprof_gpu *gpu);

/* memory.c */
extern struct gpuprof_hook gpuprof_mali_memory_total,
	gpuprof_mali_memory_change;
bool gpuprof_mali_has_totals(void);

/* client.c */
int gpuprof_mali_node_number(struct gpuprof_gpu *gpu);

/* counters.c */
extern const struct gpuprof_counter_ops gpuprof_mali_counter_ops;

#endif
