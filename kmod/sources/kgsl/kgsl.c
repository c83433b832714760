// SPDX-License-Identifier: GPL-2.0
/* The source for Qualcomm's kgsl driver, and its processes' memory. */
#include "../list.h"
#include "file.h"
#include "kgsl.h"
#include "process.h"

struct gpuprof_gpu *gpuprof_kgsl_followed;

/* The class device, for the caller to put; or NULL. */
struct device *gpuprof_kgsl_find_node(struct device *dev)
{
	return device_find_child_by_name(dev, KGSL_NAME);
}

/* The driver sets the GPU up only when its IOMMU and GMU are bound too. */
static int kgsl_probe(struct device *dev)
{
	struct device *node = gpuprof_kgsl_find_node(dev);

	put_device(node);
	return node ? 1 : -EAGAIN;
}

/* What it has allocated, what it has wrapped, and what it has imported. */
static int kgsl_memory(struct gpuprof_gpu *gpu, u32 pid, u64 *bytes)
{
	static const char *const names[] = { "kernel", "user", "imported_mem" };
	unsigned int i;
	char path[64];
	u64 part;

	for (i = 0; i < ARRAY_SIZE(names); i++) {
		snprintf(path, sizeof(path), "/sys/class/kgsl/kgsl/proc/%u/%s",
			 pid, names[i]);
		if (gpuprof_file_read_u64(path, &part))
			break;
		bytes[GPUPROF_POOL_ALL] += part;
	}
	return 0;
}

/* kgsl_process_init_sysfs(), when a process first opens the node */
static void on_open(struct pt_regs *regs)
{
	if (gpuprof_in_user_task())
		gpuprof_process_note_client();
}

static struct gpuprof_hook open = { .name = "kgsl_process_init_sysfs",
				    .enter = on_open };

static void kgsl_add_gpu(struct gpuprof_gpu *gpu)
{
	if (gpu->source != &gpuprof_kgsl_source)
		return;

	gpuprof_kgsl_jobs_reset();
	gpuprof_kgsl_ticks_reset();
	gpuprof_kgsl_levels_reset();
	gpuprof_gpu_set_power(gpu, GPUPROF_POWER_UNKNOWN);
	/* Pairs with gpuprof_kgsl_gpu(). */
	smp_store_release(&gpuprof_kgsl_followed, gpu);
	gpuprof_kgsl_levels_poll(gpu);
}

static void kgsl_remove_gpu(struct gpuprof_gpu *gpu)
{
	if (gpu != gpuprof_kgsl_followed)
		return;

	WRITE_ONCE(gpuprof_kgsl_followed, NULL);
	synchronize_rcu();
}

static void kgsl_poll(void)
{
	if (gpuprof_kgsl_followed)
		gpuprof_kgsl_levels_poll(gpuprof_kgsl_followed);
}

static const struct gpuprof_clock_ops *kgsl_clock_ops(struct gpuprof_gpu *gpu)
{
	return gpu->source == &gpuprof_kgsl_source ? &gpuprof_kgsl_clock_ops :
						     NULL;
}

static void kgsl_explain(struct gpuprof_props *props)
{
	if (gpuprof_source_explain_gpu(props, &gpuprof_kgsl_source))
		return;

	if (!gpuprof_source_explain_hook(props, "jobs", &gpuprof_kgsl_retire)) {
		if (!gpuprof_source_explain_hook(props, "job_owners",
						 &gpuprof_kgsl_destroy))
			gpuprof_source_explain_hook(props, "job_owners",
						    &gpuprof_kgsl_queue);
		gpuprof_source_explain_hook(props, "job_starts",
					    &gpuprof_kgsl_submit);
		gpuprof_source_explain_hook(props, "job_times",
					    &gpuprof_kgsl_clock_pair);
		gpuprof_source_explain_hook(props, "job_faults",
					    &gpuprof_kgsl_invalidate);
	}
	gpuprof_source_explain_hook(props, "power", &gpuprof_kgsl_sleep);
	gpuprof_kgsl_levels_explain(props);
}

/* Ends come before beginnings, so that nothing begins whose end is missed. */
static struct gpuprof_hook *const hooks[] = {
	&gpuprof_kgsl_retire,
	&gpuprof_kgsl_destroy,
	&gpuprof_kgsl_invalidate,
	&gpuprof_kgsl_clock_pair,
	&gpuprof_kgsl_submit,
	&gpuprof_kgsl_queue,
	&gpuprof_kgsl_sleep,
	&gpuprof_kgsl_save,
	&gpuprof_kgsl_wake,
	&gpuprof_kgsl_window,
	&gpuprof_kgsl_set_clock,
	&gpuprof_kgsl_set_bus,
	&open,
	NULL,
};

static const struct gpuprof_driver drivers[] = {
	{
		.name = "kgsl-3d",
		.family = "adreno",
		.reports_power = true,
		.counters = &gpuprof_kgsl_counter_ops,
		.probe = kgsl_probe,
		.clock = "core_clk",
		.memory = kgsl_memory,
		.keep_awake = gpuprof_kgsl_keep_awake,
	},
	{},
};

const struct gpuprof_source gpuprof_kgsl_source = {
	.name = "kgsl",
	.drivers = drivers,
	.hooks = hooks,
	.start = gpuprof_kgsl_jobs_init,
	.stop = gpuprof_kgsl_jobs_uninit,
	.add_gpu = kgsl_add_gpu,
	.remove_gpu = kgsl_remove_gpu,
	.poll = kgsl_poll,
	.clock_ops = kgsl_clock_ops,
	.explain = kgsl_explain,
};
