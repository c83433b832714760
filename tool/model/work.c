// SPDX-License-Identifier: GPL-2.0
/*
 * Charges a GPU's time and counters to frames, by their jobs.
 *
 * Counters are global to the GPU. A sample in which only one frame's jobs ran is
 * that frame's. Otherwise it is split by the time that each one's jobs ran.
 */
#include <math.h>
#include <stdlib.h>

#include "model/work.h"

/* The module follows 4096. More than this means that their ends were lost. */
#define JOBS_MAX 65536
#define RUNNING_MAX 64

struct job {
	struct frame *frame; /* NULL if it was queued outside the window */
	uint64_t charged_ns; /* 0 unless it is running */
	struct stint stint; /* as much as is known of the current one */
};

static void job_free(void *data)
{
	struct job *job = data;

	if (job)
		frame_put(job->frame);
	free(job);
}

static void charge(struct work *work, struct job *job, uint64_t now,
		   uint64_t clock_hz)
{
	/* Never zero, so that even the shortest job claims its sample. */
	double ns = now > job->charged_ns ? (double)(now - job->charged_ns) : 1;
	struct frame *frame = job->frame;

	job->charged_ns = MAX(now, 1);
	if (work->latest != frame) {
		frame_put(work->latest);
		work->latest = frame_get(frame);
	}
	if (!frame) {
		work->foreign_ns += ns;
		return;
	}

	if (clock_hz) {
		frame->job_ns += ns;
		frame->job_cycles += ns * (double)clock_hz / 1e9;
	}
	if (frame->unsampled_ns == 0)
		vec_push(&work->unsampled, frame_get(frame));
	frame->unsampled_ns += ns;
}

/* Call it before a sample, and before the clock changes. */
void work_charge(struct work *work, uint64_t now, uint64_t clock_hz)
{
	vec_for_each(job, &work->running)
		charge(work, *job, now, clock_hz);
}

static void stop(struct work *work, struct job *job, uint64_t now)
{
	struct frame *frame = job->frame;

	vec_for_each(each, &work->running) {
		if (*each == job) {
			*each = work->running.items[--work->running.count];
			break;
		}
	}
	job->charged_ns = 0;
	if (frame && !--frame->running && now > frame->running_ns)
		frame->gpu_ns += (double)(now - frame->running_ns);
}

static struct job *find_or_add(struct work *work, uint32_t id)
{
	struct job *job = map_get(&work->jobs, id);

	if (job)
		return job;
	if (work->jobs.count == JOBS_MAX) {
		work->running.count = 0;
		map_free(&work->jobs, job_free);
	}
	job = xcalloc(1, sizeof(*job));
	map_put(&work->jobs, id, job);
	return job;
}

/* With no @frame, the job is foreign to all. */
void work_queue(struct work *work, const struct gpuprof_job *record,
		struct frame *frame)
{
	struct job *job = find_or_add(work, record->id);

	work->has_queued = true;
	job->stint.queued_ns = record->head.ts;
	if (job->frame || !frame)
		return;

	job->frame = frame_get(frame);
	frame->jobs++;
	frame->unfinished++;
	if (!frame->first_work_ns)
		frame->first_work_ns = record->head.ts;
	/* Two CPUs can stamp its queueing and its start with the same time. */
	if (job->charged_ns && !frame->running++)
		frame->running_ns = job->charged_ns;
}

static void start(struct work *work, struct job *job, uint64_t now)
{
	struct frame *frame = job->frame;

	work->has_started = true;
	if (job->charged_ns) {
		/* It was only waiting until now. */
		stop(work, job, 0);
	} else if (work->running.count == RUNNING_MAX) {
		work_forget_running(work);
	}

	job->charged_ns = MAX(now, 1);
	job->stint.span.begin_ns = now;
	vec_push(&work->running, job);
	if (frame && !frame->running++)
		frame->running_ns = now;
}

void work_start(struct work *work, const struct gpuprof_job *record)
{
	struct job *job = find_or_add(work, record->id);

	start(work, job, record->head.ts);
	job->stint.flags = record->flags;
	if (job->frame && record->flags & GPUPROF_JOB_ESTIMATE)
		job->frame->notes |= NOTE_INFERRED;
}

/* A queue may begin a job before the last has drained. That time counts once. */
static void take_times(struct work *work, struct job *job,
		       const struct gpuprof_timed_job *times)
{
	uint64_t begin_ns = times->begin_ns;

	if (!job->charged_ns)
		start(work, job, MAX(begin_ns, work->sampled_ns));
	if (times->job.queue == work->timed.queue &&
	    times->end_ns > work->timed.end_ns)
		begin_ns = MAX(begin_ns, work->timed.end_ns);
	work->timed.queue = times->job.queue;
	work->timed.end_ns = times->end_ns;
	job->stint.span = (struct span){ begin_ns, times->end_ns };
	job->stint.flags = 0;
	job->stint.yielded_ns = times->preempted_ns;

	if (job->frame) {
		job->frame->timed_jobs++;
		job->frame->timed_ns +=
			fmax((double)times->end_ns - (double)begin_ns -
				     (double)times->preempted_ns,
			     0);
	}
}

static void end_stint(struct job *job, const struct gpuprof_job *record,
		      struct stint *stint)
{
	struct frame *frame = job->frame;

	*stint = job->stint;
	stint->ns = record->head.ts;
	stint->pid = record->head.pid;
	stint->job = record->id;
	stint->queue = record->queue;
	stint->flags |= record->flags;
	if (!record_job_times(record))
		stint->span.end_ns = record->head.ts;
	job->stint = (struct stint){ .queued_ns = record->head.ts };
	if (!frame)
		return;

