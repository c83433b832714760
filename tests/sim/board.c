// SPDX-License-Identifier: GPL-2.0
/*
 * The test board: a GPU clock that takes any rate. On a machine with no device
 * tree, it also makes the GPU's platform device.
 */
#include <linux/clk-provider.h>
#include <linux/clkdev.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>

static unsigned long clock_hz = 200000000;
static struct platform_device *clock_device, *gpu_device;

static unsigned long recalc_rate(struct clk_hw *hw, unsigned long parent_hz)
{
	return clock_hz;
}

static int determine_rate(struct clk_hw *hw, struct clk_rate_request *request)
{
	return 0;
}

static int set_rate(struct clk_hw *hw, unsigned long hz,
		    unsigned long parent_hz)
{
	clock_hz = hz;
	return 0;
}

static const struct clk_ops clock_ops = {
	.recalc_rate = recalc_rate,
	.determine_rate = determine_rate,
	.set_rate = set_rate,
};

static int clock_probe(struct platform_device *pdev)
{
	struct clk_hw *hw = devm_kzalloc(&pdev->dev, sizeof(*hw), GFP_KERNEL);
	int err;

	if (!hw)
		return -ENOMEM;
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
