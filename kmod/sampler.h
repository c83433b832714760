/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_SAMPLER_H
#define _GPUPROF_SAMPLER_H

#include <linux/types.h>

struct gpuprof_gpu;

/* Under gpuprof_lock. */
void gpuprof_sampler_start(struct gpuprof_gpu *gpu);
void gpuprof_sampler_stop(struct gpuprof_gpu *gpu);
void gpuprof_sampler_identify(struct gpuprof_gpu *gpu);

/* Ask for a sample soon. Interrupts are off. */
bool gpuprof_sampler_kick(u8 gpu);
void gpuprof_samplers_kick(u64 now);

#endif
