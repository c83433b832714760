/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A model of Vivante cores, in two modules.
 *
 * sim_vivante is their registers, counters, clocks and power. galcore's stand-in
 * calls it directly. sim_vivante_bus adds what a real driver needs: registers at
 * a physical address, a front end that runs command buffers, and interrupts.
 */
#ifndef SIM_VIVANTE_CHIP_H
#define SIM_VIVANTE_CHIP_H

#include <linux/of.h>
#include <linux/spinlock.h>

#include "../clock.h"

#define CHIP_COUNT 4
#define CHIP_PIPES 2
#define CHIP_BLOCKS 8
#define CHIP_SELECTORS 16

enum chip_register {
	CHIP_CONTROL = 0x000,
	CHIP_IDLE = 0x004,
	CHIP_EVENTS = 0x010,
	CHIP_EVENT_ENABLE = 0x014,
	CHIP_MODEL = 0x020,
	CHIP_REVISION = 0x024,
	CHIP_CUSTOMER = 0x030,
	CHIP_CLEAR_WORDS = 0x03c,
	CHIP_READ_WORDS = 0x040,
	CHIP_WRITE_WORDS = 0x044,
	CHIP_TOTAL_CYCLES = 0x078,
	CHIP_IDLE_CYCLES = 0x07c,
	CHIP_PRODUCT = 0x0a8,
	CHIP_ECO = 0x0e8,
	CHIP_MMU_ENABLE = 0x18c,
	CHIP_SECURE_MMU_ENABLE = 0x388,
	CHIP_ROOT_TABLE = 0x38c,
	CHIP_ROOT_TABLE_ENABLE = 0x394,
	CHIP_SECURE_START = 0x3a4,
	CHIP_SECURE_RESET = 0x3a8,
	CHIP_CLOCK_CYCLES = 0x438,
	CHIP_SHADER_DATA = 0x45c,
	CHIP_SELECT = 0x470, /* and the next two */
	CHIP_START_ADDRESS = 0x654,
	CHIP_START = 0x658,
	CHIP_COMMAND_ADDRESS = 0x664,
	CHIP_COMMAND = 0x668,
	CHIP_REGISTERS_END = 0x1000,
};

#define CHIP_CONTROL_SCALE GENMASK(8, 2)
#define CHIP_CONTROL_LOAD_SCALE BIT(9)
#define CHIP_CONTROL_DEBUG_OFF BIT(11)
#define CHIP_CONTROL_RESET BIT(12)
#define CHIP_CONTROL_PIPE GENMASK(23, 20)

/**
 * struct chip - one core
 * @clock: preparing it gives the core power, and enabling it starts the clock
 * @node: the core's in the device tree
 * @lock: protects the rest
 * @is_clocked: a register may be touched
 * @generation: rises when it is reset or loses power
 * @scale: the one that was last loaded
 * @registers: those that only store a value
 * @counts: those that jobs raise
 * @cycles: since the model was loaded, up to @cycles_ns
 * @cycles_ns: when they were last brought up to date
 * @busy_cycles: those that jobs took
 * @draw_left: of those, what the running job has yet to take
 * @zeros: what to add to the cycles, for each register that counts them
 * @idle_latch: the idle cycles when the total was last read
 */
struct chip {
	struct sim_clock clock;
	struct device_node *node;
	raw_spinlock_t lock;
	bool is_clocked;
	unsigned int generation;
	u32 scale;
	u32 registers[CHIP_REGISTERS_END / sizeof(u32)];
	u32 counts[CHIP_BLOCKS][CHIP_SELECTORS][CHIP_PIPES];
	u64 cycles;
	u64 cycles_ns;
	u64 busy_cycles;
	u64 draw_left;
	struct {
		u32 total, idle, clock, shader;
	} zeros;
	u32 idle_latch;
};

extern struct chip sim_chips[CHIP_COUNT];

#define chip_register(chip, offset) ((chip)->registers[(offset) / sizeof(u32)])

/* Under the chip's lock. */
u32 sim_chip_read(struct chip *chip, u32 offset);
void sim_chip_write(struct chip *chip, u32 offset, u32 value);
void sim_chip_begin_draw(struct chip *chip, u32 us);
bool sim_chip_end_draw(struct chip *chip, u32 weight);

#endif
