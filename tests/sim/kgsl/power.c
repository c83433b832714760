// SPDX-License-Identifier: GPL-2.0
/* The GPU's power, its level and its vote for the bus. */
#include <linux/clk.h>
#include <linux/devfreq.h>
#include <linux/pm_opp.h>
#include <linux/pm_qos.h>
#include <linux/units.h>

#include "sim.h"

#define IDLE_MS 80
#define STEP_HZ 200000000UL
#define FIRST_A7XX 0x07030000

static struct sim_device *const device = &sim_device;
static struct devfreq *devfreq;

unsigned long sim_level_hz(unsigned int level)
{
	return (SIM_LEVELS - level) * STEP_HZ;
}

__hookable void adreno_gpu_clock_set(struct sim_device *device, u32 level)
{
	clk_set_rate(device->clk, sim_level_hz(level));
}

__hookable void adreno_gpu_bus_set(struct sim_device *device, int level,
				   u32 mb_s)
{
}

__hookable void kgsl_pwrscale_sleep(struct sim_device *device)
{
}

static void vote(void)
{
	adreno_gpu_bus_set(
		device, device->is_awake ? SIM_LEVELS - device->level : 0, 0);
}

void sim_set_level(unsigned int level)
{
	level = clamp(level, device->fastest_level, device->slowest_level);
	level = max(level, device->thermal_level);
	if (level == device->level)
		return;

	device->level = level;
	adreno_gpu_clock_set(device, level);
	if (device->is_awake)
		vote();
}

void sim_hold(void)
{
	device->holds++;
	if (device->is_awake)
		return;

	adreno_gpu_clock_set(device, device->level);
	WARN_ON(clk_prepare_enable(device->clk));
	device->is_awake = true;
	vote();
	adreno_perfcounter_start(device);
}

void sim_release(void)
{
	if (!--device->holds)
		mod_delayed_work(system_wq, &device->idle_work,
				 msecs_to_jiffies(device->idle_ms));
}

void sim_sleep(void)
{
	if (!device->is_awake || device->holds)
		return;

	if (sim_chip < FIRST_A7XX)
		adreno_perfcounter_save(device);
	device->is_awake = false;
	vote();
	clk_disable_unprepare(device->clk);
	adreno_gpu_clock_set(device, SIM_LEVELS - 1);
	kgsl_pwrscale_sleep(device);
}

static void on_idle(struct work_struct *work)
{
	mutex_lock(&device->lock);
	sim_sleep();
	mutex_unlock(&device->lock);
}

/* The governor is the secure world's. Here only sysfs moves the level. */
static int keep_rate(struct device *dev, unsigned long *hz, u32 flags)
{
	*hz = sim_level_hz(READ_ONCE(device->level));
	return 0;
}

static int get_load(struct device *dev, struct devfreq_dev_status *status)
{
	*status = (struct devfreq_dev_status){ .total_time = 100 };
	return 0;
}

static int on_limit(struct notifier_block *block, unsigned long khz,
		    void *unused)
{
	mutex_lock(&device->lock);
	device->thermal_level = SIM_LEVELS - clamp(khz * HZ_PER_KHZ / STEP_HZ,
						   1UL,
						   (unsigned long)SIM_LEVELS);
	sim_set_level(device->level);
	mutex_unlock(&device->lock);
	return NOTIFY_OK;
}

static struct notifier_block limit_block = { .notifier_call = on_limit };

int sim_power_init(void)
{
	static struct devfreq_dev_profile profile;
	unsigned int level;
	int err = 0;

	INIT_DELAYED_WORK(&device->idle_work, on_idle);
	device->idle_ms = IDLE_MS;
	device->level = SIM_LEVELS - 1;
	device->slowest_level = SIM_LEVELS - 1;
	device->clk = devm_clk_get(device->dev, "core_clk");
	if (IS_ERR(device->clk))
		return PTR_ERR(device->clk);
	adreno_gpu_clock_set(device, device->level);

	for (level = 0; !err && level < SIM_LEVELS; level++)
		err = dev_pm_opp_add(device->dev, sim_level_hz(level), 0);
	if (err)
		return err;

	profile = (struct devfreq_dev_profile){ .initial_freq = STEP_HZ,
						.target = keep_rate,
						.get_dev_status = get_load,
						SIM_IS_COOLED };
	devfreq = devfreq_add_device(device->dev, &profile,
				     DEVFREQ_GOV_SIMPLE_ONDEMAND, NULL);
	return PTR_ERR_OR_ZERO(devfreq) ?:
		       dev_pm_qos_add_notifier(device->dev, &limit_block,
					       DEV_PM_QOS_MAX_FREQUENCY);
}

void sim_power_uninit(void)
{
	dev_pm_qos_remove_notifier(device->dev, &limit_block,
				   DEV_PM_QOS_MAX_FREQUENCY);
	devfreq_remove_device(devfreq);
	dev_pm_opp_remove_all_dynamic(device->dev);
	cancel_delayed_work_sync(&device->idle_work);
	on_idle(NULL);
}
