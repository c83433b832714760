/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_CRITERIA_H
#define GPUPROF_COMMANDS_CRITERIA_H

#include "commands/command.h"
#include "model/run.h"

#define BUDGET_FLAG                                                                        \
	{                                                                                  \
		"budget", 0, "TIME",                                                       \
			"for a frame, as in 16.7ms or 60fps (default: its process's pace)" \
	}

/* For every command that reads frames. */
extern const struct flag criteria_flags[];

int criteria_parse(const struct arguments *arguments,
		   struct criteria *criteria);
struct run *criteria_read_run(const struct criteria *criteria,
			      const struct plan *plan, const char *path,
			      const struct watcher *watcher);

#endif
