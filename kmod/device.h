/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_DEVICE_H
#define _GPUPROF_DEVICE_H

struct file;
struct gpuprof_stream;

int gpuprof_device_init(void);
void gpuprof_device_uninit(void);
int gpuprof_device_set_drain(struct file *file, struct gpuprof_stream *stream);

#endif
