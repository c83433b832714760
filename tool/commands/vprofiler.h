/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_VPROFILER_H
#define GPUPROF_COMMANDS_VPROFILER_H

#include "commands/command.h"

#define VPROFILER_OFF 1

int vprofiler_obey(struct arguments *arguments);
void vprofiler_hide(void);

#endif
