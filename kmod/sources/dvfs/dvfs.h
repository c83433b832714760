/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_DVFS_H
#define _GPUPROF_DVFS_H

#include <linux/devfreq.h>

#include "governor.h"

/* dvfs.c. For the caller to put; or NULL. */
struct devfreq *gpuprof_devfreq_get(struct device *dev);

/* limit.c. These run under gpuprof_lock. */
#if defined(CONFIG_PM_DEVFREQ) && !defined(COMPAT_CANNOT_USE_FREQUENCY_QOS)
#define GPUPROF_HAS_LIMITS 1
#endif
extern const struct gpuprof_clock_ops gpuprof_devfreq_clock_ops;
int gpuprof_limit_follow(const struct gpuprof_gpu *gpu,
			 struct devfreq *devfreq);
void gpuprof_limit_leave(const struct gpuprof_gpu *gpu);

#endif
