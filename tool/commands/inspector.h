/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_INSPECTOR_H
#define GPUPROF_COMMANDS_INSPECTOR_H

#include "inspection/inspection.h"

int inspector_run(struct inspection *inspection, char **argv, uint32_t frame,
		  bool wants_pictures);

#endif
