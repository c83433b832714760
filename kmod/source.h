/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_SOURCE_H
#define _GPUPROF_SOURCE_H

#include "gpu.h"
#include "hook.h"
#include "props.h"

struct clk;
struct gpuprof_clock_ops;

/* The counters that a GPU's samples hold, in order. */
struct gpuprof_counters {
	unsigned int count;
	u32 ids[GPUPROF_MAX_COUNTERS];
};

/**
 * struct gpuprof_counter_ops - how a driver's counters are read
 * @needs_mm: through its user ABI, so that an address space must be borrowed
 * @identify: adds the hardware's properties to @props, and lists in @all every
 *	counter that it has
 * @open: starts counting @wanted, less any that it takes out for want of room.
 *	@wanted stays valid until @close.
 * @read: sets @values, which are zero, to each counter's increase since the last read. Returns
 *	GPUPROF_SAMPLE_* flags. It never wakes the GPU.
 * @close: when it returns, the driver may go
 *
 * These run in the worker, and may sleep. Those that fail say why with
 * gpuprof_gpu_set_trouble(), and return -EAGAIN if it is worth trying again.
 */
struct gpuprof_counter_ops {
	bool needs_mm;
	int (*identify)(struct gpuprof_gpu *gpu, struct gpuprof_props *props,
			struct gpuprof_counters *all);
	int (*open)(struct gpuprof_gpu *gpu, struct gpuprof_counters *wanted);
	u32 (*read)(struct gpuprof_gpu *gpu, u64 *values);
	void (*close)(struct gpuprof_gpu *gpu);
};

/**
 * struct gpuprof_driver - a platform driver whose devices are GPUs
 * @name: the driver's. The rest is optional.
 * @family: the hardware's, by which the tool knows its counters; else @name
 * @reports_power: runtime PM does not follow the GPU's power, so the source
 *	calls gpuprof_gpu_set_power()
 * @drm_name: its name in DRM, if its jobs go through that scheduler
 * @counters: how they are read
 * @probe: returns how many GPUs a device that was bound has, or an error; with
 *	-EAGAIN it is asked again. Without this, each device is one GPU.
 * @describe: adds the properties that need no access to the hardware
 * @clock: the name of the GPU's core clock; else it is the device's first
 * @get_clk: or finds that clock, for the caller to put
 * @memory: sets a process's @bytes on the GPU, for each enum gpuprof_pool that
 *	the driver has. It is polled, and leaves @bytes zero for a stranger. It
 *	returns -ESRCH to be spared that one, and -EOPNOTSUPP if it can never tell.
 * @keep_awake: starts or stops that, if a runtime PM reference would not do
 *
 * The callbacks run under gpuprof_lock, and may sleep.
 */
struct gpuprof_driver {
	const char *name;
	const char *family;
	bool reports_power;
	const char *drm_name;
	const struct gpuprof_counter_ops *counters;
	int (*probe)(struct device *dev);
	void (*describe)(struct gpuprof_gpu *gpu, struct gpuprof_props *props);
	const char *clock;
	struct clk *(*get_clk)(struct gpuprof_gpu *gpu);
	int (*memory)(struct gpuprof_gpu *gpu, u32 pid, u64 *bytes);
	int (*keep_awake)(struct gpuprof_gpu *gpu, bool is_awake);
};

/**
 * struct gpuprof_source - something that makes records; all but @name is optional
 * @name: as users see it
 * @drivers: those whose GPUs are this source's; ended by one with no name
 * @hooks: armed while a session runs; ended by NULL
 * @hook_module: with this, or with @drivers, the hooks wait until a GPU joins,
 *	since a search for a function that is not there is slow. Returns where
 *	they are for that GPU: a module, NULL for anywhere, or an error pointer.
 *	By default they are in the driver of each of the source's own GPUs.
 * @start: before its hooks are armed
 * @stop: after they are disarmed
 * @add_gpu: any source's GPU joins the session, after the hooks are attached
 * @remove_gpu: it leaves. Nothing may use it once this returns.
 * @poll: called ten times a second
 * @note_thread: the current one has given a GPU work or ended a frame, and was not
 *	its process's last to do so. Unlike the rest, it is called from a hook, under
 *	gpuprof_process_lock.
 * @clock_ops: returns how any source's GPU has its clock set, or NULL. The first
 *	source that knows is heeded. No session is needed.
 * @explain: adds "no_FEATURE=why, and what to do" for each thing it cannot give
 *
 * The callbacks run under gpuprof_lock.
 */
struct gpuprof_source {
	const char *name;
	const struct gpuprof_driver *drivers;
	struct gpuprof_hook *const *hooks;
	const struct module *(*hook_module)(const struct gpuprof_gpu *gpu);
	int (*start)(void);
	void (*stop)(void);
	void (*add_gpu)(struct gpuprof_gpu *gpu);
	void (*remove_gpu)(struct gpuprof_gpu *gpu);
	void (*poll)(void);
	void (*note_thread)(void);
	const struct gpuprof_clock_ops *(*clock_ops)(struct gpuprof_gpu *gpu);
	void (*explain)(struct gpuprof_props *props);
};

/* Ended by NULL. */
extern const struct gpuprof_source *const gpuprof_sources[];

#define gpuprof_for_each_source(source) \
	for (source = gpuprof_sources; *source; source++)
#define gpuprof_for_each_hook(hook, source) \
	for (hook = (source)->hooks; hook && *hook; hook++)
#define gpuprof_for_each_driver(driver, source) \
	for (driver = (source)->drivers; driver && driver->name; driver++)

int gpuprof_sources_init(void);
void gpuprof_sources_uninit(void);
int gpuprof_sources_start(void);
void gpuprof_sources_arm(void);
void gpuprof_sources_add_gpu(struct gpuprof_gpu *gpu);
void gpuprof_sources_remove_gpu(struct gpuprof_gpu *gpu);
void gpuprof_sources_poll(void);
void gpuprof_sources_note_thread(void);
void gpuprof_sources_stop(void);
void gpuprof_source_describe(const struct gpuprof_source *source,
			     struct gpuprof_props *props);
int gpuprof_source_need_hooks(struct gpuprof_gpu *gpu,
			      const struct gpuprof_hook *const *hooks,
			      size_t count);
bool gpuprof_source_explain_gpu(struct gpuprof_props *props,
				const struct gpuprof_source *source);
bool gpuprof_source_explain_hook(struct gpuprof_props *props,
				 const char *feature,
				 const struct gpuprof_hook *hook);

#endif
