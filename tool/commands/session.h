/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_SESSION_H
#define GPUPROF_COMMANDS_SESSION_H

#include "capture/drain.h"
#include "commands/command.h"

/* What start and record have in common. */

/* clang-format off */
#define SESSION_FLAGS \
	{ "output", 'o', "FILE", "the capture (default: gpuprof-DATE-TIME.gpc)" }, \
	FORCE_FLAG, \
	{ "frames", 0, "N|A-B", "the first N frames, or frames A to B" }, \
	{ "duration", 0, "TIME", "close the window this long after it opens, as in 5s" }, \
	{ "process", 0, "NAME", "count the frames of the process with this name" }, \
	{ "pid", 0, "PID", "count the frames of this process" }, \
	{ "boundary", 0, "KIND", "what ends a frame: flip (default), or app for its marks" }, \
	{ "app-control", 0, NULL, "let the process open and close the window with marks" }, \
	{ "counters", 0, "NAMES", "only these counters and metrics; or all (default), none" }, \
	{ "rate", 0, "HZ", "timed counter samples a second (default: 20)" }, \
	{ "buffer-kb", 0, "KB", "the ring for each CPU (default: 1024)" }, \
	{ "discard", 0, NULL, "drop the last session even if it is not saved" }
/* clang-format on */

int session_start(struct drain *drain, const struct arguments *arguments,
		  pid_t command);

#endif
