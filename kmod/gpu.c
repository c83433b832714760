// SPDX-License-Identifier: GPL-2.0
/*
 * Follows GPUs as their drivers bind and unbind.
 *
 * An open file does not stop a driver from unbinding, and kbase then frees what
 * the file points to. So everything that uses the driver is stopped inside the
 * bus's notification, before the driver's remove() is called.
 */
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/pm_runtime.h>

#include "board.h"
#include "describe.h"
#include "governor.h"
#include "gpu.h"
#include "job.h"
#include "sampler.h"
#include "session.h"
#include "source.h"
#include "state.h"

struct gpuprof_gpu gpuprof_gpus[GPUPROF_MAX_GPUS];
unsigned int gpuprof_gpu_count;

/* Devices that are bound, and not ready to be probed. Under gpuprof_lock. */
static struct device *waiting[GPUPROF_MAX_GPUS];

void gpuprof_gpu_describe(struct gpuprof_gpu *gpu, struct gpuprof_props *props)
{
	mutex_lock(&gpu->lock);
	gpuprof_props_append(props, &gpu->binding);
	gpuprof_props_append(props, &gpu->identity);
	if (gpu->trouble[0])
		gpuprof_props_add(props, "no_counters=%s", gpu->trouble);
	mutex_unlock(&gpu->lock);

	if (READ_ONCE(gpu->pin_err))
		gpuprof_props_add(
			props, "no_pin=%s",
			gpuprof_governor_explain(READ_ONCE(gpu->pin_err)));
	if (READ_ONCE(gpu->awake_err))
		gpuprof_props_add(
			props,
			"no_staying_awake=its driver cannot be made to (%pe)",
			ERR_PTR(READ_ONCE(gpu->awake_err)));
}

void gpuprof_gpu_set_trouble(struct gpuprof_gpu *gpu, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	mutex_lock(&gpu->lock);
	vsnprintf(gpu->trouble, sizeof(gpu->trouble), fmt, args);
	mutex_unlock(&gpu->lock);
	va_end(args);
}

void gpuprof_gpu_set_power(struct gpuprof_gpu *gpu, enum gpuprof_power power)
{
	WRITE_ONCE(gpu->power, power);
	gpuprof_state_set_value(GPUPROF_REC_POWER, gpu->index, 0, 0, 0, power);
}

void gpuprof_gpu_set_level(const struct gpuprof_gpu *gpu,
			   enum gpuprof_level_kind kind, u64 level)
{
	gpuprof_state_set_value(GPUPROF_REC_LEVEL, gpu->index, 0, kind, 0,
				level);
}

void gpuprof_gpu_set_scale(const struct gpuprof_gpu *gpu, u32 scale,
			   bool is_hot)
{
	gpuprof_state_set_value(GPUPROF_REC_LEVEL, gpu->index, 0,
				GPUPROF_LEVEL_SCALE,
				is_hot && scale < GPUPROF_SCALE_FULL ?
					GPUPROF_VALUE_THERMAL :
					0,
				scale);
}

bool gpuprof_gpu_is_off(const struct gpuprof_gpu *gpu)
{
	if (gpu->driver->reports_power)
		return READ_ONCE(gpu->power) == GPUPROF_POWER_OFF;
	return pm_runtime_suspended(gpu->dev);
}

void gpuprof_gpu_join_session(struct gpuprof_gpu *gpu)
{
	if (!gpu->dev) {
		gpuprof_gpu_set_power(gpu, GPUPROF_POWER_UNBOUND);
		return;
	}
	gpuprof_sources_add_gpu(gpu);
	gpuprof_governor_pin(gpu, gpuprof_session.settings->pin_clock);
	gpuprof_governor_record(gpu);
}

void gpuprof_gpu_leave_session(struct gpuprof_gpu *gpu)
{
	if (gpu->dev) {
		gpuprof_governor_pin(gpu, false);
		gpuprof_sources_remove_gpu(gpu);
	}
}

static const struct gpuprof_driver *
driver_for(const struct device *dev, const struct gpuprof_source **owner)
{
	const struct gpuprof_source *const *source;
	const struct gpuprof_driver *driver;

	gpuprof_for_each_source(source) {
		*owner = *source;
		gpuprof_for_each_driver(driver, *source) {
			if (!strcmp(driver->name, dev->driver->name))
				return driver;
		}
	}
	return NULL;
}

static struct gpuprof_gpu *find_or_add(const struct device *dev,
				       unsigned int core)
{
	struct gpuprof_gpu *gpu;

	gpuprof_for_each_gpu(gpu) {
		if (gpu->core == core &&
		    !strncmp(gpu->name, dev_name(dev), sizeof(gpu->name) - 1))
			return gpu;
	}
	if (gpuprof_gpu_count == GPUPROF_MAX_GPUS) {
		pr_warn("%s is left out: there are too many GPUs\n",
			dev_name(dev));
		return NULL;
	}

	gpu->index = gpuprof_gpu_count++;
	gpu->core = core;
	strscpy(gpu->name, dev_name(dev), sizeof(gpu->name));
	mutex_init(&gpu->lock);
	return gpu;
}

