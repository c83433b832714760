/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_SLICES_H
#define GPUPROF_MODEL_SLICES_H

#include "model/frame.h"

/* What has been counted since the window opened. */
struct totals {
	uint64_t misses;
	uint64_t saturations;
	double counts[GPUPROF_MAX_COUNTERS];
};

/**
 * struct slices - one GPU's counters, placed by time. It starts as zeros.
 * @layout: of the totals
 * @totals: so far
 * @takers: for each process, the totals that its frames have had
 * @waiting: frames that have ended since the last sample
 * @user: the last process to show that it was using the GPU
 * @user_ns: when
 * @crowded_ns: the last time that two did within a second
 */
struct slices {
	struct layout *layout;
	struct totals totals;
	struct map takers;
	DECLARE_VEC(struct frame *, waiting);
	uint32_t user;
	uint64_t user_ns;
	uint64_t crowded_ns;
};

void slices_note_user(struct slices *slices, uint32_t pid, uint64_t now);
void slices_add_frame(struct slices *slices, struct frame *frame,
		      uint64_t opened_ns);
void slices_share(struct slices *slices, struct layout *layout,
		  const double *counts, unsigned int notes);
void slices_free(struct slices *slices);

#endif
