// SPDX-License-Identifier: GPL-2.0
/* The source for Vivante's own driver, galcore, and its processes' memory. */
#include "../list.h"
#include "call.h"
#include "galcore.h"
#include "process.h"

#define VIDEO_MEMORY 1
#define IN_POOL(number) (VIDEO_MEMORY | (number) << 16)

/* galcore's number for @pool; 0 if it has none, or the release is not known. */
static u32 pool_number(enum gpuprof_pool pool)
{
	static const u8 in_6_2[GPUPROF_POOLS] = { 0, 6, 7, 8, 9 };
	static const u8 in_6_4[][GPUPROF_POOLS] = {
		[GALCORE_FORM_UNKNOWN] = { 0, 6 },
		[GALCORE_BY_NUMBER] = { 0, 6, 8, 9 },
		[GALCORE_BY_KERNEL] = { 0, 6, 7, 8 },
	};

	return gpuprof_galcore.is_6_2 ? in_6_2[pool] :
					in_6_4[gpuprof_galcore.form][pool];
}

/* The cores share their memory, which is put down to the first. */
static int galcore_memory(struct gpuprof_gpu *gpu, u32 pid, u64 *bytes)
{
	struct galcore_kernel *kernel = gpuprof_galcore.cores[0].kernel;
	u64 counters[16]; /* the first is the bytes in use */
	unsigned int pool;

	if (!gpuprof_galcore.query_memory)
		return -EOPNOTSUPP;

	for (pool = 0; !gpu->core && pool < GPUPROF_POOLS; pool++) {
		if (pool != GPUPROF_POOL_ALL && !pool_number(pool))
			continue;
		/* galcore logs each such failure. */
		if (gpuprof_galcore.query_memory(kernel, pid, false,
						 IN_POOL(pool_number(pool)),
						 counters))
			return -ESRCH;
		bytes[pool] = counters[0];
	}
	return 0;
}

/* gckKERNEL_CreateProcessDB(), when the node is opened */
static void on_open(struct pt_regs *regs)
{
	if (gpuprof_in_user_task())
		gpuprof_process_note_client();
}

static struct gpuprof_hook open = { .name = "gckKERNEL_CreateProcessDB",
				    .enter = on_open };

static void galcore_describe(struct gpuprof_gpu *gpu,
			     struct gpuprof_props *props)
{
	gpuprof_props_add(props, "%s=yes",
			  gpu->core ? "shares_memory" : "pools");
	if (gpuprof_galcore.release[0])
		gpuprof_props_add(props, "release=%s", gpuprof_galcore.release);
	gpuprof_props_add(
		props, "core=%u",
		gpuprof_galcore.cores[gpu->core].kernel->hardware->number);
}

static void galcore_add_gpu(struct gpuprof_gpu *gpu)
{
	struct gpuprof_core *core = &gpuprof_galcore.cores[gpu->core];

	if (gpu->source != &gpuprof_galcore_source)
		return;

	gpuprof_bank_init(&core->bank);
	gpuprof_commits_init(&core->commits);
	gpuprof_gpu_set_power(gpu, GPUPROF_POWER_UNKNOWN);
	core->gpu = gpu;
	/* Pairs with gpuprof_core_is_followed(). */
	smp_store_release(&core->is_followed, true);
	gpuprof_core_learn_state(core);
}

static void galcore_remove_gpu(struct gpuprof_gpu *gpu)
{
	struct gpuprof_core *core = &gpuprof_galcore.cores[gpu->core];

	if (gpu->source != &gpuprof_galcore_source)
		return;

	WRITE_ONCE(core->is_followed, false);
	synchronize_rcu();
}

static const struct gpuprof_clock_ops *
galcore_clock_ops(struct gpuprof_gpu *gpu)
{
	return gpu->source == &gpuprof_galcore_source ?
		       &gpuprof_galcore_clock_ops :
		       NULL;
}

static void explain_call(struct gpuprof_props *props, const char *feature,
			 const char *function)
{
	if (gpuprof_call_obstacle())
		gpuprof_props_add(
			props, "no_%s=this kernel's %s forbids a call to %s()",
			feature, gpuprof_call_obstacle(), function);
	else
		gpuprof_props_add(props, "no_%s=%s() was not found", feature,
				  function);
}

static void galcore_explain(struct gpuprof_props *props)
{
	const struct gpuprof_galcore *galcore = &gpuprof_galcore;

	if (galcore->refusal[0]) {
		gpuprof_props_add(props, "no_gpu=%s", galcore->refusal);
		return;
	}
	if (gpuprof_source_explain_gpu(props, &gpuprof_galcore_source))
		return;

	if (!gpuprof_source_explain_hook(props, "jobs",
					 &gpuprof_galcore_interrupt) &&
	    !gpuprof_source_explain_hook(props, "jobs",
					 &gpuprof_galcore_linked) &&
	    !gpuprof_source_explain_hook(props, "jobs",
					 &gpuprof_galcore_commit))
		gpuprof_source_explain_hook(props, "jobs",
					    galcore->is_6_2 ?
						    &gpuprof_galcore_event_6_2 :
						    &gpuprof_galcore_event);
	if (!gpuprof_source_explain_hook(props, "counters",
					 &gpuprof_galcore_stop))
		gpuprof_source_explain_hook(props, "counters",
					    &gpuprof_galcore_start);
	gpuprof_source_explain_hook(props, "resets",
				    &gpuprof_galcore_reset.enter);
	if (!gpuprof_source_explain_hook(props, "scale",
					 &gpuprof_galcore_set_scale) &&
	    !galcore->get_scale)
		explain_call(props, "first_scale",
			     "gckHARDWARE_GetFscaleValue");
	if (!galcore->query_memory)
		explain_call(props, "memory", "gckKERNEL_QueryProcessDB");
}

/* Ends come before beginnings, so that nothing begins whose end is missed. */
static struct gpuprof_hook *const hooks[] = {
	&gpuprof_galcore_reset.leave,
	&gpuprof_galcore_reset.enter,
	&gpuprof_galcore_profile.leave,
	&gpuprof_galcore_profile.enter,
	&gpuprof_galcore_measure_clock.leave,
	&gpuprof_galcore_measure_clock.enter,
	&gpuprof_galcore_measure_load.leave,
	&gpuprof_galcore_measure_load.enter,
	&gpuprof_galcore_set_power,
	&gpuprof_galcore_stop,
	&gpuprof_galcore_start,
	&gpuprof_galcore_set_scale,
	&gpuprof_galcore_set_clock,
	&gpuprof_galcore_interrupt,
	&gpuprof_galcore_event,
	&gpuprof_galcore_event_6_2,
	&gpuprof_galcore_linked,
	&gpuprof_galcore_commit,
	&open,
	NULL,
};

static const struct gpuprof_driver drivers[] = {
	{
		.name = "galcore",
		.family = VIVANTE_FAMILY,
		.reports_power = true,
		.counters = &gpuprof_galcore_counter_ops,
		.probe = gpuprof_galcore_probe,
		.describe = galcore_describe,
		.get_clk = gpuprof_galcore_get_clk,
		.memory = galcore_memory,
		.keep_awake = gpuprof_galcore_keep_awake,
	},
	{},
};

const struct gpuprof_source gpuprof_galcore_source = {
	.name = "galcore",
	.drivers = drivers,
	.hooks = hooks,
	.add_gpu = galcore_add_gpu,
	.remove_gpu = galcore_remove_gpu,
	.clock_ops = galcore_clock_ops,
	.explain = galcore_explain,
};
