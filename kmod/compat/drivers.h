/* SPDX-License-Identifier: GPL-2.0 */
/* The driver model, power and DRM, newest change first. See compat.h. */
#ifndef _GPUPROF_COMPAT_DRIVERS_H
#define _GPUPROF_COMPAT_DRIVERS_H

#include <linux/cpufreq.h>
#include <linux/device.h>
#include <linux/of_reserved_mem.h>
#include <linux/pm_runtime.h>
#include <linux/units.h>

#ifndef COMPAT_HAS_ATOMIC_COMMIT
#define drm_atomic_commit drm_atomic_state
#endif

#if COMPAT_BEFORE(6, 14)
#define device_find_child(dev, data, match) \
	compat_device_find_child(dev, data, match)

struct compat_match {
	int (*match)(struct device *dev, const void *data);
	const void *data;
};

static inline int compat_match(struct device *dev, void *data)
{
	const struct compat_match *wanted = data;

	return wanted->match(dev, wanted->data);
}

static inline struct device *
compat_device_find_child(struct device *dev, const void *data,
			 int (*match)(struct device *dev, const void *data))
{
	return (device_find_child)(dev, &(struct compat_match){ match, data },
				   compat_match);
}
#endif

#if COMPAT_BEFORE(6, 11)
#define device_is_bound(dev) (!!(dev)->driver)
#endif

#if COMPAT_BEFORE(6, 9)
#define __pm_runtime_put_autosuspend pm_runtime_put_autosuspend
#endif

#ifndef COMPAT_HAS_GET_IF_ACTIVE
/* A GPU that is on, but has no user, is then left unread until it has one. */
#define pm_runtime_get_if_active pm_runtime_get_if_in_use
#elif defined(COMPAT_HAS_IGN_USAGE_COUNT)
#define pm_runtime_get_if_active(dev) pm_runtime_get_if_active(dev, true)
#endif

/* What has a devfreq device's freq_table and max_state. */
#if COMPAT_BEFORE(5, 19)
#define compat_devfreq_table(devfreq) ((devfreq)->profile)
#else
#define compat_devfreq_table(devfreq) (devfreq)
#endif

#if COMPAT_BEFORE(5, 18)
/* etnaviv names its schedulers after their devices. No board has two of the others' GPUs. */
#define compat_sched_is_of(sched, device)                    \
	(strcmp((device)->driver->name, "etnaviv-gpu") ?     \
		 sysfs_streq((sched)->name, "pan_js") ||     \
			 sysfs_streq((sched)->name, "gp") || \
			 sysfs_streq((sched)->name, "pp") :  \
		 sysfs_streq((sched)->name, dev_name(device)))
#else
#define compat_sched_is_of(sched, device) ((sched)->dev == (device))
#endif

#if COMPAT_BEFORE(4, 19)
#define COMPAT_CANNOT_USE_DRM_SCHEDULER
#endif

#if COMPAT_BEFORE(4, 15)
#include <drm/drmP.h>
#define compat_drm_console(dev) ((const struct drm_fb_helper *)NULL)
#else
#define compat_drm_console(dev) ((dev)->fb_helper)
#endif

#ifndef HZ_PER_KHZ
#define HZ_PER_KHZ 1000UL
#endif

#if COMPAT_BEFORE(5, 10)
static inline int compat_pm_runtime_resume_and_get(struct device *dev)
{
	int err = pm_runtime_get_sync(dev);

	if (err < 0)
		pm_runtime_put_noidle(dev);
	return min(err, 0);
}

#define pm_runtime_resume_and_get compat_pm_runtime_resume_and_get
#endif

#if COMPAT_BEFORE(5, 8)
#define cpufreq_get_hw_max_freq cpufreq_quick_get_max
#endif

#if COMPAT_BEFORE(5, 5)
/* devfreq's limits do not go through PM QoS. */
#define COMPAT_CANNOT_USE_FREQUENCY_QOS
#endif

#if COMPAT_BEFORE(5, 3)
static inline int compat_has_name(struct device *dev, const void *name)
{
	return !strcmp(dev_name(dev), name);
}

#define device_find_child_by_name(dev, name) \
	device_find_child(dev, name, compat_has_name)
#endif

#if COMPAT_BEFORE(4, 16)
#define of_reserved_mem_lookup(node) NULL
#endif

#endif
