/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_REGION_H
#define _GPUPROF_REGION_H

#include <linux/types.h>

struct gpuprof_props;
struct gpuprof_stream;

int gpuprof_region_init(void);
void gpuprof_region_uninit(void);
void gpuprof_region_describe(struct gpuprof_props *props);

/* Under gpuprof_lock. */
void gpuprof_region_start(struct gpuprof_stream *stream);
void gpuprof_region_stop(void);
void gpuprof_region_clear(void);

/* From any context, between start and stop. */
void gpuprof_region_kick(void);

/* previous.c. It keeps @stream, which may be NULL, and frees it in the end. */
int gpuprof_previous_init(void *stream, size_t size);
void gpuprof_previous_uninit(void);

#endif
