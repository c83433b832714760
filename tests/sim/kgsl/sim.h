/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A stand-in for kgsl, over the Adreno model. It has kgsl's ioctls and files, and
 * the functions that gpuprof hooks, called in kgsl's order and contexts. Where
 * the conformance suite behaves otherwise on real kgsl, this is what is wrong.
 */
#ifndef SIM_KGSL_H
#define SIM_KGSL_H

#include <linux/fs.h>
#include <linux/mutex.h>

#include "../adreno/chip.h"
#include "../standin.h"
#include "client_abi.h"

#define SIM_LEVELS 4
#define SIM_MAX_SLOTS 24
#define SIM_GROUPS 11

/* It is the platform device's driver data. @lock protects all but jobs. */
struct sim_device {
	struct device *dev;
	struct clk *clk;
	struct mutex lock;
	bool is_awake;
	bool is_unguarded;
	unsigned int holds;
	unsigned int level, fastest_level, slowest_level, thermal_level;
	unsigned int idle_ms;
	struct delayed_work idle_work;
};

/* These begin as kgsl's do. */
struct context {
	u32 references;
	u32 id;
	u32 priority;
	u32 queued;
	u32 retired;
	bool is_guilty;
};

struct drawobj {
	struct sim_device *device;
	struct context *context;
	u32 type;
	u32 timestamp;
	unsigned long flags;
	struct list_head link;
	u32 weight;
	u32 time;
	s64 left;
	u64 begin_ticks;
	u64 end_ticks;
};

struct clock_pair {
	u64 ticks;
	u64 local_ns;
};

/* The counter registers that one open file has reserved. */
struct reservations {
	unsigned long slots[SIM_GROUPS];
};

/* device.c */
extern struct sim_device sim_device;
extern struct device *sim_proc_parent;
extern unsigned int sim_chip;

/* power.c. The caller has the device's lock, except to init and uninit. */
int sim_power_init(void);
void sim_power_uninit(void);
void sim_hold(void);
void sim_release(void);
void sim_sleep(void);
void sim_set_level(unsigned int level);
unsigned long sim_level_hz(unsigned int level);

/* counters.c */
long sim_reserve(struct reservations *mine, struct kgsl_counter_get *request);
void sim_unreserve(struct reservations *mine);

/* dispatch.c */
void sim_dispatch_init(void);
void sim_dispatch_uninit(void);
long sim_queue(struct context *context, struct kgsl_command *command,
	       const u32 *words);
long sim_wait(const struct context *context, u32 timestamp);

/* client.c */
extern const struct file_operations sim_node_fops;

/* The functions that gpuprof hooks. */
int adreno_verify_cmdobj(void *file, struct context *context,
			 struct drawobj **objects, u32 count);
void adreno_profile_submit_time(struct clock_pair *pair);
void log_kgsl_cmdbatch_submitted_event(u32 context, u32 timestamp, u32 priority,
				       u64 flags);
void log_kgsl_cmdbatch_retired_event(u32 context, u32 timestamp, u32 priority,
				     u64 flags, u64 begin, u64 end);
void kgsl_drawobj_destroy(struct drawobj *object);
void adreno_drawctxt_set_guilty(struct sim_device *device,
				struct context *context);
int adreno_perfcounter_get(struct sim_device *device, u32 group, u32 countable,
			   unsigned int *slot);
void adreno_perfcounter_start(struct sim_device *device);
void adreno_perfcounter_save(struct sim_device *device);
void kgsl_pwrscale_sleep(struct sim_device *device);
void adreno_gpu_clock_set(struct sim_device *device, u32 level);
void adreno_gpu_bus_set(struct sim_device *device, int level, u32 mb_s);
struct process;
int kgsl_process_init_sysfs(struct sim_device *device, struct process *process);

#endif
