/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_BOARD_H
#define _GPUPROF_BOARD_H

#include <linux/types.h>

struct gpuprof_gpu;
struct gpuprof_props;
struct reserved_mem;

void gpuprof_board_read_defaults(void);
struct reserved_mem *gpuprof_board_region(void);
void gpuprof_board_describe(struct gpuprof_props *props);
void gpuprof_board_describe_gpu(const struct gpuprof_gpu *gpu,
				struct gpuprof_props *props);

#endif
