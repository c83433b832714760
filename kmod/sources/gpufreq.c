// SPDX-License-Identifier: GPL-2.0
/*
 * The GPU's clock on MediaTek's chips, where gpufreq sets it outside devfreq.
 *
 * gpufreq exports a getter. It may sleep, so it is called by a work item: after
 * each request for a new rate, and ten times a second for the changes that heat
 * or firmware make.
 *
 * The clock is held through the bounds of GED, its governor, which heat overrides.
 * gpufreq's own files for that are for debugging, and would override heat.
 */
#include <linux/platform_device.h>
#include <linux/units.h>

#include "call.h"
#include "file.h"
#include "governor.h"
#include "list.h"
#include "state.h"
#include "worker.h"

#define GED "/sys/kernel/ged/hal/"

/* Under CFI, the name of this type is part of the getter's. */
enum gpufreq_target {
	TARGET_DEFAULT,
};

/* One version's are NULL. Level 0 is the fastest. */
struct getters {
	unsigned int (*khz_v1)(void);
	unsigned int (*levels_v1)(void);
	unsigned int (*level_khz_v1)(unsigned int level);
	unsigned int (*khz_v2)(enum gpufreq_target target);
	int (*levels_v2)(enum gpufreq_target target);
	unsigned int (*level_khz_v2)(enum gpufreq_target target, int level);
};

/* Under gpuprof_lock. The work runs only while there is a GPU. */
static const struct gpuprof_gpu *followed;
static struct module *owner;
static struct getters get;
static bool has_no_getter;
static struct gpuprof_override floor, ceiling;

static u64 current_hz(void)
{
	return (u64)(get.khz_v2 ? get.khz_v2(TARGET_DEFAULT) : get.khz_v1()) *
	       HZ_PER_KHZ;
}

static void record_clock(struct work_struct *work)
{
	gpuprof_state_set_value(GPUPROF_REC_CLOCK, followed->index, 0,
				GPUPROF_CLOCK_DRIVER, 0, current_hz());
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

/* If this returns true, the getters may be used until module_put(owner). */
static bool hold_driver(void)
{
	const struct device_driver *driver = find_driver();

	if (!driver || !try_module_get(driver->owner))
		return false;
	if (followed)
		return true;

	owner = driver->owner;
	get = (struct getters){
		gpuprof_call_find_exported(owner, "mt_gpufreq_get_cur_freq"),
		gpuprof_call_find_exported(owner,
					   "mt_gpufreq_get_dvfs_table_num"),
		gpuprof_call_find_exported(owner, "mt_gpufreq_get_freq_by_idx"),
		gpuprof_call_find_exported(owner, "gpufreq_get_cur_freq"),
		gpuprof_call_find_exported(owner, "gpufreq_get_opp_num"),
		gpuprof_call_find_exported(owner, "gpufreq_get_freq_by_idx"),
	};
	has_no_getter = !get.khz_v1 && !get.khz_v2;
	if (has_no_getter)
		module_put(owner);
	return !has_no_getter;
}

static void gpufreq_add_gpu(struct gpuprof_gpu *gpu)
{
	if (followed || !hold_driver())
		return;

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

static int gpufreq_list(struct gpuprof_gpu *gpu, struct gpuprof_levels *levels)
{
	int level, count = 0;
	bool is_v2;

	if (!hold_driver())
		return -EOPNOTSUPP;

	is_v2 = get.levels_v2 && get.level_khz_v2;
	if (is_v2)
		count = get.levels_v2(TARGET_DEFAULT);
	else if (get.levels_v1 && get.level_khz_v1)
		count = get.levels_v1();
	for (level = 0; level < min(count, GPUPROF_LEVELS_MAX); level++)
		levels->hz[levels->count++] =
			(u64)HZ_PER_KHZ *
			(is_v2 ? get.level_khz_v2(TARGET_DEFAULT, level) :
				 get.level_khz_v1(level));
	module_put(owner);
	return 0;
}

static u64 gpufreq_rate(struct gpuprof_gpu *gpu)
{
	u64 hz;

	if (!hold_driver())
		return 0;
	hz = current_hz();
	module_put(owner);
	return hz;
}

static int gpufreq_limit(struct gpuprof_gpu *gpu,
			 const struct gpuprof_levels *levels,
			 unsigned int fastest, unsigned int slowest)
{
	return gpuprof_override_number(&ceiling, GED "custom_upbound_gpu_freq", fastest) ?:
		       gpuprof_override_number(
			       &floor, GED "custom_boost_gpu_freq", slowest);
}

static int gpufreq_release(struct gpuprof_gpu *gpu)
{
	gpuprof_override_undo(&floor);
	gpuprof_override_undo(&ceiling);
	return 0;
}

static const struct gpuprof_clock_ops gpufreq_ops = {
	.list = gpufreq_list,
	.rate = gpufreq_rate,
	.limit = gpufreq_limit,
	.release = gpufreq_release,
};

static const struct gpuprof_clock_ops *
gpufreq_clock_ops(struct gpuprof_gpu *gpu)
{
	return find_driver() ? &gpufreq_ops : NULL;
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
					    get.khz_v2 ? &request_v2 :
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
	.clock_ops = gpufreq_clock_ops,
	.explain = gpufreq_explain,
};