static void describe_binding(struct gpuprof_gpu *gpu)
{
	const struct module *owner = gpu->dev->driver->owner;
	const struct gpuprof_driver *driver = gpu->driver;
	struct gpuprof_props *props = &gpu->binding;

	mutex_lock(&gpu->lock);
	props->size = 0;
	gpu->identity.size = 0;
	gpu->trouble[0] = '\0';
	gpuprof_props_add(props, "family=%s", driver->family ?: driver->name);
	gpuprof_props_add(props, "device=%s", gpu->name);
	gpuprof_props_add(props, "driver=%s",
			  owner ? owner->name : driver->name);
	if (owner && owner->version)
		gpuprof_props_add(props, "release=%s", owner->version);
	if (driver->drm_name)
		gpuprof_props_add(props, "drm_driver=%s", driver->drm_name);
	gpuprof_board_describe_gpu(gpu, props);
	if (driver->describe)
		driver->describe(gpu, props);
	if (!driver->counters)
		gpuprof_props_add(props,
				  "no_counters=gpuprof reads none through %s",
				  driver->name);
	mutex_unlock(&gpu->lock);
}

/* Returns false if the device should be probed again later. */
static bool add_gpus(struct device *dev)
{
	const struct gpuprof_source *source;
	const struct gpuprof_driver *driver = driver_for(dev, &source);
	int core, cores = driver->probe ? driver->probe(dev) : 1;

	for (core = 0; core < cores; core++) {
		struct gpuprof_gpu *gpu = find_or_add(dev, core);

		if (!gpu)
			break;
		gpu->dev = dev;
		gpu->source = source;
		gpu->driver = driver;
		describe_binding(gpu);
		if (gpuprof_session_is_running()) {
			gpuprof_describe_gpu(gpu);
			gpuprof_gpu_join_session(gpu);
			gpuprof_sampler_start(gpu);
		}
	}
	return cores != -EAGAIN;
}

/* Returns whether any device is still waiting. */
bool gpuprof_gpus_probe_again(void)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(waiting); i++) {
		if (waiting[i] && add_gpus(waiting[i]))
			waiting[i] = NULL;
	}
	return memchr_inv(waiting, 0, sizeof(waiting));
}

/* Puts @dev in the place of @old among those that wait. */
static void set_waiting(const struct device *old, struct device *dev)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(waiting); i++) {
		if (waiting[i] == old) {
			waiting[i] = dev;
			return;
		}
	}
}

static bool is_known(const struct device *dev)
{
	struct gpuprof_gpu *gpu;

	gpuprof_for_each_gpu(gpu) {
		if (gpu->dev == dev)
			return true;
	}
	return false;
}

/* The caller holds the device's lock, as for unbound(). */
static void bound(struct device *dev)
{
	const struct gpuprof_source *source;

	if (!driver_for(dev, &source))
		return;

	mutex_lock(&gpuprof_lock);
	set_waiting(dev, NULL);
	if (!is_known(dev) && !add_gpus(dev))
		set_waiting(NULL, dev);
	mutex_unlock(&gpuprof_lock);
}

static void unbound(struct device *dev)
{
	const struct gpuprof_source *source;
	struct gpuprof_gpu *gpu;

	if (!driver_for(dev, &source))
		return;

	mutex_lock(&gpuprof_lock);
	set_waiting(dev, NULL);
	gpuprof_for_each_gpu(gpu) {
		if (gpu->dev != dev)
			continue;
		if (gpuprof_session_is_running()) {
			gpuprof_sampler_stop(gpu);
			gpuprof_gpu_leave_session(gpu);
			gpuprof_jobs_abort(gpu->index, NULL);
			gpuprof_gpu_set_power(gpu, GPUPROF_POWER_UNBOUND);
		}
		gpuprof_governor_forget(gpu);
		gpu->dev = NULL;
	}
	mutex_unlock(&gpuprof_lock);
}

static int on_bus(struct notifier_block *block, unsigned long action, void *dev)
{
	if (action == BUS_NOTIFY_BOUND_DRIVER)
		bound(dev);
	else if (action == BUS_NOTIFY_UNBIND_DRIVER)
		unbound(dev);
	return NOTIFY_DONE;
}

static struct notifier_block bus_notifier = {
	.notifier_call = on_bus,
};

static int visit(struct device *dev, void *unused)
{
	device_lock(dev);
	if (device_is_bound(dev))
		bound(dev);
	device_unlock(dev);
	return 0;
}

int gpuprof_gpus_init(void)
{
	return bus_register_notifier(&platform_bus_type, &bus_notifier) ?:
		       bus_for_each_dev(&platform_bus_type, NULL, NULL, visit);
}

void gpuprof_gpus_uninit(void)
{
	bus_unregister_notifier(&platform_bus_type, &bus_notifier);
}
