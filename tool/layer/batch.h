/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_BATCH_H
#define GPUPROF_LAYER_BATCH_H

#include "gpuprof_marks.h"
#include "layer/base.h"

/* Marks for one write. Set @size to 0 first; @last is where the latest begins. */
struct batch {
	size_t size;
	size_t last;
	char bytes[GPUPROF_MARKS_BATCH_MAX] __attribute__((aligned(4)));
};

bool batch_has_reader(void);
void batch_begin(struct batch *batch, enum gpuprof_mark_kind kind);
void batch_put(struct batch *batch, const void *bytes, size_t size);
void batch_send(const struct batch *batch);

#endif
