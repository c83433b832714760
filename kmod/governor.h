/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_GOVERNOR_H
#define _GPUPROF_GOVERNOR_H

#include "gpuprof_netlink.h"
#include "gpu.h"

/* The rates that a GPU can be held to, fastest first. */
struct gpuprof_levels {
	unsigned int count;
	u64 hz[GPUPROF_LEVELS_MAX];
};

/* Where a clock is held. Each is one of the levels, or 0 for no bound. */
struct gpuprof_bounds {
	u64 floor_hz;
	u64 ceiling_hz;
};

/**
 * struct gpuprof_clock_ops - how a GPU's clock is set
 * @list: gives its levels
 * @rate: returns the one that it runs at, or would if it were awake; or 0
 * @limit: keeps it from level @fastest to level @slowest, unless it is too hot
 * @release: puts back what the first @limit found, even if that failed
 *
 * These run under gpuprof_lock, with or without a session, and the last two in
 * the worker. -EOPNOTSUPP means that there is no use in asking again, and -EAGAIN
 * that heat forbids it for now.
 */
struct gpuprof_clock_ops {
	int (*list)(struct gpuprof_gpu *gpu, struct gpuprof_levels *levels);
	u64 (*rate)(struct gpuprof_gpu *gpu);
	int (*limit)(struct gpuprof_gpu *gpu,
		     const struct gpuprof_levels *levels, unsigned int fastest,
		     unsigned int slowest);
	int (*release)(struct gpuprof_gpu *gpu);
};

void gpuprof_governor_uninit(void);
const char *gpuprof_governor_explain(int err);

/* Under gpuprof_lock, for a GPU that is bound. */
int gpuprof_governor_get(struct gpuprof_gpu *gpu, struct gpuprof_levels *levels,
			 struct gpuprof_bounds *bounds, u64 *hz);
int gpuprof_governor_ask(struct gpuprof_gpu *gpu,
			 const struct gpuprof_bounds *bounds);
void gpuprof_governor_pin(struct gpuprof_gpu *gpu, bool is_pinned);
void gpuprof_governor_record(struct gpuprof_gpu *gpu);
void gpuprof_governor_forget(struct gpuprof_gpu *gpu);

#endif
