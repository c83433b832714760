/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_QUERY_H
#define GPUPROF_MODEL_QUERY_H

#include "model/frame.h"

/* A condition on a frame's figures, such as "frame_time > 33ms". */
struct query;

struct query *query_new(const char *text);
bool query_matches(struct query *query, const struct frame *frame);
void query_free(struct query *query);

#endif
