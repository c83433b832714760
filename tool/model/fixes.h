/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_FIXES_H
#define GPUPROF_MODEL_FIXES_H

#include "model/frame.h"

/* Late frames that have one cause, detail and culprit, and their time past the budget. */
struct fix {
	struct frame *worst;
	size_t frames;
	double overrun_ns;
};

/* What there is to fix in a run of frames. All zeros is nothing. */
struct fixes {
	DECLARE_VEC(struct fix, list);
};

void fixes_offer(struct fixes *fixes, const struct frame *frame);
void fixes_sort(struct fixes *fixes);
void fixes_free(struct fixes *fixes);

#endif
