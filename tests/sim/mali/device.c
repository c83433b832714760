// SPDX-License-Identifier: GPL-2.0
/* The stand-in's platform device: its node, power and clock. */
#include <linux/clk.h>
#include <linux/devfreq.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>
#include <linux/pm_opp.h>
#include <linux/pm_runtime.h>

#include "../board.h"
#include "sim.h"

#define STEP_HZ 200000000UL
#define STEPS 4
#define AUTOSUSPEND_MS 100

unsigned int sim_product;
module_param_named(product, sim_product, uint, 0444);
MODULE_PARM_DESC(product, "Claim to be this GPU");

static int set_clock(struct device *dev, unsigned long *hz, u32 flags)
{
	struct dev_pm_opp *opp = devfreq_recommended_opp(dev, hz, flags);
	struct sim_device *device = dev_get_drvdata(dev);

	if (IS_ERR(opp))
		return PTR_ERR(opp);
	dev_pm_opp_put(opp);
	WRITE_ONCE(device->hz, *hz);
	return clk_set_rate(device->clk, *hz);
}

/* Always idle, so that only the limits move the clock. */
static int get_load(struct device *dev, struct devfreq_dev_status *status)
{
	const struct sim_device *device = dev_get_drvdata(dev);

	*status =
		(struct devfreq_dev_status){ .total_time = 100,
					     .current_frequency = device->hz };
	return 0;
}

static int add_devfreq(struct sim_device *device)
{
	struct devfreq_dev_profile *profile =
		devm_kzalloc(device->dev, sizeof(*profile), GFP_KERNEL);
	unsigned int step;
	int err = profile ? 0 : -ENOMEM;

	for (step = 1; !err && step <= STEPS; step++)
		err = dev_pm_opp_add(device->dev, step * STEP_HZ, 0);
	if (err)
		return err;

	device->hz = clk_get_rate(device->clk);
	*profile = (struct devfreq_dev_profile){ .initial_freq = device->hz,
						 .polling_ms = 100,
						 .target = set_clock,
						 .get_dev_status = get_load,
						 SIM_IS_COOLED };
	return PTR_ERR_OR_ZERO(devm_devfreq_add_device(
		device->dev, profile, DEVFREQ_GOV_SIMPLE_ONDEMAND, NULL));
}

static ssize_t power_policy_show(struct device *dev,
				 struct device_attribute *attr, char *buf)
{
	const struct sim_device *device = dev_get_drvdata(dev);

	return sysfs_emit(buf, "%s\n",
			  device->always_on ? "coarse_demand [always_on]" :
					      "[coarse_demand] always_on");
}

static ssize_t power_policy_store(struct device *dev,
				  struct device_attribute *attr,
				  const char *buf, size_t count)
{
	struct sim_device *device = dev_get_drvdata(dev);
	bool always_on = sysfs_streq(buf, "always_on");

	if (always_on && !device->always_on)
		pm_runtime_get_sync(dev);
	if (!always_on && device->always_on)
		pm_runtime_put_autosuspend(dev);
	device->always_on = always_on;
	return count;
}
static DEVICE_ATTR_RW(power_policy);

static struct attribute *sim_attrs[] = { &dev_attr_power_policy.attr, NULL };
ATTRIBUTE_GROUPS(sim);

static void remove_opps(void *dev)
{
	dev_pm_opp_remove_all_dynamic(dev);
}

static void remove_device(void *data)
{
	struct sim_device *device = data;

	misc_deregister(&device->node);
	debugfs_lookup_and_remove(device->name, NULL);
	/* kbase would go on to free these under their users. */
	WARN(!list_empty(&device->clients) || !list_empty(&device->contexts),
	     "unbound while in use\n");
	if (device->always_on)
		pm_runtime_put_noidle(device->dev);
}

static int sim_probe(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	struct sim_device *device =
		devm_kzalloc(dev, sizeof(*device), GFP_KERNEL);
	static u32 next_id;
	int err;

	if (!device)
		return -ENOMEM;
	device->clk = devm_clk_get(dev, NULL);
	if (IS_ERR(device->clk))
		return PTR_ERR(device->clk);

	device->dev = dev;
	device->id = next_id++;
	mutex_init(&device->lock);
	INIT_LIST_HEAD(&device->clients);
	INIT_LIST_HEAD(&device->contexts);
	snprintf(device->name, sizeof(device->name), "mali%u", device->id);
	device->node = (struct miscdevice){
		.minor = MISC_DYNAMIC_MINOR,
		.name = device->name,
		.fops = &sim_node_fops,
		.parent = dev,
		.mode = 0666,
	};
	dev_set_drvdata(dev, device);

	pm_runtime_set_autosuspend_delay(dev, AUTOSUSPEND_MS);
	pm_runtime_use_autosuspend(dev);
	err = devm_pm_runtime_enable(dev) ?:
		      devm_add_action(dev, remove_opps, dev);
	err = err ?: add_devfreq(device) ?: sim_frontend.add_device(device);
	err = err ?: misc_register(&device->node);
	if (err)
		return err;

	device->debug_dir = debugfs_create_dir(
		"ctx", debugfs_create_dir(device->name, NULL));
	device->always_on = true;
	pm_runtime_get_sync(dev);
	return devm_add_action_or_reset(dev, remove_device, device);
}

static int power_up(struct device *dev)
{
	sim_board_power_up();
	return 0;
}

static const struct dev_pm_ops sim_pm = { .runtime_resume = power_up };

static const struct of_device_id sim_ids[] = { { .compatible =
							 "arm,mali-midgard" },
					       {} };

static struct platform_driver sim_driver = {
	.probe = sim_probe,
	.driver = { .name = "mali",
		    .of_match_table = sim_ids,
		    .pm = &sim_pm,
		    .dev_groups = sim_groups },
};
module_platform_driver(sim_driver);

MODULE_DESCRIPTION("gpuprof's stand-in for Arm's kbase");
MODULE_VERSION("stand-in");
MODULE_LICENSE("GPL");
