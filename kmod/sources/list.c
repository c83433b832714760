// SPDX-License-Identifier: GPL-2.0
#include "list.h"

const struct gpuprof_source *const gpuprof_sources[] = {
	&gpuprof_mali_source,	 &gpuprof_galcore_source, &gpuprof_kgsl_source,
	&gpuprof_etnaviv_source,
#ifndef COMPAT_CANNOT_USE_DRM_SCHEDULER
	&gpuprof_drm_source,
#endif
	&gpuprof_display_source, &gpuprof_gpufreq_source, &gpuprof_dvfs_source,
	&gpuprof_power_source,	 &gpuprof_sched_source,	  NULL,
};
