/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TESTS_UNIT_SCRIPT_H
#define TESTS_UNIT_SCRIPT_H

#include "model/frames.h"
#include "unit.h"

#define REFRESH_MS 16.0
#define NS(ms) ((uint64_t)((1000 + (ms)) * 1e6))
#define APP 7
#define OTHER 8
#define FRAMES_MAX 2048
#define COUNTERS_MAX 3

union any_record {
	struct gpuprof_record head;
	struct gpuprof_value value;
	struct gpuprof_job job;
	struct gpuprof_span span;
	struct gpuprof_frame frame;
	struct gpuprof_shown shown;
	struct gpuprof_display display;
	struct gpuprof_thread thread;
	struct gpuprof_sample sample;
	struct gpuprof_layout layout;
	uint8_t bytes[96];
};

/* What differs in one frame, in ms. */
struct fault {
	double cpu, gpu, io, preempted, other, fence, display;
	double compiling, uploading; /* of those, in such calls */
	bool finishes; /* it waits for the GPU in mid-frame, and at the end */
};

#define ADD(type, member, pid, ms)                                         \
	(&add(GPUPROF_REC_##type, sizeof(((union any_record *)0)->member), \
	      pid, ms)                                                     \
		  ->member)

struct script {
	DECLARE_VEC(union any_record, list);
};

extern struct script script;
extern struct frame *rows[FRAMES_MAX];
extern struct frames *frames;
extern double now, gpu_free, shown, submitted, usual_cpu, usual_gpu;
extern uint32_t frame_count, job_count;
extern bool has_only_spans;

union any_record *add(uint8_t type, size_t size, uint32_t pid, double ms);
void begin(const char *family, const char *product, double cpu_ms,
	   double gpu_ms);
bool draw(struct fault fault);
void draw_soundly(unsigned int count);
int keep(void *data, const struct system *system, const struct frame *frame);
void play(uint64_t budget_ns);
const char *cause_of(uint32_t number);
void expect(uint32_t number, const char *cause, const char *detail);

#endif
