/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_HOLDINGS_H
#define GPUPROF_CAPTURE_HOLDINGS_H

#include "capture/control.h"

/* What one process has on a GPU, for each enum gpuprof_pool. */
struct holding {
	uint32_t pid;
	char name[32];
	uint64_t bytes[GPUPROF_POOLS];
};

/* One GPU's memory. A pool's size is 0 if it has none of its own, or will not say. */
struct holdings {
	DECLARE_VEC(struct holding, processes);
	uint64_t used[GPUPROF_POOLS];
	uint64_t size[GPUPROF_POOLS];
	bool lacks_sizes;
};

int holdings_read(struct holdings *holdings, struct control *control,
		  const struct status_item *gpu);

#endif
