/* SPDX-License-Identifier: GPL-2.0 */
#ifndef WORKLOADS_VIVANTE_H
#define WORKLOADS_VIVANTE_H

#include "load.h"

#define VIVANTE_JOB_WORDS 4

/* Which of the model's cores is open. */
extern enum vivante_core {
	GC7000,
	VIP8000,
	GC520
} vivante_core;

void vivante_write_job(uint32_t *words, const struct job *job);

#endif
