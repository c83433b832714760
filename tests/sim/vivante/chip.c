// SPDX-License-Identifier: GPL-2.0
/* The cores' registers, counters, clocks and power. */
#include <linux/bitfield.h>
#include <linux/module.h>
#include <linux/platform_device.h>

#include "../board.h"
#include "../plant.h"
#include "chip.h"

#define FIRST_HZ 800000000
#define CONTROL_IDLE_BITS GENMASK(18, 16)
#define CLEAR_SELECTOR 15
#define CLEAR_ALL_SELECTOR 0xff
#define SHADER_CYCLES_SELECTOR 4

enum block {
	CORE,
	AXI,
	FE,
	PE,
	SH,
	PA,
	RA,
	TX
};

static const struct identity {
	u32 model, revision, product, eco, customer;
	unsigned int pipes;
} identities[CHIP_COUNT] = {
	{ 0x7000, 0x6214, 0x70002, 0, 0x30, 2 },
	{ 0x8000, 0x8002, 0x5080009, 0x6000000, 0x9f, 1 },
	{ 0x0520, 0x5341, 0x5202, 0, 0, 1 },
	{ 0x7000, 0x6214, 0x70002, 0, 0x30, 2 },
};

/* Where each block's selector is, counted in bytes from CHIP_SELECT, and its data. */
static const struct unit {
	u8 byte;
	u16 data;
} units[CHIP_BLOCKS] = {
	[AXI] = { 9, 0x46c }, [FE] = { 0, 0x450 },
	[PE] = { 2, 0x454 },  [SH] = { 3, CHIP_SHADER_DATA },
	[PA] = { 4, 0x460 },  [RA] = { 6, 0x448 },
	[TX] = { 7, 0x44c },
};

struct chip sim_chips[CHIP_COUNT];
EXPORT_SYMBOL_GPL(sim_chips);

static unsigned int power_ups, bad_accesses;
module_param(power_ups, uint, 0644);
MODULE_PARM_DESC(power_ups, "Times that a core got its power");
module_param(bad_accesses, uint, 0644);
MODULE_PARM_DESC(bad_accesses, "Accesses to a core whose clock was off");

static u64 cycles_in(const struct chip *chip, u64 ns)
{
	return mul_u64_u64_div_u64(ns, (u64)chip->clock.hz * chip->scale,
				   64ULL * NSEC_PER_SEC);
}

static void count_cycles(struct chip *chip)
{
	u64 now = ktime_get_ns();
	u64 cycles = chip->is_clocked ? cycles_in(chip, now - chip->cycles_ns) :
					0;
	u64 busy = min(cycles, chip->draw_left);

	chip->cycles_ns = now;
	chip->cycles += cycles;
	chip->busy_cycles += busy;
	chip->draw_left -= busy;
}

static void restart_cycles(struct chip *chip, u32 first)
{
	chip->zeros.total = first - chip->cycles;
	chip->zeros.idle = first - (chip->cycles - chip->busy_cycles);
	chip->idle_latch = first;
}

static void reset(struct chip *chip)
{
	const struct identity *identity = &identities[chip - sim_chips];

	chip->generation++;
	chip->draw_left = 0;
	chip->scale = 64;
	restart_cycles(chip, SIM_FIRST_COUNT);
	memset32(&chip->counts[0][0][0], SIM_FIRST_COUNT,
		 sizeof(chip->counts) / sizeof(u32));
	memset(chip->registers, 0, sizeof(chip->registers));

	chip_register(chip, CHIP_CONTROL) = FIELD_PREP(CHIP_CONTROL_SCALE, 64) |
					    CHIP_CONTROL_DEBUG_OFF;
	chip_register(chip, CHIP_MODEL) = identity->model;
	chip_register(chip, CHIP_REVISION) = identity->revision;
	chip_register(chip, CHIP_PRODUCT) = identity->product;
	chip_register(chip, CHIP_ECO) = identity->eco;
	chip_register(chip, CHIP_CUSTOMER) = identity->customer;
}

static u8 selector(const struct chip *chip, enum block block)
{
	return ((const u8 *)&chip_register(chip,
					   CHIP_SELECT))[units[block].byte];
}

/* Only the bus and the pixel engine are counted for each pipe. */
static u32 read_count(const struct chip *chip, enum block block, u8 index)
{
	u32 pipe =
		FIELD_GET(CHIP_CONTROL_PIPE, chip_register(chip, CHIP_CONTROL));

	if (block != CORE && block != PE)
		pipe = 0;
	if (index >= CHIP_SELECTORS ||
	    pipe >= identities[chip - sim_chips].pipes)
		return 0;
	return chip->counts[block][index][pipe];
}

static u32 read_unit(const struct chip *chip, enum block block)
{
	if (chip_register(chip, CHIP_CONTROL) & CHIP_CONTROL_DEBUG_OFF)
		return 0;
	if (block == SH && selector(chip, SH) == SHADER_CYCLES_SELECTOR)
		return chip->cycles + chip->zeros.shader;
	return read_count(chip, block, selector(chip, block));
}

/* An emulator can stall between two reads, so the idle cycles go with the total. */
u32 sim_chip_read(struct chip *chip, u32 offset)
{
	enum block block;

	bad_accesses += !chip->is_clocked;
	count_cycles(chip);
	switch (offset) {
	case CHIP_CONTROL:
		return chip_register(chip, offset) | CONTROL_IDLE_BITS;
	case CHIP_READ_WORDS:
	case CHIP_WRITE_WORDS:
		return read_count(chip, CORE, 2 + (offset == CHIP_WRITE_WORDS));
	case CHIP_TOTAL_CYCLES:
		chip->idle_latch =
			chip->cycles - chip->busy_cycles + chip->zeros.idle;
		return chip->cycles + chip->zeros.total;
	case CHIP_IDLE_CYCLES:
		return chip->idle_latch;
	case CHIP_CLOCK_CYCLES:
		return chip->cycles + chip->zeros.clock;
	}

	for (block = AXI; block < CHIP_BLOCKS; block++) {
		if (offset == units[block].data)
			return read_unit(chip, block);
	}
	return offset < CHIP_REGISTERS_END ? chip_register(chip, offset) : 0;
}
EXPORT_SYMBOL_GPL(sim_chip_read);

