/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_PACE_H
#define GPUPROF_MODEL_PACE_H

#include "model/frame.h"

#define PACE_HISTORY 9

/* How one process has been pacing one display. It starts as zeros. */
struct pace {
	uint8_t refreshes[PACE_HISTORY]; /* that its last frames took */
	size_t frames;
	struct effort efforts[PACE_HISTORY]; /* of the last that were on time */
	size_t effort_count;
	uint32_t last_number;
	uint64_t last_shown_ns;
	bool was_idle; /* before its last frame */
};

/* Call these with each frame in turn, and measure its effort between them. */
void pace_read(struct pace *pace, struct frame *frame, uint64_t budget_ns);
void pace_judge(struct pace *pace, struct frame *frame, uint64_t budget_ns);

#endif
