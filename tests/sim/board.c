// SPDX-License-Identifier: GPL-2.0
/*
 * The test board: its GPUs' supply, and a clock for its Mali that takes any rate. On a
 * machine with no device tree, it also makes the GPU's platform device.
 */
#include <linux/clkdev.h>
#include <linux/delay.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>

#include "board.h"
#include "clock.h"

static unsigned int wake_us;
module_param(wake_us, uint, 0644);
MODULE_PARM_DESC(wake_us, "The time that a GPU's supply takes to come up");

void sim_board_power_up(void)
{
	if (wake_us)
		usleep_range(wake_us, wake_us + 1);
}
EXPORT_SYMBOL_GPL(sim_board_power_up);

static struct sim_clock clock = { .hz = 200000000 };
static struct platform_device *clock_device, *gpu_device;

static const struct clk_ops clock_ops = { SIM_CLOCK_RATE_OPS };

static int clock_probe(struct platform_device *pdev)
{
	struct clk_hw *hw = &clock.hw;
	int err;

	hw->init = CLK_HW_INIT_NO_PARENT("gpu", &clock_ops, 0);
	err = devm_clk_hw_register(&pdev->dev, hw);
	if (err)
		return err;

	if (pdev->dev.of_node)
		return devm_of_clk_add_hw_provider(&pdev->dev,
						   of_clk_hw_simple_get, hw);
	return devm_clk_hw_register_clkdev(&pdev->dev, hw, NULL, "mali");
}

static const struct of_device_id clock_ids[] = {
	{ .compatible = "gpuprof,sim-clock" },
	{}
};

static struct platform_driver clock_driver = {
	.probe = clock_probe,
	.driver = { .name = "sim-clock", .of_match_table = clock_ids },
};

static void board_exit(void)
{
	platform_device_unregister(gpu_device);
	platform_device_unregister(clock_device);
	platform_driver_unregister(&clock_driver);
}

static int __init board_init(void)
{
	int err = platform_driver_register(&clock_driver);

	if (err || of_have_populated_dt())
		return err;

	clock_device = platform_device_register_simple(
		"sim-clock", PLATFORM_DEVID_NONE, NULL, 0);
	gpu_device = platform_device_register_simple(
		"mali", PLATFORM_DEVID_NONE, NULL, 0);
	err = PTR_ERR_OR_ZERO(clock_device) ?: PTR_ERR_OR_ZERO(gpu_device);
	if (err)
		board_exit();
	return err;
}

module_init(board_init);
module_exit(board_exit);
MODULE_DESCRIPTION("gpuprof's test board");
MODULE_LICENSE("GPL");
