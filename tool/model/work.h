/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_WORK_H
#define GPUPROF_MODEL_WORK_H

#include "model/frame.h"
#include "model/timeline.h"

struct job;

/**
 * struct work - what one GPU is doing, and for which frames. It starts as zeros.
 * @jobs: those that have not ended, by id
 * @running: those on the GPU now
 * @unsampled: frames whose jobs have run since the last sample
 * @foreign_ns: and the time of jobs that belong to no frame
 * @latest: the frame whose job ran last
 * @has_queued: a job has been seen to be queued
 * @has_started: and one to start
 * @timed: the last job that the GPU timed: its queue, and its end
 * @layout: of the last sample
 * @sampled_ns: its time; at first, when the window opened
 */
struct work {
	struct map jobs;
	DECLARE_VEC(struct job *, running);
	DECLARE_VEC(struct frame *, unsampled);
	double foreign_ns;
	struct frame *latest;
	bool has_queued;
	bool has_started;
	struct {
		uint16_t queue;
		uint64_t end_ns;
	} timed;
	struct layout *layout;
	uint64_t sampled_ns;
};

void work_queue(struct work *work, const struct gpuprof_job *record,
		struct frame *frame);
void work_start(struct work *work, const struct gpuprof_job *record);
bool work_end(struct work *work, const struct gpuprof_job *record,
	      uint64_t clock_hz, struct stint *stint);
void work_charge(struct work *work, uint64_t now, uint64_t clock_hz);
void work_skip_to(struct work *work, uint64_t begin_ns);
void work_share(struct work *work, struct layout *layout, const double *counts,
		unsigned int notes);
void work_forget_running(struct work *work);
void work_conclude(const struct work *work, struct frame *frame,
		   bool has_spans);
uint64_t work_running_since_ns(const struct work *work);
void work_free(struct work *work);

/* Whether this GPU's jobs are seen, so that a frame with none had none. */
static inline bool work_sees_jobs(const struct work *work)
{
	return work->has_queued && work->has_started;
}

#endif
