// SPDX-License-Identifier: GPL-2.0
/* The stand-in's platform device, and its files in sysfs and debugfs. */
#include <linux/clk.h>
#include <linux/debugfs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/seq_file.h>
#include <linux/sizes.h>

#include "sim.h"

struct core sim_cores[SIM_CORES];

bool sim_manages_power = true;
module_param_named(powerManagement, sim_manages_power, bool, 0444);
MODULE_PARM_DESC(powerManagement, "Stop the clock of a core that is idle");

static char *release = "6.4.11.p3";
module_param(release, charp, 0444);
MODULE_PARM_DESC(release,
		 "Claim to be this. Any but 6.4.11 names cores by number.");
bool sim_takes_numbers;

static struct dentry *debug_dir;

/* The i.MX layer sets the 3D core's clock and the NPU's, and not the 2D core's. */
static ssize_t gpu_govern_store(struct device_driver *driver, const char *buf,
				size_t count)
{
	static const char *const modes[] = { "overdrive", "nominal",
					     "underdrive" };
	int mode = sysfs_match_string(modes, buf);
	struct core *core;

	if (mode < 0)
		return mode;
	for (core = sim_cores; core->type != GALCORE_2D; core++)
		clk_set_rate(core->clk, 800000000 - 200000000 * mode);
	return count;
}
static DRIVER_ATTR_WO(gpu_govern);

static struct attribute *sim_attrs[] = { &driver_attr_gpu_govern.attr, NULL };
ATTRIBUTE_GROUPS(sim);

static int version_show(struct seq_file *file, void *unused)
{
	seq_printf(file, "%s+fslc built at nowhere\n", release);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(version);

static int clk_show(struct seq_file *file, void *unused)
{
	struct core *core = sim_cores;
	u32 hz;

	mutex_lock(&core->lock);
	gckHARDWARE_QueryFrequency(&core->hardware, &hz);
	mutex_unlock(&core->lock);
	seq_printf(file, "gpu0 sh clock: %u HZ.\n", hz);
	return 0;
}

/* Takes from 6.4.11 a device's number, then a core's, and then two scales. */
static ssize_t clk_write(struct file *file, const char __user *buf,
			 size_t count, loff_t *pos)
{
	struct core *core = sim_cores;
	char text[32] = {};
	u32 scale;

	if (copy_from_user(text, buf, min(count, sizeof(text) - 1)) ||
	    sscanf(text, sim_takes_numbers ? "0 %u" : "0 0 %u", &scale) != 1)
		return -EINVAL;
	mutex_lock(&core->lock);
	gckHARDWARE_SetClock(&core->hardware, sim_takes_numbers ? 0 : scale,
			     sim_takes_numbers ? scale : 64);
	mutex_unlock(&core->lock);
	return count;
}

static int clk_open(struct inode *inode, struct file *file)
{
	return single_open(file, clk_show, NULL);
}

static const struct file_operations clk_fops = {
	.owner = THIS_MODULE,
	.open = clk_open,
	.read = seq_read,
	.write = clk_write,
	.release = single_release,
};

static int load_show(struct seq_file *file, void *unused)
{
	struct core *core = sim_cores;

	mutex_lock(&core->lock);
	sim_wake(core);
	gckHARDWARE_CleanCycleCount(&core->hardware);
	seq_printf(file, "cycles: %u\n", sim_read(core, CHIP_TOTAL_CYCLES));
	sim_rest(core);
	mutex_unlock(&core->lock);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(load);

/* The driver has a page of its own. */
static int meminfo_show(struct seq_file *file, void *unused)
{
	u64 used = PAGE_SIZE + sim_system_bytes();

	seq_printf(
		file,
		"VIDEO MEMORY:\n  POOL SYSTEM:\n    Free : %llu B\n    Used : %llu B\n    Total : %u B\n",
		SZ_16M - used, used, SZ_16M);
	seq_puts(file, "  POOL VIRTUAL:\n    Used : 0 B\n");
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(meminfo);

static struct miscdevice node = { .minor = MISC_DYNAMIC_MINOR,
				  .name = "galcore",
				  .fops = &sim_node_fops };

static int add_core(struct device *dev, unsigned int index)
{
	static const enum galcore_type types[SIM_CORES] = { GALCORE_3D,
							    GALCORE_NPU,
							    GALCORE_2D };
	struct core *core = &sim_cores[index];
	unsigned long number = types[index] != GALCORE_2D ? index :
			       sim_takes_numbers	  ? 8 :
							    16;

	memset(core, 0, sizeof(*core));
	core->kernel =
		(struct object){ "KERN", { NULL, NULL, &core->hardware } };
	core->hardware =
		(struct object){ "HARD",
				 { &core->kernel, NULL, (void *)number } };
	core->command = (struct object){ "CMD ", { &core->kernel } };
	core->event = (struct object){ "EVNT", { NULL, &core->kernel } };
	core->number = number;
	core->type = types[index];
	core->chip = &sim_chips[index];
	core->clk = devm_get_clk_from_child(dev, core->chip->node, "core");
	if (IS_ERR(core->clk))
		return PTR_ERR(core->clk);

	mutex_init(&core->lock);
	sim_ring_init(core);
	sim_hardware_init(core);
	return 0;
}

static void remove_device(void *unused)
{
	struct core *core;

	debugfs_remove(debug_dir);
	misc_deregister(&node);
	for_each_core(core) {
		hrtimer_cancel(&core->timer);
		cancel_delayed_work_sync(&core->recover);
		cancel_work_sync(&core->serve);
		cancel_delayed_work_sync(&core->power_off);
		sim_cut_power(core);
	}
}

static int sim_probe(struct platform_device *pdev)
{
	unsigned int index;
	int err = 0;

	sim_takes_numbers = !str_has_prefix(release, "6.4.11");
	for (index = 0; !err && index < SIM_CORES; index++)
		err = add_core(&pdev->dev, index);
	err = err ?: misc_register(&node);
	if (err)
		return err;

	debug_dir = debugfs_create_dir("gc", NULL);
	debugfs_create_file("version", 0444, debug_dir, NULL, &version_fops);
	debugfs_create_file("meminfo", 0444, debug_dir, NULL, &meminfo_fops);
	debugfs_create_file("clk", 0644, debug_dir, NULL, &clk_fops);
	if (!sim_takes_numbers)
		debugfs_create_file("load", 0444, debug_dir, NULL, &load_fops);
	return devm_add_action_or_reset(&pdev->dev, remove_device, NULL);
}

static const struct of_device_id sim_ids[] = { { .compatible =
							 "fsl,imx8-gpu-ss" },
					       {} };

static struct platform_driver sim_driver = {
	.probe = sim_probe,
	.driver = { .name = "galcore",
		    .of_match_table = sim_ids,
		    .groups = sim_groups },
};
module_platform_driver(sim_driver);

MODULE_DESCRIPTION("gpuprof's stand-in for Vivante's galcore");
MODULE_LICENSE("GPL");
