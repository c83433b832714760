/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_LAYER_H
#define GPUPROF_COMMANDS_LAYER_H

/* These change the environment, for the commands that are started afterwards. */

int layer_load(const char *wishes);
int layer_load_inspector(void);

#endif
