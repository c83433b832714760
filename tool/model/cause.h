/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_CAUSE_H
#define GPUPROF_MODEL_CAUSE_H

#include "model/effort.h"

/* Gives the scene's frame, which was late, its cause and the evidence for it. */
void cause_find(const struct scene *scene);

#endif
