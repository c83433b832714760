/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_SESSION_H
#define GPUPROF_COMMANDS_SESSION_H

#include "capture/drain.h"
#include "commands/command.h"

/* What start, record and top have in common. */

#define BOUNDARY_FLAG                                                                                              \
	{                                                                                                          \
		"boundary", 0, "KIND",                                                                             \
			"what ends a frame: flip (default); app, its swaps or marks; or driver, its flag on a job" \
	}
#define COUNTERS_FLAG                                                             \
	{                                                                         \
		"counters", 0, "NAMES",                                           \
			"only these counters and metrics; or all (default), none" \
	}
#define LIFT_GUARD_FLAG                                                         \
	{                                                                       \
		"lift-guard", 0, NULL,                                          \
			"lift a driver's guard on its counters while recording" \
	}
#define DISCARD_FLAG                                                    \
	{                                                               \
		"discard", 0, NULL,                                     \
			"drop the last session even if it is not saved" \
	}

extern const struct flag session_flags[];

int session_start(struct drain *drain, const struct arguments *arguments,
		  pid_t command);
int session_start_watch(struct drain *drain, const struct arguments *arguments,
			struct sink *sink);

#endif