static void clear_selected_units(struct chip *chip)
{
	enum block block;

	for (block = AXI; block < CHIP_BLOCKS; block++) {
		if (selector(chip, block) != CLEAR_SELECTOR &&
		    selector(chip, block) != CLEAR_ALL_SELECTOR)
			continue;
		memset(chip->counts[block], 0, sizeof(chip->counts[block]));
		if (block == SH)
			chip->zeros.shader = -chip->cycles;
	}
}

void sim_chip_write(struct chip *chip, u32 offset, u32 value)
{
	bad_accesses += !chip->is_clocked;
	count_cycles(chip);
	if (offset < CHIP_REGISTERS_END)
		chip_register(chip, offset) = value;

	if ((offset == CHIP_CONTROL && value & CHIP_CONTROL_RESET) ||
	    (offset == CHIP_SECURE_RESET && value & 1))
		reset(chip);
	else if (offset == CHIP_CONTROL && value & CHIP_CONTROL_LOAD_SCALE)
		chip->scale = FIELD_GET(CHIP_CONTROL_SCALE, value);
	else if (offset == CHIP_CLEAR_WORDS)
		memset(chip->counts[CORE], 0, sizeof(chip->counts[CORE]));
	else if (offset == CHIP_TOTAL_CYCLES)
		restart_cycles(chip, 0);
	else if (offset == CHIP_CLOCK_CYCLES)
		chip->zeros.clock = -chip->cycles;
	else if (offset >= CHIP_SELECT &&
		 offset < CHIP_SELECT + 3 * sizeof(u32))
		clear_selected_units(chip);
}
EXPORT_SYMBOL_GPL(sim_chip_write);

void sim_chip_begin_draw(struct chip *chip, u32 us)
{
	count_cycles(chip);
	chip->draw_left = SIM_IS_CYCLES(us) ?
				  SIM_CYCLES_OF(us) :
				  cycles_in(chip, (u64)us * NSEC_PER_USEC);
}
EXPORT_SYMBOL_GPL(sim_chip_begin_draw);

/* Returns false if it is too soon. */
bool sim_chip_end_draw(struct chip *chip, u32 weight)
{
	unsigned int block, index, pipe;

	count_cycles(chip);
	if (chip->draw_left)
		return false;

	for (block = 0; block < CHIP_BLOCKS; block++) {
		for (index = 0; index < CHIP_SELECTORS; index++) {
			for (pipe = 0; pipe < CHIP_PIPES; pipe++)
				chip->counts[block][index][pipe] +=
					weight * SIM_FACTOR(block, index) *
					(pipe + 1);
		}
	}
	return true;
}
EXPORT_SYMBOL_GPL(sim_chip_end_draw);

static int power_up(struct clk_hw *hw)
{
	struct chip *chip = container_of(hw, struct chip, clock.hw);

	sim_board_power_up();
	raw_spin_lock_irq(&chip->lock);
	power_ups++;
	reset(chip);
	raw_spin_unlock_irq(&chip->lock);
	return 0;
}

/* The clock framework has interrupts off. */
static void set_clocked(struct clk_hw *hw, bool is_clocked)
{
	struct chip *chip = container_of(hw, struct chip, clock.hw);

	raw_spin_lock(&chip->lock);
	count_cycles(chip);
	chip->is_clocked = is_clocked;
	raw_spin_unlock(&chip->lock);
}

static int start_clock(struct clk_hw *hw)
{
	set_clocked(hw, true);
	return 0;
}

static void stop_clock(struct clk_hw *hw)
{
	set_clocked(hw, false);
}

static const struct clk_ops clock_ops = {
	.prepare = power_up,
	.enable = start_clock,
	.disable = stop_clock,
	SIM_CLOCK_RATE_OPS,
};

static struct clk_hw *get_clock(struct of_phandle_args *wanted, void *unused)
{
	return &sim_chips[wanted->args[0] % CHIP_COUNT].clock.hw;
}

static int model_probe(struct platform_device *pdev)
{
	struct chip *chip;
	char name[16];
	int err = 0;

	for (chip = sim_chips; !err && chip < sim_chips + CHIP_COUNT; chip++) {
		raw_spin_lock_init(&chip->lock);
		chip->node = of_parse_phandle(pdev->dev.of_node, "cores",
					      chip - sim_chips);
		snprintf(name, sizeof(name), "vivante%td", chip - sim_chips);
		chip->clock.hz = FIRST_HZ;
		chip->clock.hw.init =
			CLK_HW_INIT_NO_PARENT(name, &clock_ops, 0);
		err = devm_clk_hw_register(&pdev->dev, &chip->clock.hw);
	}
	return err ?: devm_of_clk_add_hw_provider(&pdev->dev, get_clock, NULL);
}

static const struct of_device_id model_ids[] = {
	{ .compatible = "gpuprof,sim-vivante" },
	{}
};

static struct platform_driver model_driver = {
	.probe = model_probe,
	.driver = { .name = "sim-vivante", .of_match_table = model_ids },
};
module_platform_driver(model_driver);

MODULE_DESCRIPTION("gpuprof's model of Vivante cores");
MODULE_LICENSE("GPL");
