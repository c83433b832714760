/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_GPU_H
#define _GPUPROF_GPU_H

#include <linux/mutex.h>

#include "gpuprof_stream.h"
#include "props.h"

/**
 * struct gpuprof_gpu - a GPU whose device is, or was, bound to a source's driver
 * @index: its unit in the stream, which it keeps if it is bound again
 * @name: the device's
 * @core: which of the device's GPUs it is, from 0
 * @dev: NULL while it is unbound. It is not unbound while a source has it.
 * @source: the one that knows its driver
 * @driver: that driver
 * @power: as last recorded
 * @pin_err: why the session's pin does not hold its clock
 * @awake_err: or keep it awake
 * @lock: protects the rest, which the worker writes
 * @binding: properties of its driver
 * @identity: properties of the hardware; empty until they could be read
 * @trouble: why there are no counters, or empty
 *
 * The members before @power change only under gpuprof_lock.
 */
struct gpuprof_gpu {
	u8 index;
	char name[64];
	unsigned int core;
	struct device *dev;
	const struct gpuprof_source *source;
	const struct gpuprof_driver *driver;
	enum gpuprof_power power;
	int pin_err;
	int awake_err;
	struct mutex lock;
	struct gpuprof_props binding;
	struct gpuprof_props identity;
	char trouble[200];
};

extern struct gpuprof_gpu gpuprof_gpus[GPUPROF_MAX_GPUS];
extern unsigned int gpuprof_gpu_count;

/* Bound or not. Under gpuprof_lock. */
#define gpuprof_for_each_gpu(gpu) \
	for (gpu = gpuprof_gpus; gpu < gpuprof_gpus + gpuprof_gpu_count; gpu++)

int gpuprof_gpus_init(void);
void gpuprof_gpus_uninit(void);
bool gpuprof_gpus_probe_again(void);
void gpuprof_gpu_join_session(struct gpuprof_gpu *gpu);
void gpuprof_gpu_leave_session(struct gpuprof_gpu *gpu);
void gpuprof_gpu_describe(struct gpuprof_gpu *gpu, struct gpuprof_props *props);
__printf(2, 3) void gpuprof_gpu_set_trouble(struct gpuprof_gpu *gpu,
					    const char *fmt, ...);

/* From any context but NMI, while the GPU is in the session. */
void gpuprof_gpu_set_power(struct gpuprof_gpu *gpu, enum gpuprof_power power);
void gpuprof_gpu_set_scale(const struct gpuprof_gpu *gpu, u32 scale,
			   bool is_hot);
void gpuprof_gpu_set_level(const struct gpuprof_gpu *gpu,
			   enum gpuprof_level_kind kind, u64 level);
bool gpuprof_gpu_is_off(const struct gpuprof_gpu *gpu);

#endif
