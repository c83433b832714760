// SPDX-License-Identifier: GPL-2.0
/*
 * The worker: the one kernel thread in which drivers are called.
 *
 * Its work runs one item at a time, and not while the system suspends. It is
 * flushed under gpuprof_lock, and so never takes that.
 */
#include <linux/kthread.h>
#include <linux/sched.h>

#include "worker.h"

struct call {
	struct work_struct work;
	struct mm_struct *mm;
	int (*function)(void *data);
	void *data;
	int result;
};

static struct workqueue_struct *queue;

void gpuprof_worker_queue(struct work_struct *work)
{
	queue_work(queue, work);
}

static void make_call(struct work_struct *work)
{
	struct call *call = container_of(work, struct call, work);

	if (call->mm)
		kthread_use_mm(call->mm);
	call->result = call->function(call->data);
	if (call->mm)
		kthread_unuse_mm(call->mm);
}

/* Runs @function in the worker, in the caller's address space if it has one. */
int gpuprof_worker_call(int (*function)(void *data), void *data)
{
	struct call call = { .mm = current->mm,
			     .function = function,
			     .data = data };

	INIT_WORK_ONSTACK(&call.work, make_call);
	gpuprof_worker_queue(&call.work);
	flush_work(&call.work);
	destroy_work_on_stack(&call.work);
	return call.result;
}

int gpuprof_worker_init(void)
{
	queue = alloc_ordered_workqueue("gpuprof", WQ_HIGHPRI | WQ_FREEZABLE);
	return queue ? 0 : -ENOMEM;
}

void gpuprof_worker_uninit(void)
{
	destroy_workqueue(queue);
}
