/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_MARKS_H
#define _GPUPROF_MARKS_H

#include <linux/types.h>

int gpuprof_marks_init(void);
void gpuprof_marks_uninit(void);
void gpuprof_mark_text(u32 pid, const char *text, size_t len);

#endif
