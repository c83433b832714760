/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_BLAME_H
#define GPUPROF_MODEL_BLAME_H

#include "model/effort.h"

/* Each gives the finding of the scene's frame its detail, and its culprit if any. */
void blame_holder(const struct scene *scene);
void blame_other(const struct scene *scene);
/* Returns whether it cannot have been waiting for a GPU. */
bool blame_sleep(const struct scene *scene);

#endif
