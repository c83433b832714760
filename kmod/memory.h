/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_MEMORY_H
#define _GPUPROF_MEMORY_H

#include <linux/types.h>

/* Under gpuprof_lock. */
void gpuprof_memory_poll(bool everyone);

#endif
