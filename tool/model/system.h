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
	uint64_t top_hz; /* the most that it has, or has been seen to reach */
	uint64_t limit_hz; /* 0 for none */
	uint8_t heat; /* a bit for each way in which heat is holding it back */
	bool is_off;
	bool is_main;
};

#define CPU_CAPACITY_FULL 1024

/* Each is 0 if it is not known. */
struct cpu {
	uint64_t values[GPUPROF_CPU_TOP + 1];
};

/* What is given of a frame's display. Each is 0 if it is not known. */
struct display {
	uint64_t refresh_ns;
	uint32_t width;
	uint32_t height;
};

/* What the descriptors and state so far have said. All zeros is a new one. */
struct system {
	enum gpuprof_boundary boundary; /* the kind that frames are counted in */
	bool names_process; /* the session was for one process */
	struct gpu gpus[GPUPROF_MAX_GPUS];
	bool began_at_boot; /* as the module loaded, soon after the kernel started */
	bool lacks_jobs; /* the source of some GPU cannot give them */
	struct props board;
	struct cpu cpus[UINT8_MAX + 1];
	struct display displays[GPUPROF_MAX_DISPLAYS];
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
bool layout_counts(const struct layout *layout,
		   const struct gpuprof_sample *sample,
		   double counts[GPUPROF_MAX_COUNTERS]);
const struct expr *layout_metric(struct layout *layout, const char *name);
void gpu_update(struct gpu *gpu, const struct gpuprof_value *value);
char *gpu_describe(const struct gpu *gpu);
uint64_t gpu_clock_hz(const struct gpu *gpu);
uint64_t gpu_ceiling_hz(const struct gpu *gpu);
double gpu_speed(const struct gpu *gpu);
double cpu_speed(const struct cpu *cpu);

#endif
