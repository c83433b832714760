/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_KGSL_H
#define _GPUPROF_KGSL_H

#include "abi.h"
#include "governor.h"
#include "job.h"
#include "source.h"

/* kgsl.c. The driver has one device. NULL unless that is in a session. */
extern struct gpuprof_gpu *gpuprof_kgsl_followed;

static inline struct gpuprof_gpu *gpuprof_kgsl_gpu(void)
{
	/* Pairs with kgsl_add_gpu(). */
	return smp_load_acquire(&gpuprof_kgsl_followed);
}

struct device *gpuprof_kgsl_find_node(struct device *dev);

/* jobs.c */
extern struct gpuprof_hook gpuprof_kgsl_queue, gpuprof_kgsl_submit,
	gpuprof_kgsl_retire, gpuprof_kgsl_destroy, gpuprof_kgsl_invalidate;
int gpuprof_kgsl_jobs_init(void);
void gpuprof_kgsl_jobs_uninit(void);
void gpuprof_kgsl_jobs_reset(void);
bool gpuprof_kgsl_take_activity(void);

/* ticks.c */
extern struct gpuprof_hook gpuprof_kgsl_clock_pair;
void gpuprof_kgsl_ticks_reset(void);
bool gpuprof_kgsl_place(struct gpuprof_job_times *times, u16 level, u64 begin,
			u64 end);

/* levels.c */
extern struct gpuprof_hook gpuprof_kgsl_set_clock, gpuprof_kgsl_set_bus;
void gpuprof_kgsl_levels_reset(void);
void gpuprof_kgsl_levels_poll(struct gpuprof_gpu *gpu);
void gpuprof_kgsl_levels_explain(struct gpuprof_props *props);

/* clock.c */
#define KGSL_MAX_LEVELS 32
extern const struct gpuprof_clock_ops gpuprof_kgsl_clock_ops;
int gpuprof_kgsl_list_levels(struct gpuprof_gpu *gpu,
			     struct gpuprof_levels *levels);
u64 gpuprof_kgsl_rate(struct gpuprof_gpu *gpu);
int gpuprof_kgsl_keep_awake(struct gpuprof_gpu *gpu, bool is_awake);

/* counters.c */
extern struct gpuprof_hook gpuprof_kgsl_window, gpuprof_kgsl_wake,
	gpuprof_kgsl_save, gpuprof_kgsl_sleep;
extern const struct gpuprof_counter_ops gpuprof_kgsl_counter_ops;

/* chip.c */
int gpuprof_kgsl_list_counters(u32 chip, struct gpuprof_counters *all);

/* guard.c, in the worker */
struct gpuprof_node;
bool gpuprof_kgsl_is_guarded(struct gpuprof_gpu *gpu,
			     const struct gpuprof_node *node);
int gpuprof_kgsl_pass_guard(struct gpuprof_gpu *gpu,
			    const struct gpuprof_node *node);
void gpuprof_kgsl_restore_guard(void);

#endif
