/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_FRAMES_H
#define GPUPROF_MODEL_FRAMES_H

#include "model/frame.h"
#include "model/threads.h"
#include "model/timeline.h"

/* The longest that a frame waits for its work to end. */
#define FRAMES_GIVE_UP_NS (10 * NS_PER_S)

/* Makes frames from records, and gives each when no more can be learned of it. */
struct frames;

typedef int (*frame_handler)(void *data, const struct system *system,
			     const struct frame *frame);

/**
 * struct frames_options - how frames are made, and for whom
 * @handler: gets each
 * @stint_handler: if there is one, gets each stint as it ends
 * @data: for both
 * @gpu: that figures are for; with -1, each process's main one or its first
 * @budget_ns: in place of the board's budget and the pace; or 0
 */
struct frames_options {
	frame_handler handler;
	void (*stint_handler)(void *data, uint8_t gpu,
			      const struct stint *stint);
	void *data;
	int gpu;
	uint64_t budget_ns;
};

struct frames *frames_new(const struct frames_options *options);
int frames_take(void *frames, const struct gpuprof_record *record);
int frames_advance(struct frames *frames, uint64_t now);
const struct system *frames_system(const struct frames *frames);
const char *frames_process_name(const struct frames *frames, uint32_t pid);
int frames_gpu(const struct frames *frames);
bool frames_see_work(const struct frames *frames, uint8_t gpu);
const struct threads *frames_threads(const struct frames *frames, uint32_t pid);
bool frames_mind_loss(const struct frames *frames,
		      const struct gpuprof_lost *lost);
uint64_t frames_settled_ns(const struct frames *frames, uint64_t now);
void frames_free(struct frames *frames);

#endif
