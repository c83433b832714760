/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_SESSION_H
#define GPUPROF_COMMANDS_SESSION_H

#include "capture/drain.h"
#include "commands/command.h"

/* What start and record have in common. */

extern const struct flag session_flags[];

int session_start(struct drain *drain, const struct arguments *arguments,
		  pid_t command);

#endif