	frame->queue_ns[MIN(record->queue, FRAME_QUEUES - 1)] +=
		fmax(span_ns(stint->span) - (double)stint->yielded_ns, 0);
	if (!frame->first_start_ns ||
	    stint->span.begin_ns < frame->first_start_ns)
		frame->first_start_ns = stint->span.begin_ns;
}

/* Returns whether the job had been running, and has given a @stint. */
bool work_end(struct work *work, const struct gpuprof_job *record,
	      uint64_t clock_hz, struct stint *stint)
{
	struct job *job = map_get(&work->jobs, record->id);
	struct frame *frame = job ? job->frame : NULL;
	bool has_run;

	/* It began before the window did. */
	if (!job && !(record->flags & ~GPUPROF_JOB_ESTIMATE) &&
	    record->head.ts > work->sampled_ns)
		work->foreign_ns +=
			(double)(record->head.ts - work->sampled_ns);
	if (job && record_job_times(record))
		take_times(work, job, record_job_times(record));
	has_run = job && job->charged_ns;
	if (has_run) {
		charge(work, job, record->head.ts, clock_hz);
		stop(work, job, record->head.ts);
		end_stint(job, record, stint);
	}
	if (record->flags & GPUPROF_JOB_PREEMPTED)
		return has_run;

	if (frame) {
		frame->unfinished--;
		frame->last_work_ns = record->head.ts;
		if (record->flags & (GPUPROF_JOB_FAILED | GPUPROF_JOB_ABORTED))
			frame->notes |= NOTE_FAULT;
		if (record->flags & GPUPROF_JOB_ESTIMATE)
			frame->notes |= NOTE_MERGED;
	}
	job_free(map_take(&work->jobs, record->id));
	return has_run;
}

/* After a loss, a job that seems to run may have ended unseen. */
void work_forget_running(struct work *work)
{
	while (work->running.count) {
		struct job *job = work->running.items[0];

		if (job->frame)
			job->frame->notes |= NOTE_LOST;
		stop(work, job, 0);
	}
}

/* Nothing was counted between the last sample and @begin_ns. */
void work_skip_to(struct work *work, uint64_t begin_ns)
{
	vec_for_each(frame, &work->unsampled) {
		if ((*frame)->first_work_ns < begin_ns)
			(*frame)->notes |= NOTE_UNSAMPLED;
	}
}

/* Hands out a sample. With no @counts, only says that it was missed. */
void work_share(struct work *work, struct layout *layout, const double *counts,
		unsigned int notes)
{
	double total_ns = work->foreign_ns;

	/* With no job in it, a sample holds only what trails the last one. */
	if (total_ns == 0 && !work->unsampled.count && work->latest && counts)
		frame_add_counts(work->latest, layout, counts, 1);

	vec_for_each(frame, &work->unsampled)
		total_ns += (*frame)->unsampled_ns;
	if (work->unsampled.count > 1 || work->foreign_ns > 0)
		notes |= NOTE_SHARED;

	vec_for_each(frame, &work->unsampled) {
		if (counts)
			frame_add_counts(*frame, layout, counts,
					 (*frame)->unsampled_ns / total_ns);
		(*frame)->notes |= counts ? notes : NOTE_UNSAMPLED;
		(*frame)->unsampled_ns = 0;
		frame_put(*frame);
	}
	work->unsampled.count = 0;
	work->foreign_ns = 0;
}

/* Settles the figures that depend on what was, and was not, seen. */
void work_conclude(const struct work *work, struct frame *frame, bool has_spans)
{
	if (frame->unfinished)
		frame->notes |= NOTE_UNFINISHED;
	if (frame->unsampled_ns > 0)
		frame->notes |= NOTE_UNSAMPLED;
	if (frame->job_ns > 0)
		frame->clock_hz = frame->job_cycles / frame->job_ns * 1e9;

	if (frame->timed_jobs && frame->timed_jobs == frame->jobs) {
		frame->gpu_ns = frame->timed_ns;
		frame->notes &= ~NOTE_INFERRED;
	}

	if (work_sees_jobs(work) && frame->jobs == 0) {
		/* It had none, whatever seemed to be so when it ended. */
		frame->notes &= NOTE_PARTIAL | NOTE_LOST | NOTE_ELSEWHERE;
		if (frame->layout)
			frame_add_counts(
				frame, frame->layout,
				frame->variables + METRIC_FIRST_COUNTER, -1);
		else if (work->layout)
			frame_add_counts(frame, work->layout, NULL, 0);
	} else if (frame->notes & NOTE_ESTIMATED) {
		frame->jobs = NAN;
		if (!has_spans)
			frame->gpu_ns =
				frame->clock_hz > 0 ?
					frame_metric(frame, "gpu_cycles") /
						frame->clock_hz * 1e9 :
					NAN;
	} else if (!work_sees_jobs(work)) {
		frame->gpu_ns = NAN;
	}

	/* A session with no counters has not missed any. */
	if (!work->layout)
		frame->notes &= ~NOTE_UNSAMPLED;
}

/* When the oldest job that is on the GPU started; with none, UINT64_MAX. */
uint64_t work_running_since_ns(const struct work *work)
{
	uint64_t ns = UINT64_MAX;

	vec_for_each(job, &work->running)
		ns = MIN(ns, (*job)->stint.span.begin_ns);
	return ns;
}

void work_free(struct work *work)
{
	work_share(work, NULL, NULL, 0);
	map_free(&work->jobs, job_free);
	frame_put(work->latest);
	free(work->running.items);
	free(work->unsampled.items);
}
