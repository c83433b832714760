/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_STINT_H
#define GPUPROF_VIEWS_STINT_H

#include "model/timeline.h"
#include "views/cell.h"

#define STINT_FLAGS_MAX 64

static inline uint16_t stint_all_flags(const struct stint *stint)
{
	return stint->flags | (stint->yielded_ns ? GPUPROF_JOB_PREEMPTED : 0);
}

/* NULL if there are none. */
static inline const char *stint_flag_names(uint16_t flags,
					   char buffer[STINT_FLAGS_MAX])
{
	static const char *const names[] = { "preempted", "failed", "aborted",
					     "estimate" };

	return cell_flag_names(buffer, STINT_FLAGS_MAX, flags, names,
			       ARRAY_SIZE(names));
}

#endif
