/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_SOURCE_H
#define _GPUPROF_SOURCE_H

#include "gpu.h"
#include "hook.h"
#include "props.h"

/* The counters that a GPU's samples hold, in order. */
struct gpuprof_counters {
	unsigned int count;
	u32 ids[GPUPROF_MAX_COUNTERS];
};

/**
 * struct gpuprof_counter_ops - how a driver's counters are read
 * @identify: adds the hardware's properties to @props, and lists in @all every
 *	counter that it has
 * @open: starts counting @wanted, which stays valid until @close
 * @read: adds to @values each counter's increase since the last read. Returns
 *	GPUPROF_SAMPLE_* flags. It never wakes the GPU.
 * @close: when it returns, the driver may go
 *
 * These run one at a time, in a kernel thread that has borrowed an address
 * space, and may sleep. Those that fail say why with gpuprof_gpu_set_trouble(),
 * and return -EAGAIN if it is worth trying again.
 */
struct gpuprof_counter_ops {
	int (*identify)(struct gpuprof_gpu *gpu, struct gpuprof_props *props,
			struct gpuprof_counters *all);
	int (*open)(struct gpuprof_gpu *gpu,
		    const struct gpuprof_counters *wanted);
	u32 (*read)(struct gpuprof_gpu *gpu, u64 *values);
	void (*close)(struct gpuprof_gpu *gpu);
};

/**
 * struct gpuprof_source - something that makes records; all but @name is optional
 * @name: as users see it, and the family of its GPUs
 * @driver: the platform driver whose devices are this source's GPUs
 * @counters: for those GPUs
 * @hooks: armed while a session runs; ended by NULL
 * @start: before its hooks are armed
 * @stop: after they are disarmed
 * @add_gpu: any source's GPU joins the session
 * @remove_gpu: it leaves. Nothing may use it once this returns.
 * @poll: called ten times a second
 * @explain: adds "no_FEATURE=why, and what to do" for each thing it cannot give
 *
 * The callbacks run under gpuprof_lock.
 */
struct gpuprof_source {
	const char *name;
	const char *driver;
	const struct gpuprof_counter_ops *counters;
	struct gpuprof_hook *const *hooks;
	int (*start)(void);
	void (*stop)(void);
	void (*add_gpu)(struct gpuprof_gpu *gpu);
	void (*remove_gpu)(struct gpuprof_gpu *gpu);
	void (*poll)(void);
	void (*explain)(struct gpuprof_props *props);
};

/* Ended by NULL. */
extern const struct gpuprof_source *const gpuprof_sources[];

#define gpuprof_for_each_source(source) \
	for (source = gpuprof_sources; *source; source++)
#define gpuprof_for_each_hook(hook, source) \
	for (hook = (source)->hooks; hook && *hook; hook++)

int gpuprof_sources_init(void);
void gpuprof_sources_uninit(void);
int gpuprof_sources_start(void);
void gpuprof_sources_arm(void);
void gpuprof_sources_poll(void);
void gpuprof_sources_stop(void);
void gpuprof_source_describe(const struct gpuprof_source *source,
			     struct gpuprof_props *props);
bool gpuprof_source_explain_gpu(struct gpuprof_props *props,
				const struct gpuprof_source *source);
bool gpuprof_source_explain_hook(struct gpuprof_props *props,
				 const char *feature,
				 const struct gpuprof_hook *hook);

#endif
