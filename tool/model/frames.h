/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_FRAMES_H
#define GPUPROF_MODEL_FRAMES_H

#include "model/frame.h"

/* The longest that a frame waits for its work to end. */
#define FRAMES_GIVE_UP_NS (10 * NS_PER_S)

/* Makes frames from records, and gives each when no more can be learned of it. */
struct frames;

typedef int (*frame_handler)(void *data, const struct system *system,
			     const struct frame *frame);

/* With a @gpu of -1, each process's figures are for the main GPU, or its first. */
struct frames *frames_new(frame_handler handler, void *data, int gpu);
int frames_take(void *frames, const struct gpuprof_record *record);
int frames_advance(struct frames *frames, uint64_t now);
const struct system *frames_system(const struct frames *frames);
void frames_free(struct frames *frames);

#endif
