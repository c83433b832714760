/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_SOURCES_LIST_H
#define _GPUPROF_SOURCES_LIST_H

#include "source.h"

extern const struct gpuprof_source gpuprof_mali_source;
extern const struct gpuprof_source gpuprof_galcore_source;
extern const struct gpuprof_source gpuprof_kgsl_source;
extern const struct gpuprof_source gpuprof_etnaviv_source;
extern const struct gpuprof_source gpuprof_drm_source;
extern const struct gpuprof_source gpuprof_display_source;
extern const struct gpuprof_source gpuprof_dvfs_source;
extern const struct gpuprof_source gpuprof_gpufreq_source;
extern const struct gpuprof_source gpuprof_power_source;
extern const struct gpuprof_source gpuprof_sched_source;

#endif
