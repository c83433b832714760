/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_WORKER_H
#define _GPUPROF_WORKER_H

#include <linux/workqueue.h>

int gpuprof_worker_init(void);
void gpuprof_worker_uninit(void);
void gpuprof_worker_queue(struct work_struct *work);
int gpuprof_worker_call(int (*function)(void *data), void *data);

#endif
