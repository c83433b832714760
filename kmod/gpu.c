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

#include "describe.h"
#include "gpu.h"
#include "job.h"
#include "sampler.h"
#include "session.h"
#include "source.h"
#include "state.h"

struct gpuprof_gpu gpuprof_gpus[GPUPROF_MAX_GPUS];
unsigned int gpuprof_gpu_count;

void gpuprof_gpu_describe(struct gpuprof_gpu *gpu, struct gpuprof_props *props)
{
	mutex_lock(&gpu->lock);
	gpuprof_props_append(props, &gpu->driver);
	gpuprof_props_append(props, &gpu->identity);
	if (gpu->trouble[0])
		gpuprof_props_add(props, "no_counters=%s", gpu->trouble);
	mutex_unlock(&gpu->lock);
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

void gpuprof_gpu_join_session(struct gpuprof_gpu *gpu)
{
	const struct gpuprof_source *const *source;

	gpuprof_for_each_source(source) {
		if (gpu->dev && (*source)->add_gpu)
			(*source)->add_gpu(gpu);
	}
	if (!gpu->dev)
		gpuprof_state_set_value(GPUPROF_REC_POWER, gpu->index, 0, 0, 0,
					GPUPROF_POWER_UNBOUND);
}

void gpuprof_gpu_leave_session(struct gpuprof_gpu *gpu)
{
	const struct gpuprof_source *const *source;

	gpuprof_for_each_source(source) {
		if (gpu->dev && (*source)->remove_gpu)
			(*source)->remove_gpu(gpu);
	}
}

static const struct gpuprof_source *source_for(const struct device *dev)
{
	const struct gpuprof_source *const *source;

	gpuprof_for_each_source(source) {
		if ((*source)->driver &&
		    !strcmp((*source)->driver, dev->driver->name))
			return *source;
	}
	return NULL;
}

static struct gpuprof_gpu *find_or_add(const struct device *dev)
{
	struct gpuprof_gpu *gpu;

	gpuprof_for_each_gpu(gpu) {
		if (!strncmp(gpu->name, dev_name(dev), sizeof(gpu->name) - 1))
			return gpu;
	}
	if (gpuprof_gpu_count == GPUPROF_MAX_GPUS) {
		pr_warn("%s is left out: there are too many GPUs\n",
			dev_name(dev));
		return NULL;
	}

	gpu->index = gpuprof_gpu_count++;
	strscpy(gpu->name, dev_name(dev), sizeof(gpu->name));
	mutex_init(&gpu->lock);
	return gpu;
}

static void describe_driver(struct gpuprof_gpu *gpu)
{
	const struct module *owner = gpu->dev->driver->owner;

	mutex_lock(&gpu->lock);
	gpu->driver.size = 0;
	gpu->identity.size = 0;
	gpu->trouble[0] = '\0';
	gpuprof_props_add(&gpu->driver, "family=%s", gpu->source->name);
	gpuprof_props_add(&gpu->driver, "device=%s", gpu->name);
	gpuprof_props_add(&gpu->driver, "driver=%s",
			  owner ? owner->name : gpu->dev->driver->name);
	if (owner && owner->version)
		gpuprof_props_add(&gpu->driver, "release=%s", owner->version);
	mutex_unlock(&gpu->lock);
}

/* The caller holds the device's lock, as for unbound(). */
static void bound(struct device *dev)
{
	const struct gpuprof_source *source = source_for(dev);
	struct gpuprof_gpu *gpu;

	if (!source)
		return;

	mutex_lock(&gpuprof_lock);
	gpu = find_or_add(dev);
	if (gpu && !gpu->dev) {
		gpu->dev = dev;
		gpu->source = source;
		describe_driver(gpu);
		if (gpuprof_session_is_running()) {
			gpuprof_describe_gpu(gpu);
			gpuprof_gpu_join_session(gpu);
			gpuprof_sampler_start(gpu);
		}
	}
	mutex_unlock(&gpuprof_lock);
}

static void unbound(struct device *dev)
{
	struct gpuprof_gpu *gpu;

	if (!source_for(dev))
		return;

	mutex_lock(&gpuprof_lock);
	gpuprof_for_each_gpu(gpu) {
		if (gpu->dev != dev)
			continue;
		if (gpuprof_session_is_running()) {
			gpuprof_sampler_stop(gpu);
			gpuprof_gpu_leave_session(gpu);
			gpuprof_jobs_abort(gpu->index, NULL);
			gpuprof_state_set_value(GPUPROF_REC_POWER, gpu->index,
						0, 0, 0, GPUPROF_POWER_UNBOUND);
		}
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
