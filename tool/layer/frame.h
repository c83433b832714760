/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_FRAME_H
#define GPUPROF_LAYER_FRAME_H

#include "layer/base.h"

/* The words of GPUPROF_LAYER. */
enum wish {
	WISH_SYNC, /* drain the GPU at each boundary */
	WISH_FINISH, /* frames end at glFinish(), not at swaps */
	WISH_PASSES, /* time render passes on the GPU */
};

bool frame_wishes(enum wish wish);
void frame_expect(void);
void frame_before_swap(void);
void frame_after_swap(void);
void frame_after_finish(void);
bool frame_move_window(bool open);

/* For gpuprof.h. */
EXPORT void gpuprof_layer_frame(void);

#endif
