/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_WRITER_H
#define GPUPROF_CAPTURE_WRITER_H

#include "capture/output.h"
#include "capture/tally.h"

struct writer;

struct writer *writer_open(struct output *output, struct tally *tally);
enum chunks_result writer_copy(struct writer *writer, struct chunks *chunks);
int writer_close(struct writer *writer, int err);

#endif
