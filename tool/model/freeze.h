/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_FREEZE_H
#define GPUPROF_MODEL_FREEZE_H

#include "model/system.h"

#define FREEZE_NS (2 * NS_PER_S)

/* Watches records for a frozen screen. All zeros is a new one. */
struct freeze {
	struct map drawers; /* the processes that have ended a frame */
	uint64_t flipped_ns[GPUPROF_MAX_DISPLAYS]; /* a flip that is not shown yet */
	bool shows[GPUPROF_MAX_DISPLAYS]; /* it says when one is */
	uint64_t last_frame_ns;
	uint64_t reported_ns;
	bool is_suspended;
};

void freeze_take(struct freeze *freeze, const struct system *system,
		 const struct gpuprof_record *record);
uint64_t freeze_find(struct freeze *freeze, uint64_t now);
void freeze_free(struct freeze *freeze);

#endif
