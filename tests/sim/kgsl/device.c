// SPDX-License-Identifier: GPL-2.0
/* The stand-in's platform device, its node and its files in sysfs. */
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>

#include "sim.h"

struct sim_device sim_device;
struct device *sim_proc_parent;

unsigned int sim_chip = 0x06010000;
module_param_named(chip, sim_chip, uint, 0444);
MODULE_PARM_DESC(chip,
		 "Claim to be this GPU. An a7xx does not save its counters.");

static struct class *class;
static int major;

static ssize_t perfcounter_show(struct device *dev,
				struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%d\n", sim_device.is_unguarded);
}

static ssize_t perfcounter_store(struct device *dev,
				 struct device_attribute *attr, const char *buf,
				 size_t count)
{
	bool value;

	if (kstrtobool(buf, &value))
		return -EINVAL;
	mutex_lock(&sim_device.lock);
	if (value != sim_device.is_unguarded)
		sim_sleep();
	WRITE_ONCE(sim_device.is_unguarded, value);
	mutex_unlock(&sim_device.lock);
	return count;
}
static DEVICE_ATTR_RW(perfcounter);

static ssize_t gpu_available_frequencies_show(struct device *dev,
					      struct device_attribute *attr,
					      char *buf)
{
	unsigned int level;
	int size = 0;

	for (level = 0; level < SIM_LEVELS; level++)
		size += sysfs_emit_at(buf, size, "%lu ", sim_level_hz(level));
	return size + sysfs_emit_at(buf, size, "\n");
}
static DEVICE_ATTR_RO(gpu_available_frequencies);

static ssize_t gpuclk_show(struct device *dev, struct device_attribute *attr,
			   char *buf)
{
	return sysfs_emit(buf, "%lu\n", sim_level_hz(sim_device.level));
}
static DEVICE_ATTR_RO(gpuclk);

/* Each bound is held to the other. */
static ssize_t set_bound(unsigned int *bound, const char *buf, size_t count)
{
	unsigned int level;

	if (kstrtouint(buf, 10, &level) || level >= SIM_LEVELS)
		return -EINVAL;
	mutex_lock(&sim_device.lock);
	*bound = bound == &sim_device.fastest_level ?
			 min(level, sim_device.slowest_level) :
			 max(level, sim_device.fastest_level);
	sim_set_level(sim_device.level);
	mutex_unlock(&sim_device.lock);
	return count;
}

static ssize_t max_pwrlevel_show(struct device *dev,
				 struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%u\n", sim_device.fastest_level);
}

static ssize_t max_pwrlevel_store(struct device *dev,
				  struct device_attribute *attr,
				  const char *buf, size_t count)
{
	return set_bound(&sim_device.fastest_level, buf, count);
}
static DEVICE_ATTR_RW(max_pwrlevel);

static ssize_t min_pwrlevel_show(struct device *dev,
				 struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%u\n", sim_device.slowest_level);
}

static ssize_t min_pwrlevel_store(struct device *dev,
				  struct device_attribute *attr,
				  const char *buf, size_t count)
{
	return set_bound(&sim_device.slowest_level, buf, count);
}
static DEVICE_ATTR_RW(min_pwrlevel);

static ssize_t idle_timer_show(struct device *dev,
			       struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%u\n", sim_device.idle_ms);
}

static ssize_t idle_timer_store(struct device *dev,
				struct device_attribute *attr, const char *buf,
				size_t count)
{
	return kstrtouint(buf, 0, &sim_device.idle_ms) ?: count;
}
static DEVICE_ATTR_RW(idle_timer);

static struct attribute *node_attrs[] = {
	&dev_attr_perfcounter.attr,
	&dev_attr_gpu_available_frequencies.attr,
	&dev_attr_gpuclk.attr,
	&dev_attr_max_pwrlevel.attr,
	&dev_attr_min_pwrlevel.attr,
	&dev_attr_idle_timer.attr,
	NULL,
};
ATTRIBUTE_GROUPS(node);

static void remove_device(void *node)
{
	device_unregister(node);
	sim_dispatch_uninit();
	sim_power_uninit();
}

static int sim_probe(struct platform_device *pdev)
{
	struct device *node;
	int err;

	sim_device = (struct sim_device){ .dev = &pdev->dev };
	mutex_init(&sim_device.lock);
	platform_set_drvdata(pdev, &sim_device);
	sim_dispatch_init();
	err = sim_power_init();
	if (err)
		return err;

	node = device_create_with_groups(class, &pdev->dev, MKDEV(major, 0),
					 NULL, node_groups, KGSL_NAME);
	return PTR_ERR_OR_ZERO(node) ?:
		       devm_add_action_or_reset(&pdev->dev, remove_device,
						node);
}

static const struct of_device_id sim_ids[] = { { .compatible =
							 "qcom,kgsl-3d0" },
					       {} };

static struct platform_driver sim_driver = {
	.probe = sim_probe,
	.driver = { .name = "kgsl-3d", .of_match_table = sim_ids },
};

static int __init sim_init(void)
{
	static struct class kgsl_class = { .name = "kgsl" };
	int err = class_register(&kgsl_class);

	if (err)
		return err;
	class = &kgsl_class;
	major = register_chrdev(0, "kgsl", &sim_node_fops);
	sim_proc_parent = device_create(class, NULL, 0, NULL, "kgsl");
	WARN_ON(major < 0 || IS_ERR(sim_proc_parent));
	return platform_driver_register(&sim_driver);
}
module_init(sim_init);

static void __exit sim_exit(void)
{
	platform_driver_unregister(&sim_driver);
	device_unregister(sim_proc_parent);
	unregister_chrdev(major, "kgsl");
	class_unregister(class);
}
module_exit(sim_exit);

MODULE_DESCRIPTION("gpuprof's stand-in for Qualcomm's kgsl");
MODULE_LICENSE("GPL");
