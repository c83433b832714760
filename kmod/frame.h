/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_FRAME_H
#define _GPUPROF_FRAME_H

#include "gpuprof_stream.h"

void gpuprof_frames_reset(void);

/* In the user's task that does it, with interrupts off. */
void gpuprof_frame_flip(u8 display, u32 flip, u64 submitted_ns, u32 flags);
void gpuprof_frame_mark(enum gpuprof_boundary kind);
void gpuprof_frame_control(bool open);

#endif
