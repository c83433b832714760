/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_PARAMS_H
#define _GPUPROF_PARAMS_H

#include <linux/types.h>

struct gpuprof_settings;

/* The parameters that hold for every session. */
struct gpuprof_params {
	unsigned int buffer_kb;
	unsigned int sample_hz;
	unsigned int mali_reader;
	unsigned int budget_us;
	unsigned int peak_mb_s;
	char *main_gpu;
	bool manages_power;
	bool use_ftrace;
};

extern struct gpuprof_params gpuprof_params;

struct gpuprof_settings *gpuprof_params_parse(void);

#endif
