// SPDX-License-Identifier: GPL-2.0
/*
 * Follows jobs from the task that queues them to whichever context starts and
 * ends them, so that every record of a job has its id and its true owner.
 *
 * Most drivers do not know when a job starts: they only hand it to a queue that
 * the GPU works through in order. Such jobs wait in a lane, and the one at its
 * head is taken to be running.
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
	struct list_head lane;
	const void *context;
	u32 id;
	u32 pid;
	u16 queue;
	u8 gpu;
	bool holds_window;
};

/* Protects all of these. It nests inside gpuprof_process_lock. */
static DEFINE_RAW_SPINLOCK(job_lock);
static struct gpuprof_table jobs;
static struct list_head lanes[GPUPROF_MAX_GPUS][GPUPROF_MAX_QUEUES];
static unsigned int unfinished[GPUPROF_MAX_GPUS];
static bool is_sampled[GPUPROF_MAX_GPUS];
static u32 last_id;

int gpuprof_jobs_init(void)
{
	unsigned int gpu, queue;

	for (gpu = 0; gpu < GPUPROF_MAX_GPUS; gpu++) {
		for (queue = 0; queue < GPUPROF_MAX_QUEUES; queue++)
			INIT_LIST_HEAD(&lanes[gpu][queue]);
	}
	memset(unfinished, 0, sizeof(unfinished));
	memset(is_sampled, 0, sizeof(is_sampled));
	last_id = 0;
	return gpuprof_table_init(&jobs, MAX_JOBS, sizeof(struct job));
}

void gpuprof_jobs_uninit(void)
{
	gpuprof_table_uninit(&jobs);
}

static __always_inline void record(const struct job *job, u8 type, u16 flags)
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

static void record_timed(const struct job *job,
			 const struct gpuprof_job_times *times)
{
	struct gpuprof_timed_job *out;
	struct gpuprof_ring *ring;

	out = gpuprof_record_begin(&ring, GPUPROF_REC_JOB_END, sizeof(*out),
				   job->gpu, job->pid);
	if (out) {
		out->job.id = job->id;
		out->job.queue = job->queue;
		out->job.flags = 0;
		out->begin_ns = times->begin_ns;
		out->end_ns = times->end_ns;
		out->preempted_ns = times->preempted_ns;
		gpuprof_record_end(ring, &out->job.head);
	}
}

static __always_inline struct job *add(u8 gpu, u64 key, const void *context,
				       u32 pid)
{
	struct job *job = gpuprof_table_add(&jobs, key);

	if (!job) {
		gpuprof_session_lose(GPUPROF_LOSS_TABLE, 1);
		return NULL;
	}
	INIT_LIST_HEAD(&job->lane);
	job->context = context;
	job->id = ++last_id;
	job->pid = pid;
	job->queue = GPUPROF_NO_QUEUE;
	job->gpu = gpu;
	job->holds_window = false;
	unfinished[gpu]++;
	return job;
}

/* A job that was queued before the hooks were on has no owner. */
static struct job *find_or_add(u8 gpu, u64 key)
{
	return gpuprof_table_find(&jobs, key) ?: add(gpu, key, NULL, 0);
}

/* The head of the lane that @job is in, or NULL. */
static struct job *head_of_lane(const struct job *job)
{
	if (list_empty(&job->lane))
		return NULL;
	return list_first_entry(&lanes[job->gpu][job->queue], struct job, lane);
}

static __always_inline void forget(struct job *job)
{
	if (head_of_lane(job) == job &&
	    !list_is_singular(&lanes[job->gpu][job->queue]))
		record(list_next_entry(job, lane), GPUPROF_REC_JOB_START,
		       GPUPROF_JOB_ESTIMATE);
	if (!list_empty(&job->lane))
		list_del(&job->lane);

	if (!--unfinished[job->gpu])
		WRITE_ONCE(is_sampled[job->gpu],
			   gpuprof_sampler_kick(job->gpu) &&
				   job->holds_window &&
				   job->queue != GPUPROF_NO_QUEUE);
	if (job->holds_window)
		gpuprof_window_release();
	gpuprof_table_remove(&jobs, &job->entry);
}

static __always_inline void end(struct job *job, u16 flags)
{
	record(job, GPUPROF_REC_JOB_END, flags);
	if (!(flags & GPUPROF_JOB_PREEMPTED))
		forget(job);
}

