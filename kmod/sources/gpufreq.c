// SPDX-License-Identifier: GPL-2.0
/*
 * The GPU's clock on MediaTek's chips, where gpufreq sets it outside devfreq.
 *
 * gpufreq exports a getter. It may sleep, so it is called by a work item: after
 * each request for a new rate, and ten times a second for the changes that heat
 * or firmware make.
 */
#include <linux/platform_device.h>
#include <linux/units.h>

#include "call.h"
#include "list.h"
#include "state.h"
#include "worker.h"

/* Under CFI, the name of this type is part of the getter's. */
enum gpufreq_target {
	TARGET_DEFAULT,
};

/* Under gpuprof_lock. The work runs only while there is a GPU. */
static const struct gpuprof_gpu *followed;
static struct module *owner;
static unsigned int (*get_khz_v1)(void);
static unsigned int (*get_khz_v2)(enum gpufreq_target target);
static bool has_no_getter;

static void record_clock(struct work_struct *work)
{
	u64 khz = get_khz_v2 ? get_khz_v2(TARGET_DEFAULT) : get_khz_v1();

	gpuprof_state_set_value(GPUPROF_REC_CLOCK, followed->index, 0,
				GPUPROF_CLOCK_DRIVER, 0, khz * HZ_PER_KHZ);
}

static DECLARE_WORK(clock_work, record_clock);
static bool may_queue;

static void on_request_return(struct pt_regs *regs)
{
	if (READ_ONCE(may_queue))
		gpuprof_worker_queue(&clock_work);
}

static struct gpuprof_hook request_v1 = { .name = "mt_gpufreq_target",
					  .leave = on_request_return };
static struct gpuprof_hook request_v2 = { .name = "gpufreq_commit",
					  .leave = on_request_return };

/* Version 2 has both drivers, and its getter is in the first. */
static const struct device_driver *find_driver(void)
{
	return driver_find("gpufreq_wrapper", &platform_bus_type) ?:
		       driver_find("gpufreq", &platform_bus_type);
}

/* A chip has one GPU, and gpufreq is loaded before its driver, which calls it. */
static const struct module *gpufreq_hook_module(const struct gpuprof_gpu *gpu)
{
	const struct device_driver *driver = find_driver();

	return driver && !followed ? driver->owner : ERR_PTR(-ENODEV);
}

static void gpufreq_add_gpu(struct gpuprof_gpu *gpu)
{
	const struct device_driver *driver = find_driver();

	if (!driver || followed || !try_module_get(driver->owner))
		return;

	owner = driver->owner;
	get_khz_v2 = gpuprof_call_find_exported(owner, "gpufreq_get_cur_freq");
	get_khz_v1 =
		gpuprof_call_find_exported(owner, "mt_gpufreq_get_cur_freq");
	has_no_getter = !get_khz_v1 && !get_khz_v2;
	if (has_no_getter) {
		module_put(owner);
		return;
	}
	followed = gpu;
	record_clock(NULL);
	WRITE_ONCE(may_queue, true);
}

static void gpufreq_remove_gpu(struct gpuprof_gpu *gpu)
{
	if (gpu != followed)
		return;

	WRITE_ONCE(may_queue, false);
	synchronize_rcu();
	cancel_work_sync(&clock_work);
	module_put(owner);
	followed = NULL;
}

static void gpufreq_poll(void)
{
	if (followed)
		gpuprof_worker_queue(&clock_work);
}

static void gpufreq_explain(struct gpuprof_props *props)
{
	if (!find_driver())
		gpuprof_props_add(
			props,
			"no_gpu=MediaTek's gpufreq driver is not loaded");
	else if (gpuprof_source_explain_gpu(props, NULL))
		return;
	else if (has_no_getter)
		gpuprof_props_add(
			props,
			"no_clock=neither gpufreq_get_cur_freq() nor mt_gpufreq_get_cur_freq() can be called");
	else
		gpuprof_source_explain_hook(props, "exact_times",
					    get_khz_v2 ? &request_v2 :
							 &request_v1);
}

static struct gpuprof_hook *const hooks[] = { &request_v1, &request_v2, NULL };

const struct gpuprof_source gpuprof_gpufreq_source = {
	.name = "gpufreq",
	.hooks = hooks,
	.hook_module = gpufreq_hook_module,
	.add_gpu = gpufreq_add_gpu,
	.remove_gpu = gpufreq_remove_gpu,
	.poll = gpufreq_poll,
	.explain = gpufreq_explain,
};
