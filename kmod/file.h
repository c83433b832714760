/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_FILE_H
#define _GPUPROF_FILE_H

#include <linux/types.h>

int gpuprof_file_read(const char *path, char *text, size_t size);
int gpuprof_file_read_u64(const char *path, u64 *value);
int gpuprof_file_write(const char *path, const char *text);

#endif
