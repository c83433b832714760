// SPDX-License-Identifier: GPL-2.0
/* Whether the system is suspended, and each GPU powered if runtime PM knows. */
#include <linux/pm_runtime.h>
#include <linux/suspend.h>

#include "list.h"
#include "state.h"

/* Compared by the trace event, and followed only under gpuprof_lock. */
static struct device *devices[GPUPROF_MAX_GPUS];

#ifdef CONFIG_PM

/* The caller holds the device's power lock. */
static void record_locked(u8 gpu, const struct device *dev)
{
	enum rpm_status status = dev->power.runtime_status;
	enum gpuprof_power power;

	if (dev->power.disable_depth)
		power = GPUPROF_POWER_UNKNOWN;
	else if (status == RPM_ACTIVE || status == RPM_SUSPENDING)
		power = GPUPROF_POWER_ON;
	else
		power = GPUPROF_POWER_OFF;
	if (power != gpuprof_gpus[gpu].power)
		gpuprof_gpu_set_power(&gpuprof_gpus[gpu], power);
}

static void set_device(u8 gpu, struct device *dev, bool followed)
{
	spin_lock_irq(&dev->power.lock);
	WRITE_ONCE(devices[gpu], followed ? dev : NULL);
	record_locked(gpu, dev);
	spin_unlock_irq(&dev->power.lock);
}

#else

static void record_locked(u8 gpu, const struct device *dev)
{
	gpuprof_state_set_value(GPUPROF_REC_POWER, gpu, 0, 0, 0,
				GPUPROF_POWER_UNKNOWN);
}

static void set_device(u8 gpu, struct device *dev, bool followed)
{
	record_locked(gpu, dev);
}

#endif

/* Fires, with the power lock held, as any resume, idle or suspend returns. */
static void on_rpm_return(void *hook, struct device *dev, unsigned long ip,
			  int ret)
{
	u8 gpu;

	for (gpu = 0; gpu < READ_ONCE(gpuprof_gpu_count); gpu++) {
		if (READ_ONCE(devices[gpu]) == dev) {
			gpuprof_hook_hit(hook);
			record_locked(gpu, dev);
		}
	}
}

static struct gpuprof_hook rpm_return = { .name = "rpm_return_int",
					  .trace = on_rpm_return };

static void power_add_gpu(struct gpuprof_gpu *gpu)
{
	if (gpu->driver->reports_power)
		return;

	/* No device that is bound has this state, so its first is recorded. */
	gpu->power = GPUPROF_POWER_UNBOUND;
	set_device(gpu->index, gpu->dev, true);
}

static void power_remove_gpu(struct gpuprof_gpu *gpu)
{
	if (!gpu->driver->reports_power)
		set_device(gpu->index, gpu->dev, false);
}

/* For what the event does not show, and for kernels without it. */
static void power_poll(void)
{
	u8 gpu;

	for (gpu = 0; gpu < GPUPROF_MAX_GPUS; gpu++) {
		if (devices[gpu])
			set_device(gpu, devices[gpu], true);
	}
}

static int on_suspend(struct notifier_block *block, unsigned long event,
		      void *unused)
{
	gpuprof_state_set_value(GPUPROF_REC_SUSPEND, 0, 0, 0, 0,
				event == PM_SUSPEND_PREPARE ||
					event == PM_HIBERNATION_PREPARE);
	return NOTIFY_DONE;
}

static struct notifier_block suspend_block = { .notifier_call = on_suspend };

static int power_start(void)
{
	return register_pm_notifier(&suspend_block);
}

static void power_stop(void)
{
	unregister_pm_notifier(&suspend_block);
}

static void power_explain(struct gpuprof_props *props)
{
	gpuprof_source_explain_gpu(props, NULL);
	gpuprof_source_explain_hook(props, "exact_times", &rpm_return);
}

static struct gpuprof_hook *const hooks[] = { &rpm_return, NULL };

const struct gpuprof_source gpuprof_power_source = {
	.name = "power",
	.hooks = hooks,
	.start = power_start,
	.stop = power_stop,
	.add_gpu = power_add_gpu,
	.remove_gpu = power_remove_gpu,
	.poll = power_poll,
	.explain = power_explain,
};
