/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_WRITER_H
#define GPUPROF_CAPTURE_WRITER_H

#include "capture/chunks.h"
#include "capture/output.h"

struct writer;

struct writer *writer_open(struct output *output, bool is_live);
int writer_put(struct writer *writer, const struct gpuprof_chunk *chunk);
void writer_label(struct writer *writer, const char *props, size_t size);
int writer_flush(struct writer *writer);
uint64_t writer_size(const struct writer *writer);
int writer_close(struct writer *writer, int err);

#endif
