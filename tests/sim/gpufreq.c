// SPDX-License-Identifier: GPL-2.0
/*
 * A stand-in for MediaTek's gpufreq, and for the bounds of GED, its governor. Its
 * parameter "request" changes the rate as GED does, and "khz" as heat does.
 */
#include <linux/module.h>
#include <linux/platform_device.h>

#include "gpufreq.h"

static const unsigned int levels[] = { 850000, 390000, 300000 };
static unsigned int floor_level = ARRAY_SIZE(levels) - 1, ceiling_level;
static struct kobject *ged, *hal;

static unsigned int khz = 300000;
module_param(khz, uint, 0644);
MODULE_PARM_DESC(khz, "The GPU's rate");

static bool is_v1;
module_param(is_v1, bool, 0444);
MODULE_PARM_DESC(is_v1, "Its functions have been given version 1's names");

__hookable unsigned int gpufreq_get_cur_freq(enum gpufreq_target target)
{
	might_sleep();
	return READ_ONCE(khz);
}

__hookable int gpufreq_get_opp_num(enum gpufreq_target target)
{
	return ARRAY_SIZE(levels);
}

/* Version 1 has no target. */
__hookable unsigned int gpufreq_get_freq_by_idx(enum gpufreq_target target,
						int level)
{
	return levels[is_v1 ? (int)target : level];
}

__hookable void gpufreq_commit(unsigned int wanted_khz)
{
	WRITE_ONCE(khz, min(max(wanted_khz, levels[floor_level]),
			    levels[ceiling_level]));
}

static int request(const char *text, const struct kernel_param *param)
{
	unsigned int wanted_khz;
	int err = kstrtouint(text, 10, &wanted_khz);

	if (!err)
		gpufreq_commit(wanted_khz);
	return err;
}

static const struct kernel_param_ops request_ops = { .set = request };
module_param_cb(request, &request_ops, NULL, 0200);
MODULE_PARM_DESC(request, "Ask for this rate");

static unsigned int *bound_of(const struct kobj_attribute *attr)
{
	return strstr(attr->attr.name, "boost") ? &floor_level : &ceiling_level;
}

static ssize_t show_bound(struct kobject *object, struct kobj_attribute *attr,
			  char *buf)
{
	return sysfs_emit(buf, "%u\nand who set it\n", *bound_of(attr));
}

static ssize_t store_bound(struct kobject *object, struct kobj_attribute *attr,
			   const char *buf, size_t count)
{
	unsigned int level;

	if (!kstrtouint(buf, 0, &level)) {
		*bound_of(attr) =
			min_t(unsigned int, level, ARRAY_SIZE(levels) - 1);
		gpufreq_commit(khz);
	}
	return count;
}

static struct kobj_attribute boost =
	__ATTR(custom_boost_gpu_freq, 0644, show_bound, store_bound);
static struct kobj_attribute upbound =
	__ATTR(custom_upbound_gpu_freq, 0644, show_bound, store_bound);
static struct platform_driver sim_driver = { .driver.name = "gpufreq_wrapper" };

static int __init sim_init(void)
{
	ged = kobject_create_and_add("ged", kernel_kobj);
	hal = kobject_create_and_add("hal", ged);
	WARN_ON(!hal || sysfs_create_file(hal, &boost.attr) ||
		sysfs_create_file(hal, &upbound.attr));
	return platform_driver_register(&sim_driver);
}
module_init(sim_init);

static void __exit sim_exit(void)
{
	platform_driver_unregister(&sim_driver);
	kobject_put(hal);
	kobject_put(ged);
}
module_exit(sim_exit);

MODULE_DESCRIPTION("gpuprof's stand-in for MediaTek's gpufreq");
MODULE_LICENSE("GPL");
