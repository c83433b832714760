/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_TIMELINE_H
#define GPUPROF_MODEL_TIMELINE_H

#include "model/spans.h"
#include "model/system.h"
#include "model/track.h"

/**
 * struct stint - a job's time on a GPU, or a busy span where there are no jobs
 * @ns: when its end was reported
 * @queued_ns: since when it had been waiting, or 0
 * @span: in which it ran
 * @pid: its owner, or 0
 * @job: its id, or 0
 * @queue: or GPUPROF_NO_QUEUE
 * @flags: GPUPROF_JOB_*, of its start and its end
 * @yielded_ns: of @span, the time in which other jobs ran in its place
 */
struct stint {
	uint64_t ns;
	uint64_t queued_ns;
	struct span span;
	uint32_t pid;
	uint32_t job;
	uint16_t queue;
	uint16_t flags;
	uint64_t yielded_ns;
};

/* How a GPU is from @ns on. @speed is as gpu_speed() gives it. */
struct condition {
	uint64_t ns;
	float speed;
	bool is_limited;
	bool is_hot;
	bool is_off;
};

/* What one GPU has been doing of late. All zeros is nothing. */
struct timeline {
	DECLARE_VEC(struct stint, stints);
	DECLARE_VEC(struct condition, conditions);
	bool has_spans;
};

void timeline_add(struct timeline *timeline, const struct stint *stint);
void timeline_update(struct timeline *timeline, const struct gpu *gpu,
		     uint64_t now);
void timeline_free(struct timeline *timeline);

#endif
