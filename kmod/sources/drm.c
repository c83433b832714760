// SPDX-License-Identifier: GPL-2.0
/*
 * Jobs and their owners, for the mainline drivers on the DRM scheduler.
 *
 * A job is known by its scheduler fence, which outlives it. The scheduler knows
 * when it handed a job to the driver, and not when the GPU began it, so starts
 * are estimates. Each scheduler of a GPU is one of its queues, and they are
 * numbered in the order of their first use.
 */
#ifndef COMPAT_CANNOT_USE_DRM_SCHEDULER
#include <drm/gpu_scheduler.h>

#include "job.h"
#include "list.h"
#include "process.h"
#include "session.h"

#define MSM_DRIVER "adreno"

struct queue {
	struct gpuprof_entry entry;
	u8 gpu;
	u8 number;
};

/* Protects all of these. */
static DEFINE_RAW_SPINLOCK(queue_lock);
static const struct gpuprof_gpu *gpus[GPUPROF_MAX_GPUS];
static struct gpuprof_table queues;
static DECLARE_BITMAP(numbers[GPUPROF_MAX_GPUS], GPUPROF_MAX_QUEUES);

/* msm's schedulers name the display's device. Binding memory is no GPU work. */
static bool serves(const struct drm_gpu_scheduler *sched,
		   const struct gpuprof_gpu *gpu)
{
	if (!gpu || !sched->name)
		return false;
	if (!strcmp(gpu->driver->name, MSM_DRIVER))
		return str_has_prefix(sched->name, "ring");
	return compat_sched_is_of(sched, gpu->dev) &&
	       !strstr(sched->name, "vm-bind");
}

static struct queue *add_queue(const struct drm_gpu_scheduler *sched, u8 gpu)
{
	unsigned int number =
		find_first_zero_bit(numbers[gpu], GPUPROF_MAX_QUEUES);
	struct queue *queue;

	if (number == GPUPROF_MAX_QUEUES) {
		gpuprof_session_lose(GPUPROF_LOSS_TABLE, 1);
		return NULL;
	}
	__set_bit(number, numbers[gpu]);
	queue = gpuprof_table_add(&queues, (unsigned long)sched);
	queue->gpu = gpu;
	queue->number = number;
	return queue;
}

static void remove_queue(struct queue *queue)
{
	__clear_bit(queue->number, numbers[queue->gpu]);
	gpuprof_table_remove(&queues, &queue->entry);
}

/* Returns false for a scheduler that is not a GPU's in the session. */
static bool look_up(const struct drm_gpu_scheduler *sched, struct queue *found)
{
	struct queue *queue;
	u8 gpu;

	raw_spin_lock(&queue_lock);
	queue = gpuprof_table_find(&queues, (unsigned long)sched);
	for (gpu = 0; !queue && gpu < GPUPROF_MAX_GPUS; gpu++) {
		if (serves(sched, gpus[gpu]))
			queue = add_queue(sched, gpu);
	}
	if (queue)
		*found = *queue;
	raw_spin_unlock(&queue_lock);
	return queue;
}

/* drm_sched_entity_push_job(job), in the submitter's task */
static void on_push(struct pt_regs *regs)
{
	const struct drm_sched_job *job = gpuprof_arg(void *, regs, 0);
	struct queue queue;

	if (gpuprof_in_user_task() && look_up(job->sched, &queue))
		gpuprof_job_queue(queue.gpu, gpuprof_job_key(job->s_fence),
				  job->entity);
}

/* drm_sched_fence_scheduled(fence, ...), when the driver has taken the job */
static void on_scheduled(struct pt_regs *regs)
{
	const struct drm_sched_fence *fence = gpuprof_arg(void *, regs, 0);
	struct queue queue;

	if (look_up(fence->sched, &queue))
		gpuprof_job_submit(queue.gpu, gpuprof_job_key(fence),
				   queue.number);
}

