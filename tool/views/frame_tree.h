/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_FRAME_TREE_H
#define GPUPROF_VIEWS_FRAME_TREE_H

#include "model/sample.h"
#include "views/table.h"

/* Every figure of a frame, beside its median. The @table starts as zeros. */
void frame_tree_put(struct table *table, FILE *out, enum format format,
		    const struct frame *frame, const struct sample *sample);

#endif
