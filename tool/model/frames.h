/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_FRAMES_H
#define GPUPROF_MODEL_FRAMES_H

#include "model/frame.h"

/* Makes frames from records, and gives each when no more can be learned of it. */
struct frames;

typedef int (*frame_handler)(void *data, const struct system *system,
			     const struct frame *frame);

/* With a @gpu of -1, each process's figures are for the first GPU that it uses. */
struct frames *frames_new(frame_handler handler, void *data, int gpu);
int frames_take(void *frames, const struct gpuprof_record *record);
int frames_finish(struct frames *frames);
void frames_free(struct frames *frames);

#endif
