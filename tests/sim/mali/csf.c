// SPDX-License-Identifier: GPL-2.0
/*
 * The stand-in's CSF front end: a Mali-G710. Unlike kbase's model, it reports a
 * busy span after each kick, late and from a worker, as firmware does.
 */
#include <linux/slab.h>

#include "sim.h"

struct queue {
	struct sim_context *context;
	struct delayed_work report;
	u64 kicked_ns;
};

__hookable void
kbase_gpu_metrics_ctx_start_activity(struct sim_context *context, u64 ns)
{
}

__hookable void kbase_gpu_metrics_ctx_end_activity(struct sim_context *context,
						   u64 ns)
{
}

static void report(struct work_struct *work)
{
	const struct queue *queue =
		container_of(work, struct queue, report.work);

	kbase_gpu_metrics_ctx_start_activity(queue->context, queue->kicked_ns);
	kbase_gpu_metrics_ctx_end_activity(queue->context,
					   queue->kicked_ns + SIM_KICK_BUSY_NS);
}

__hookable void kbase_csf_queue_kick(struct sim_context *context, void *request)
{
	struct queue *queue = context->queues;

	flush_delayed_work(&queue->report);
	queue->kicked_ns = ktime_get_raw_ns();
	schedule_delayed_work(&queue->report, HZ / 10);
}

static long csf_ioctl(struct sim_context *context, unsigned int cmd, void *arg)
{
	if (cmd == MALI_QUEUE_KICK)
		kbase_csf_queue_kick(context, arg);
	return cmd == MALI_QUEUE_KICK || cmd == MALI_QUEUE_REGISTER ?
		       0 :
		       -ENOIOCTLCMD;
}

static int csf_open(struct sim_context *context)
{
	struct queue *queue = kzalloc(sizeof(*queue), GFP_KERNEL);

	if (!queue)
		return -ENOMEM;
	queue->context = context;
	INIT_DELAYED_WORK(&queue->report, report);
	context->queues = queue;
	return 0;
}

static void csf_close(struct sim_context *context)
{
	struct queue *queue = context->queues;

	flush_delayed_work(&queue->report);
	kfree(queue);
}

static int csf_add_device(struct sim_device *device)
{
	return 0;
}

const struct sim_frontend sim_frontend = {
	.product = 0xa802,
	.cores = 10,
	.counters = MALI_PLANT_VALUES_CSF,
	.version_ioctl = MALI_VERSION_CSF,
	.version = 1,
	.add_device = csf_add_device,
	.open = csf_open,
	.close = csf_close,
	.ioctl = csf_ioctl,
};
