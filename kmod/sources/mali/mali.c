// SPDX-License-Identifier: GPL-2.0
/*
 * The source for Arm's kbase driver: its devices and contexts.
 *
 * kbase's structures differ with release and configuration, so their addresses
 * serve only as keys.
 */
#include <linux/device.h>

#include "../list.h"
#include "file.h"
#include "job.h"
#include "mali.h"
#include "process.h"
#include "session.h"

#define MAX_CONTEXTS 1024
/* A context points to its device in its second word, from r21 to r50. */
#define CONTEXT_WORDS 4

/* Of the GPUs in the session: kbase's device, and the N of its maliN. */
static const void *devices[GPUPROF_MAX_GPUS];
static int ids[GPUPROF_MAX_GPUS];

DEFINE_RAW_SPINLOCK(gpuprof_mali_lock);
static struct gpuprof_table contexts;

int gpuprof_mali_gpu_of_device(const void *kbdev)
{
	int gpu;

	for (gpu = 0; kbdev && gpu < GPUPROF_MAX_GPUS; gpu++) {
		if (READ_ONCE(devices[gpu]) == kbdev)
			return gpu;
	}
	return -1;
}

int gpuprof_mali_gpu_of_context(const void *kctx)
{
	const void *const *words = kctx;
	int i, gpu = -1;

	for (i = 1; kctx && gpu < 0 && i <= CONTEXT_WORDS; i++)
		gpu = gpuprof_mali_gpu_of_device(words[i % CONTEXT_WORDS]);
	return gpu;
}

int gpuprof_mali_gpu_of_id(u32 id)
{
	int gpu;

	for (gpu = 0; gpu < GPUPROF_MAX_GPUS; gpu++) {
		if (READ_ONCE(devices[gpu]) && ids[gpu] == id)
			return gpu;
	}
	return -1;
}

/* How many are in the session. */
unsigned int gpuprof_mali_gpus(void)
{
	unsigned int gpu, count = 0;

	for (gpu = 0; gpu < GPUPROF_MAX_GPUS; gpu++)
		count += !!READ_ONCE(devices[gpu]);
	return count;
}

/* With @learn, a context that is not known yet is taken for the caller's. */
struct gpuprof_mali_context *gpuprof_mali_context(const void *kctx, bool learn)
{
	struct gpuprof_mali_context *context;
	int gpu;

	lockdep_assert_held(&gpuprof_mali_lock);
	context = gpuprof_table_find(&contexts, (unsigned long)kctx);
	if (context || !learn || !gpuprof_in_user_task())
		return context;

	gpu = gpuprof_mali_gpu_of_context(kctx);
	if (gpu < 0)
		return NULL;

	context = gpuprof_table_add(&contexts, (unsigned long)kctx);
	if (!context) {
		gpuprof_session_lose(GPUPROF_LOSS_TABLE, 1);
		return NULL;
	}
	context->pid = current->tgid;
	context->gpu = gpu;
	context->active = 0;
	return context;
}

/* kbase_destroy_context(kctx) */
static void on_destroy(struct pt_regs *regs)
{
	const void *kctx = gpuprof_arg(void *, regs, 0);
	struct gpuprof_mali_context *context;
	int gpu = gpuprof_mali_gpu_of_context(kctx);

	raw_spin_lock(&gpuprof_mali_lock);
	context = gpuprof_mali_context(kctx, false);
	if (context)
		gpuprof_table_remove(&contexts, &context->entry);
	raw_spin_unlock(&gpuprof_mali_lock);

	if (gpu >= 0)
		gpuprof_jobs_abort(gpu, kctx);
}

static struct gpuprof_hook destroy = { .name = "kbase_destroy_context",
				       .enter = on_destroy };

static void mali_add_gpu(struct gpuprof_gpu *gpu)
{
	if (gpu->source != &gpuprof_mali_source)
		return;

	gpuprof_mali_jobs_reset(gpu->index);
	ids[gpu->index] = gpuprof_mali_node_number(gpu);
	/* A hook that finds the device must also see the above. */
	smp_store_release(&devices[gpu->index], dev_get_drvdata(gpu->dev));
}

