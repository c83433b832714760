/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_COST_H
#define _GPUPROF_COST_H

#include <linux/types.h>

void gpuprof_cost_add_sample(u64 ns);

/* Under gpuprof_lock. */
void gpuprof_cost_reset(void);
void gpuprof_cost_record(void);

#endif
