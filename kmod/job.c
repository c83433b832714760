// SPDX-License-Identifier: GPL-2.0
/*
 * Follows jobs from the task that queues them to whichever context starts and
 * ends them, so that every record of a job has its id and its true owner.
 */
#include "job.h"
#include "process.h"
#include "ring.h"
#include "sampler.h"
#include "session.h"
#include "table.h"
#include "window.h"

#define MAX_JOBS 4096

struct job {
	struct gpuprof_entry entry;
	const void *context;
	u32 id;
	u32 pid;
	u16 queue;
	u8 gpu;
	bool holds_window;
};

/* Protects all of these. */
static DEFINE_RAW_SPINLOCK(job_lock);
static struct gpuprof_table jobs;
static unsigned int unfinished[GPUPROF_MAX_GPUS];
static u32 last_id;

int gpuprof_jobs_init(void)
{
	memset(unfinished, 0, sizeof(unfinished));
	last_id = 0;
	return gpuprof_table_init(&jobs, MAX_JOBS, sizeof(struct job));
}

void gpuprof_jobs_uninit(void)
{
	gpuprof_table_uninit(&jobs);
}

static void record(const struct job *job, u8 type, u16 flags)
{
	struct gpuprof_ring *ring;
	struct gpuprof_job *out;

	out = gpuprof_record_begin(&ring, type, sizeof(*out), job->gpu,
				   job->pid);
	if (out) {
		out->id = job->id;
		out->queue = job->queue;
		out->flags = flags;
		gpuprof_record_end(ring, &out->head);
	}
}

static struct job *add(u8 gpu, const void *key, const void *context, u32 pid)
{
	struct job *job = gpuprof_table_add(&jobs, (unsigned long)key);

	if (!job) {
		gpuprof_session_lose(GPUPROF_LOSS_TABLE, 1);
		return NULL;
	}
	job->context = context;
	job->id = ++last_id;
	job->pid = pid;
	job->queue = GPUPROF_NO_QUEUE;
	job->gpu = gpu;
	job->holds_window = false;
	unfinished[gpu]++;
	return job;
}

static void end(struct job *job, u16 flags)
{
	record(job, GPUPROF_REC_JOB_END, flags);
	if (flags & GPUPROF_JOB_PREEMPTED)
		return;

	if (!--unfinished[job->gpu])
		gpuprof_sampler_kick(job->gpu);
	if (job->holds_window)
		gpuprof_window_release();
	gpuprof_table_remove(&jobs, &job->entry);
}

/* The current process has queued a job. */
void gpuprof_job_queue(u8 gpu, const void *key, const void *context)
{
	struct job *job;

	raw_spin_lock(&job_lock);
	job = gpuprof_table_find(&jobs, (unsigned long)key);

	/* The driver is queueing it again, in some task that is not the owner. */
	if (job && job->context == context && job->pid != current->tgid) {
		raw_spin_unlock(&job_lock);
		return;
	}

	/* Otherwise a key that is used again shows that its job was dropped. */
	if (job)
		end(job, GPUPROF_JOB_ABORTED);

	job = add(gpu, key, context, current->tgid);
	if (job && gpuprof_window_hold()) {
		job->holds_window = true;
		record(job, GPUPROF_REC_JOB_QUEUED, 0);
	}
	raw_spin_unlock(&job_lock);
	gpuprof_process_note_work();
}

/* A job that was queued before the hooks were on has no owner. */
void gpuprof_job_start(u8 gpu, const void *key, u16 queue)
{
	struct job *job;

	raw_spin_lock(&job_lock);
	job = gpuprof_table_find(&jobs, (unsigned long)key) ?:
		      add(gpu, key, NULL, 0);
	if (job) {
		job->queue = queue;
		record(job, GPUPROF_REC_JOB_START, 0);
	}
	raw_spin_unlock(&job_lock);
}

void gpuprof_job_end(const void *key, u16 flags)
{
	struct job *job;

	raw_spin_lock(&job_lock);
	job = gpuprof_table_find(&jobs, (unsigned long)key);
	if (job)
		end(job, flags);
	raw_spin_unlock(&job_lock);
}

void gpuprof_jobs_abort(u8 gpu, const void *context)
{
	struct job *job, *next;
	unsigned long flags;

	raw_spin_lock_irqsave(&job_lock, flags);
	gpuprof_table_for_each(job, next, &jobs) {
		if (job->gpu == gpu && (!context || job->context == context))
			end(job, GPUPROF_JOB_ABORTED);
	}
	raw_spin_unlock_irqrestore(&job_lock, flags);
}