static noinline void drop(struct job *job)
{
	end(job, GPUPROF_JOB_ABORTED);
}

/* The current process has queued a job. */
void gpuprof_job_queue(u8 gpu, u64 key, const void *context)
{
	struct job *job;

	/* No flip comes between the job's record and its process's note of it. */
	raw_spin_lock(&gpuprof_process_lock);
	raw_spin_lock(&job_lock);
	job = gpuprof_table_find(&jobs, key);

	/* The driver is queueing it again, in some task that is not the owner. */
	if (job && job->context == context && job->pid != current->tgid)
		goto out;

	/* Otherwise a key that is used again shows that its job was dropped. */
	if (unlikely(job))
		drop(job);

	gpuprof_process_note_work();
	job = add(gpu, key, context, current->tgid);
	if (job && gpuprof_window_hold()) {
		job->holds_window = true;
		record(job, GPUPROF_REC_JOB_QUEUED, 0);
	}
out:
	raw_spin_unlock(&job_lock);
	raw_spin_unlock(&gpuprof_process_lock);
}

/* The GPU starts it now. */
void gpuprof_job_start(u8 gpu, u64 key, u16 queue)
{
	struct job *job;

	raw_spin_lock(&job_lock);
	job = find_or_add(gpu, key);
	if (job) {
		job->queue = queue;
		record(job, GPUPROF_REC_JOB_START, 0);
	}
	raw_spin_unlock(&job_lock);
}

/* It is handed to @queue, and starts when the jobs ahead of it have ended. */
void gpuprof_job_submit(u8 gpu, u64 key, u16 queue)
{
	struct job *job;

	raw_spin_lock(&job_lock);
	job = find_or_add(gpu, key);
	if (job && list_empty(&job->lane)) {
		job->queue = queue;
		list_add_tail(&job->lane, &lanes[job->gpu][queue]);
		if (head_of_lane(job) == job)
			record(job, GPUPROF_REC_JOB_START,
			       GPUPROF_JOB_ESTIMATE);
	}
	raw_spin_unlock(&job_lock);
}

void gpuprof_job_end(u64 key, u16 flags)
{
	struct job *job;

	raw_spin_lock(&job_lock);
	job = gpuprof_table_find(&jobs, key);
	if (job)
		end(job, flags);
	raw_spin_unlock(&job_lock);
}

/* Also ends the jobs ahead of it. If there are any, all the ends are estimates. */
void gpuprof_job_end_through(u64 key, u16 flags)
{
	struct job *job, *head;

	raw_spin_lock(&job_lock);
	job = gpuprof_table_find(&jobs, key);
	while (job && (head = head_of_lane(job)) && head != job) {
		flags |= GPUPROF_JOB_ESTIMATE;
		end(head, flags);
	}
	if (job)
		end(job, flags);
	raw_spin_unlock(&job_lock);
}

void gpuprof_job_end_timed(u64 key, const struct gpuprof_job_times *times)
{
	struct job *job;

	raw_spin_lock(&job_lock);
	job = gpuprof_table_find(&jobs, key);
	if (job) {
		record_timed(job, times);
		forget(job);
	}
	raw_spin_unlock(&job_lock);
}

/* Whether the GPU is idle, and a sample has followed a last job that was seen whole. */
bool gpuprof_jobs_are_sampled(u8 gpu)
{
	return !READ_ONCE(unfinished[gpu]) && READ_ONCE(is_sampled[gpu]);
}

static bool is_meant(const struct job *job, u8 gpu, const void *context)
{
	return job->gpu == gpu && (!context || job->context == context);
}

void gpuprof_jobs_abort(u8 gpu, const void *context)
{
	struct job *job, *next;
	unsigned long flags;

	raw_spin_lock_irqsave(&job_lock, flags);
	/* Those that wait go first, or each would seem to start. */
	gpuprof_table_for_each(job, next, &jobs) {
		if (is_meant(job, gpu, context) && head_of_lane(job) != job)
			list_del_init(&job->lane);
	}
	gpuprof_table_for_each(job, next, &jobs) {
		if (is_meant(job, gpu, context))
			drop(job);
	}
	raw_spin_unlock_irqrestore(&job_lock, flags);
}