/* drm_sched_fence_finished(fence, ...). The parent is the hardware's fence. */
static void on_finished(struct pt_regs *regs)
{
	const struct drm_sched_fence *fence = gpuprof_arg(void *, regs, 0);
	u64 key = gpuprof_job_key(fence);

	if (IS_ERR_OR_NULL(fence->parent))
		gpuprof_job_end(key, GPUPROF_JOB_ABORTED);
	else if (fence->parent->error || fence->finished.error)
		gpuprof_job_end(key, GPUPROF_JOB_FAILED);
	else /* One interrupt can signal several fences, in any order. */
		gpuprof_job_end_through(key, 0);
}

/* drm_sched_fini(sched). panthor has one for each queue of each context. */
static void on_fini(struct pt_regs *regs)
{
	struct queue *queue;

	raw_spin_lock(&queue_lock);
	queue = gpuprof_table_find(&queues,
				   gpuprof_arg(unsigned long, regs, 0));
	if (queue)
		remove_queue(queue);
	raw_spin_unlock(&queue_lock);
}

static struct gpuprof_hook scheduled;

static struct gpuprof_hook fini = { .name = "drm_sched_fini",
				    .enter = on_fini };

static struct gpuprof_hook finished = {
	.name = "drm_sched_fence_finished",
	.enter = on_finished,
	.witness = &scheduled,
};

static struct gpuprof_hook scheduled = {
	.name = "drm_sched_fence_scheduled",
	.enter = on_scheduled,
	.needs = &finished,
	.witness = &finished,
};

static struct gpuprof_hook push = {
	.name = "drm_sched_entity_push_job",
	.enter = on_push,
	.needs = &finished,
	.witness = &finished,
};

static const struct module *drm_hook_module(const struct gpuprof_gpu *gpu)
{
	return gpu->driver->drm_name ? NULL : ERR_PTR(-ENODEV);
}

static void drm_add_gpu(struct gpuprof_gpu *gpu)
{
	raw_spin_lock_irq(&queue_lock);
	gpus[gpu->index] = gpu->driver->drm_name ? gpu : NULL;
	raw_spin_unlock_irq(&queue_lock);
}

static void drm_remove_gpu(struct gpuprof_gpu *gpu)
{
	struct queue *queue, *next;

	if (!gpu->driver->drm_name)
		return;

	raw_spin_lock_irq(&queue_lock);
	gpus[gpu->index] = NULL;
	gpuprof_table_for_each(queue, next, &queues) {
		if (queue->gpu == gpu->index)
			remove_queue(queue);
	}
	raw_spin_unlock_irq(&queue_lock);
	synchronize_rcu();
}

static int drm_start(void)
{
	return gpuprof_table_init(&queues,
				  GPUPROF_MAX_GPUS * GPUPROF_MAX_QUEUES,
				  sizeof(struct queue));
}

static void drm_stop(void)
{
	gpuprof_table_uninit(&queues);
}

static void drm_explain(struct gpuprof_props *props)
{
	struct gpuprof_gpu *gpu;

	gpuprof_for_each_gpu(gpu) {
		if (!gpu->dev || !gpu->driver->drm_name)
			continue;
		if (!gpuprof_source_explain_hook(props, "jobs", &finished)) {
			gpuprof_source_explain_hook(props, "job_owners", &push);
			gpuprof_source_explain_hook(props, "job_starts",
						    &scheduled);
		}
		return;
	}
	gpuprof_props_add(
		props,
		"no_gpu=no device is bound to etnaviv, panfrost, panthor, lima or msm");
}

/* Ends come before beginnings, so that nothing begins whose end is missed. */
static struct gpuprof_hook *const hooks[] = { &fini, &finished, &scheduled,
					      &push, NULL };

static const struct gpuprof_driver drivers[] = {
	{ .name = "panfrost", .drm_name = "panfrost" },
	{ .name = "panthor", .drm_name = "panthor" },
	{ .name = "lima", .drm_name = "lima", .clock = "core" },
	{ .name = MSM_DRIVER,
	  .family = "msm",
	  .drm_name = "msm",
	  .clock = "core" },
	{},
};

const struct gpuprof_source gpuprof_drm_source = {
	.name = "drm",
	.drivers = drivers,
	.hooks = hooks,
	.hook_module = drm_hook_module,
	.start = drm_start,
	.stop = drm_stop,
	.add_gpu = drm_add_gpu,
	.remove_gpu = drm_remove_gpu,
	.explain = drm_explain,
};
#endif
