/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_JOB_H
#define _GPUPROF_JOB_H

#include <linux/types.h>

int gpuprof_jobs_init(void);
void gpuprof_jobs_uninit(void);

/* Queues that gpuprof_job_submit() can follow on each GPU. */
#define GPUPROF_MAX_QUEUES 64

/*
 * A job's key is the address that its driver knows it by, or else one made of a
 * number under 2^56, which is no kernel address.
 */
#define gpuprof_job_key(pointer) ((u64)(unsigned long)(pointer))
#define gpuprof_job_numbered(gpu, number) ((u64)(gpu) << 56 | (number))

/* As in struct gpuprof_timed_job. */
struct gpuprof_job_times {
	u64 begin_ns;
	u64 end_ns;
	u64 preempted_ns;
};

/*
 * For sources, with interrupts off. @context is what the job belongs to. Neither
 * it nor @key is dereferenced or recorded.
 */
void gpuprof_job_queue(u8 gpu, u64 key, const void *context);
void gpuprof_job_start(u8 gpu, u64 key, u16 queue);
void gpuprof_job_submit(u8 gpu, u64 key, u16 queue);
void gpuprof_job_end(u64 key, u16 flags);
void gpuprof_job_end_through(u64 key, u16 flags);
void gpuprof_job_end_timed(u64 key, const struct gpuprof_job_times *times);

bool gpuprof_jobs_are_sampled(u8 gpu);

/* From any context but NMI. A NULL @context means all. */
void gpuprof_jobs_abort(u8 gpu, const void *context);

#endif
