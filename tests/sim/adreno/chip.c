// SPDX-License-Identifier: GPL-2.0
/* The GPU's counters, clock and regulator. */
#include <linux/io-64-nonatomic-lo-hi.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/of_address.h>
#include <linux/platform_device.h>
#include <linux/regulator/driver.h>
#include <linux/regulator/of_regulator.h>

#include "../board.h"
#include "../clock.h"
#include "../plant.h"
#include "chip.h"

#define POISON 0x0bad0bad0bad0badULL

const struct adreno_group sim_adreno_groups[] = {
	{ KGSL_CP, 14, 0x400, 0x8d0 },
	{ KGSL_RBBM, 4, 0x41c, 0x507 },
	{ KGSL_PC, 8, 0x424, 0x9e34 },
	{ KGSL_HLSQ, 6, 0x444, 0xbe10 },
	{ KGSL_UCHE, 12, 0x476, 0xe1c },
	{ KGSL_TP, 12, 0x48e, 0xb610 },
	{ KGSL_SP, 24, 0x4a6, 0xae10 },
	{ KGSL_VBIF, ADRENO_BUS_SLOTS, 0x3cc4, 0x3cc2 },
	/* For the stand-in's a7xx, where an a610 has nothing. */
	{ KGSL_BV_PC, 4, 0x7000, 0x7030 },
	{ KGSL_BV_TP, 4, 0x7010, 0x7034 },
	{ KGSL_BV_SP, 4, 0x7020, 0x7038 },
	{},
};
EXPORT_SYMBOL_GPL(sim_adreno_groups);

u32 __iomem *sim_adreno_registers;
EXPORT_SYMBOL_GPL(sim_adreno_registers);

struct device_node *sim_adreno_node;
EXPORT_SYMBOL_GPL(sim_adreno_node);

struct blocking_notifier_head sim_adreno_power =
	BLOCKING_NOTIFIER_INIT(sim_adreno_power);
EXPORT_SYMBOL_GPL(sim_adreno_power);

static unsigned int power_ups;
module_param(power_ups, uint, 0644);
MODULE_PARM_DESC(power_ups, "Times that the GPU got its power");

static struct sim_clock clock = { .hz = 200000000 };
static bool has_voltage;

/* One store where the halves adjoin, so that no reader sees half a carry. */
static void set_counter(const struct adreno_group *group, unsigned int slot,
			u64 value)
{
	if (group->id != KGSL_VBIF) {
		writeq(value, sim_adreno_registers + adreno_low(group, slot));
		return;
	}
	adreno_set(adreno_high(group, slot), upper_32_bits(value));
	adreno_set(adreno_low(group, slot), lower_32_bits(value));
}

/* A job's time, as what is left of it: in ns, or in cycles. */
s64 sim_adreno_job_size(u32 time)
{
	return SIM_IS_CYCLES(time) ? SIM_CYCLES_OF(time) :
				     (u64)time * NSEC_PER_USEC;
}
EXPORT_SYMBOL_GPL(sim_adreno_job_size);

/* How much of that it gets done in @ns. */
s64 sim_adreno_job_done(u32 time, u64 ns)
{
	return SIM_IS_CYCLES(time) ?
		       mul_u64_u32_div(ns, READ_ONCE(clock.hz), NSEC_PER_SEC) :
		       ns;
}
EXPORT_SYMBOL_GPL(sim_adreno_job_done);

void sim_adreno_count(u32 weight)
{
	const struct adreno_group *group;
	unsigned int slot;

	for (group = sim_adreno_groups; group->slots; group++) {
		for (slot = 0; slot < group->slots; slot++) {
			u64 value = (u64)adreno_get(adreno_high(group, slot))
					    << 32 |
				    adreno_get(adreno_low(group, slot));
			u8 countable = readb(adreno_select(group, slot));

			set_counter(group, slot,
				    value + (u64)weight *
						    SIM_FACTOR(group->id,
							       countable));
		}
	}
}
EXPORT_SYMBOL_GPL(sim_adreno_count);

static void forget_counters(bool is_on)
{
	const struct adreno_group *group;
	unsigned int slot;

	for (group = sim_adreno_groups; group->slots; group++) {
		for (slot = 0; slot < group->slots; slot++) {
			writeb(0, adreno_select(group, slot));
			set_counter(group, slot,
				    !is_on		   ? POISON :
				    group->id == KGSL_VBIF ? 0 :
							     SIM_FIRST_COUNT);
		}
	}
}

static int power_up(struct clk_hw *hw)
{
	sim_board_power_up();
	power_ups++;
	forget_counters(true);
	blocking_notifier_call_chain(&sim_adreno_power, true, NULL);
	return 0;
}

static void power_down(struct clk_hw *hw)
{
	blocking_notifier_call_chain(&sim_adreno_power, false, NULL);
	forget_counters(false);
}

static const struct clk_ops clock_ops = {
	.prepare = power_up,
	.unprepare = power_down,
	SIM_CLOCK_RATE_OPS,
};

static int enable_voltage(struct regulator_dev *regulator)
{
	has_voltage = true;
	return 0;
}

static int disable_voltage(struct regulator_dev *regulator)
{
	has_voltage = false;
	return 0;
}

static int voltage_is_enabled(struct regulator_dev *regulator)
{
	return has_voltage;
}

static const struct regulator_ops regulator_ops = {
	.enable = enable_voltage,
	.disable = disable_voltage,
	.is_enabled = voltage_is_enabled,
};

/* kgsl complains of one that cannot be switched off. */
static int add_regulator(struct device *dev)
{
	static const struct regulator_desc description = {
		.name = "adreno",
		.ops = &regulator_ops,
		.owner = THIS_MODULE,
	};
	const struct regulator_config config = {
		.dev = dev,
		.of_node = dev->of_node,
		.init_data = of_get_regulator_init_data(dev, dev->of_node,
							&description),
	};

	return PTR_ERR_OR_ZERO(
		devm_regulator_register(dev, &description, &config));
}

static int model_probe(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	struct resource registers;
	int err;

	sim_adreno_node = of_parse_phandle(dev->of_node, "gpu", 0);
	err = of_address_to_resource(sim_adreno_node, 0, &registers);
	if (err)
		return err;
	sim_adreno_registers =
		devm_ioremap(dev, registers.start, resource_size(&registers));
	if (!sim_adreno_registers)
		return -ENOMEM;
	forget_counters(false);

	clock.hw.init = CLK_HW_INIT_NO_PARENT("adreno", &clock_ops, 0);
	err = devm_clk_hw_register(dev, &clock.hw) ?: add_regulator(dev);
	return err   ?:
		       devm_of_clk_add_hw_provider(dev, of_clk_hw_simple_get,
						   &clock.hw);
}

static const struct of_device_id model_ids[] = {
	{ .compatible = "gpuprof,sim-adreno" },
	{}
};

static struct platform_driver model_driver = {
	.probe = model_probe,
	.driver = { .name = "sim-adreno", .of_match_table = model_ids },
};
module_platform_driver(model_driver);

MODULE_DESCRIPTION("gpuprof's model of an Adreno 610");
MODULE_LICENSE("GPL");
