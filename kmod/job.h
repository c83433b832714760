/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_JOB_H
#define _GPUPROF_JOB_H

#include <linux/types.h>

int gpuprof_jobs_init(void);
void gpuprof_jobs_uninit(void);

/*
 * For sources, with interrupts off. @key is whatever the driver knows the job
 * by, and @context what it belongs to. Neither is dereferenced or recorded.
 */
void gpuprof_job_queue(u8 gpu, const void *key, const void *context);
void gpuprof_job_start(u8 gpu, const void *key, u16 queue);
void gpuprof_job_end(const void *key, u16 flags);

/* From any context but NMI. A NULL @context means all. */
void gpuprof_jobs_abort(u8 gpu, const void *context);

#endif
