/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_DESCRIBE_H
#define _GPUPROF_DESCRIBE_H

struct gpuprof_gpu;

void gpuprof_describe(void);
void gpuprof_describe_gpu(struct gpuprof_gpu *gpu);
void gpuprof_describe_end(void);

#endif