static void mali_remove_gpu(struct gpuprof_gpu *gpu)
{
	if (gpu->source != &gpuprof_mali_source)
		return;

	WRITE_ONCE(devices[gpu->index], NULL);
	synchronize_rcu();
}

static int mali_start(void)
{
	return gpuprof_table_init(&contexts, MAX_CONTEXTS,
				  sizeof(struct gpuprof_mali_context));
}

static void mali_stop(void)
{
	gpuprof_table_uninit(&contexts);
}

static void mali_explain(struct gpuprof_props *props)
{
	if (gpuprof_source_explain_gpu(props, &gpuprof_mali_source) &&
	    !gpuprof_hook_was_used(&destroy))
		return;

	if (gpuprof_hook_was_used(&gpuprof_mali_kick)) {
		gpuprof_props_add(
			props,
			"no_jobs=a CSF GPU's firmware schedules them out of the kernel's sight; kicks, busy spans and counters are recorded instead");
		gpuprof_source_explain_hook(props, "busy_spans",
					    &gpuprof_mali_inactive);
	} else if (!gpuprof_source_explain_hook(props, "jobs",
						&gpuprof_mali_jd_done)) {
		gpuprof_source_explain_hook(props, "job_owners",
					    &gpuprof_mali_add_job);
		gpuprof_source_explain_hook(props, "job_starts",
					    &gpuprof_mali_hw_submit);
		gpuprof_source_explain_hook(props, "job_faults",
					    &gpuprof_mali_complete_hw);
		gpuprof_source_explain_hook(props, "preemption",
					    &gpuprof_mali_unpull);
	}

	if (gpuprof_hook_was_used(&destroy) && !gpuprof_mali_has_totals() &&
	    !gpuprof_source_explain_hook(props, "memory",
					 &gpuprof_mali_memory_change))
		gpuprof_props_add(
			props,
			"no_memory_totals=they need CONFIG_TRACE_GPU_MEM and no other vendor's GPU, so imported buffers are left out, and a process that is older than the session shows only its changes");
}

/* Ends come before beginnings, so that nothing begins whose end is missed. */
static struct gpuprof_hook *const hooks[] = {
	&destroy,
	&gpuprof_mali_jd_done,
	&gpuprof_mali_unpull,
	&gpuprof_mali_complete_hw,
	&gpuprof_mali_hw_submit,
	&gpuprof_mali_add_job,
	&gpuprof_mali_kick,
	&gpuprof_mali_inactive,
	&gpuprof_mali_active,
	&gpuprof_mali_memory_total,
	&gpuprof_mali_memory_change,
	NULL,
};

static void mali_describe(struct gpuprof_gpu *gpu, struct gpuprof_props *props)
{
	int number = gpuprof_mali_node_number(gpu);

	if (number >= 0)
		gpuprof_props_add(props, "node=mali%d", number);
}

/* A runtime PM reference would leave kbase free to power the cores down. */
static int mali_keep_awake(struct gpuprof_gpu *gpu, bool is_awake)
{
	static struct gpuprof_override policies[GPUPROF_MAX_GPUS];
	char path[sizeof(policies[0].path)];

	if (!is_awake) {
		gpuprof_override_undo(&policies[gpu->index]);
		return 0;
	}
	snprintf(path, sizeof(path),
		 "/sys/bus/platform/devices/%s/power_policy", gpu->name);
	return gpuprof_override(&policies[gpu->index], path, "always_on");
}

static const struct gpuprof_driver drivers[] = {
	{
		.name = "mali",
		.counters = &gpuprof_mali_counter_ops,
		.describe = mali_describe,
		.keep_awake = mali_keep_awake,
	},
	{},
};

const struct gpuprof_source gpuprof_mali_source = {
	.name = "mali",
	.drivers = drivers,
	.hooks = hooks,
	.start = mali_start,
	.stop = mali_stop,
	.add_gpu = mali_add_gpu,
	.remove_gpu = mali_remove_gpu,
	.explain = mali_explain,
};
