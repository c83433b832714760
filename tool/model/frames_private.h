/* SPDX-License-Identifier: GPL-2.0 */
/* Between frames.c, which takes the records, and settle.c, which gives the frames. */
#ifndef GPUPROF_MODEL_FRAMES_PRIVATE_H
#define GPUPROF_MODEL_FRAMES_PRIVATE_H

#include "model/effort.h"
#include "model/frames.h"
#include "model/process.h"
#include "model/slices.h"
#include "model/work.h"

struct gpu_work {
	struct work work;
	struct slices slices;
	struct timeline timeline;
	uint64_t shared_ns; /* when frames last stopped waiting for a sample */
};

struct frames {
	struct frames_options options;
	struct system system;
	int first_gpu;
	struct processes processes;
	DECLARE_VEC(struct frame *, queue);
	size_t given; /* from the front of the queue */
	uint64_t advanced_ns;
	uint64_t lost_until_ns;
	enum frame_note lost_note;
	bool in_loss;
	uint64_t marks_lost_until_ns;
	bool has_clients;
	struct gpu_work gpus[GPUPROF_MAX_GPUS];
	uint32_t cpu_pids[UINT8_MAX + 1]; /* the last followed process on each */
	struct scene scene;
};

void frames_share(struct gpu_work *gpu, uint64_t now, struct layout *layout,
		  const double *counts, unsigned int notes);

#endif
