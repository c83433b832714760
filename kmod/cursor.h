/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_CURSOR_H
#define _GPUPROF_CURSOR_H

#include <linux/types.h>

struct gpuprof_chunk;
struct gpuprof_cursor;
struct gpuprof_stream;

enum gpuprof_cursor_role {
	GPUPROF_CURSOR_LOOKS,
	GPUPROF_CURSOR_DRAINS,
	GPUPROF_CURSOR_MIRRORS, /* the drain frees only what this has passed too */
};

struct gpuprof_cursor *gpuprof_cursor_new(struct gpuprof_stream *stream,
					  enum gpuprof_cursor_role role);
void gpuprof_cursor_free(struct gpuprof_cursor *cursor);
struct gpuprof_stream *
gpuprof_cursor_stream(const struct gpuprof_cursor *cursor);
bool gpuprof_cursor_is_ready(const struct gpuprof_cursor *cursor);
void gpuprof_cursor_go_alone(struct gpuprof_cursor *cursor);
int gpuprof_cursor_next(struct gpuprof_cursor *cursor,
			struct gpuprof_chunk *chunk);

#endif
