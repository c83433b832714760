/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_SYSTEM_H
#define GPUPROF_MODEL_SYSTEM_H

#include "base/map.h"
#include "capture/record.h"
#include "model/metric.h"

/* The counters in a GPU's samples. It lives as long as the system. */
struct layout {
	const struct gpu *gpu;
	struct counter_ids ids;
	struct map metrics; /* compiled for it; the key is the name's address */
};

struct gpu {
	struct props props;
	const struct gpu_model *model;
	uint64_t clock_hz[GPUPROF_CLOCK_DRIVER + 1]; /* 0 if it is not known */
	uint64_t scale; /* the same */
	uint64_t pin_hz; /* the least that it is held to, or 0 */
	bool is_main;
};

/* What the descriptors and state so far have said. All zeros is a new one. */
struct system {
	enum gpuprof_boundary boundary; /* the kind that frames are counted in */
	bool names_process; /* the session was for one process */
	struct gpu gpus[GPUPROF_MAX_GPUS];
	uint64_t refresh_ns[GPUPROF_MAX_DISPLAYS];
	uint64_t pixels[GPUPROF_MAX_DISPLAYS];
	uint64_t budget_ns; /* for a frame, or 0 */
	uint64_t opened_ns;
	uint64_t suspended_ns; /* the latest time, or 0 */
	uint64_t resumed_ns;
	struct map layouts;
	struct map names;
};

void system_update(struct system *system, const struct gpuprof_record *record);
void system_free(struct system *system);
const char *system_process_name(const struct system *system, uint32_t pid);
struct layout *system_layout(const struct system *system,
			     const struct gpuprof_sample *sample);
const struct expr *layout_metric(struct layout *layout, const char *name);
uint64_t gpu_clock_hz(const struct gpu *gpu);

#endif
