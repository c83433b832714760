// SPDX-License-Identifier: GPL-2.0
/*
 * Reads a Vivante core's counters, for either of its drivers.
 *
 * Most counters share a data register with the rest of their unit, and one byte
 * of a select register picks among them. The registers and selectors here are
 * those on which galcore's profiler and etnaviv's agree.
 *
 * The counters have 32 bits and are never cleared, so that other users keep
 * their figures. Those users do clear them, and they move the selectors. While
 * one is at work nothing is touched, and the interval is given up.
 */
#include <linux/bitfield.h>
#include <linux/sched.h>

#include "bank.h"
#include "ring.h"

#define READ_WORDS 0x040 /* of 8 bytes */
#define WRITE_WORDS 0x044
#define TOTAL_CYCLES 0x078
#define IDLE_CYCLES 0x07c
#define OLD_TOTAL_CYCLES 0x438 /* the idle ones are then at TOTAL_CYCLES */

/* No core comes near this, so a faster count is a counter that was cleared. */
#define MAX_CYCLES_PER_NS 3

#define KINDS (VIVANTE_NPU + 1)

/* In the order of the catalogue's blocks. */
enum block {
	CORE,
	AXI,
	FE,
	PE,
	SH,
	PA,
	RA,
	TX,
	BLOCKS
};

/**
 * struct unit - a block of counters
 * @select: its select register; 0 for CORE, whose counters have their own
 * @shift: of its byte there
 * @data: its data register
 * @counters: a bit for each selector that it has, for each kind of core
 * @piped: those that each pixel pipe counts apart
 */
static const struct unit {
	u16 select;
	u8 shift;
	u16 data;
	u16 counters[KINDS];
	u16 piped;
} units[BLOCKS] = {
	[CORE] = { 0,
		   0,
		   0,
		   { GENMASK(3, 0), GENMASK(3, 0), GENMASK(3, 0) },
		   GENMASK(3, 2) },
	[AXI] = { 0x478,
		  8,
		  0x46c,
		  { GENMASK(2, 0), GENMASK(2, 0), GENMASK(2, 0) } },
	[FE] = { 0x470, 0, 0x450, { GENMASK(12, 10) } },
	[PE] = { 0x470, 16, 0x454, { GENMASK(3, 0), BIT(11) }, U16_MAX },
	[SH] = { 0x470, 24, 0x45c, { BIT(4) | GENMASK(14, 7) } },
	[PA] = { 0x474, 0, 0x460, { GENMASK(8, 3) } },
	[RA] = { 0x474, 16, 0x448, { GENMASK(3, 0) | BIT(11) } },
	[TX] = { 0x474, 24, 0x44c, { GENMASK(3, 0) } },
};

/* The chips with two, in NXP's table. A revision of 0 stands for any. */
static unsigned int pixel_pipes(const struct vivante_chip *chip)
{
	static const u16 doubled[][2] = {
		{ 0x0320, 0x5007 }, { 0x2000 },		{ 0x3000, 0x5450 },
		{ 0x3000, 0x5514 }, { 0x7000, 0x6008 }, { 0x7000, 0x6009 },
		{ 0x7000, 0x6214 }, { 0x8200 },
	};
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(doubled); i++) {
		if (chip->model == doubled[i][0] &&
		    (!doubled[i][1] || chip->revision == doubled[i][1]))
			return 2;
	}
	return 1;
}

/* Of counter @index in the block CORE. */
static u16 core_register(const struct vivante_chip *chip, unsigned int index)
{
	bool is_old = chip->model == 0x880 || chip->model == 0x2000 ||
		      chip->model == 0x2100;
	const u16 offsets[] = {
		is_old ? OLD_TOTAL_CYCLES : TOTAL_CYCLES,
		is_old ? TOTAL_CYCLES : IDLE_CYCLES,
		READ_WORDS,
		WRITE_WORDS,
	};

	return offsets[index];
}

void gpuprof_bank_describe(const struct vivante_chip *chip,
			   struct gpuprof_props *props)
{
	gpuprof_props_add(props, "product=0x%05x",
			  chip->kind << 16 | chip->model);
	gpuprof_props_add(props, "chip=%s%x",
			  chip->kind == VIVANTE_NPU ? "VIP" : "GC",
			  chip->model);
	gpuprof_props_add(props, "revision=0x%x", chip->revision);
}

void gpuprof_bank_list(const struct vivante_chip *chip,
		       struct gpuprof_counters *all)
{
	unsigned int block, index;

	for (block = 0; block < BLOCKS; block++) {
		unsigned long counters = units[block].counters[chip->kind];

		for_each_set_bit(index, &counters, BITS_PER_LONG)
			all->ids[all->count++] =
				GPUPROF_COUNTER_ID(block, index);
	}
}

/* Plans one counter of each unit, so that a write serves up to four reads. */
static bool plan_round(struct gpuprof_bank *bank,
		       const struct gpuprof_counters *wanted,
		       unsigned long *left, u8 pipe)
{
	struct gpuprof_bank_step *first = &bank->steps[bank->step_count];
	struct gpuprof_bank_step *end = first, *step, *other;
	unsigned int slot, taken = 0;

	for_each_set_bit(slot, left, wanted->count) {
		unsigned int block = GPUPROF_COUNTER_BLOCK(wanted->ids[slot]);
		unsigned int index = GPUPROF_COUNTER_INDEX(wanted->ids[slot]);
		const struct unit *unit = &units[block];

		if (taken & BIT(block))
			continue;
		taken |= BIT(block);
		__clear_bit(slot, left);
		*end++ = (struct gpuprof_bank_step){
			.selection = index << unit->shift,
			.select = unit->select,
			.data = unit->data ?: core_register(&bank->chip, index),
			.pipe = pipe,
			.slot = slot,
		};
	}

	for (step = first; step < end; step++) {
		for (other = first; other < end; other++) {
			if (other->select == step->select)
				step->selection |= other->selection;
		}
	}
	bank->step_count += end - first;
	return end > first;
}

static void plan(struct gpuprof_bank *bank,
		 const struct gpuprof_counters *wanted)
{
	DECLARE_BITMAP(left, GPUPROF_TALLY_MAX) = {};
	unsigned int pipe, slot;

	bank->step_count = 0;
	for (pipe = 0; pipe < pixel_pipes(&bank->chip); pipe++) {
		for (slot = 0; slot < wanted->count; slot++) {
			u32 id = wanted->ids[slot];

			if (!pipe || units[GPUPROF_COUNTER_BLOCK(id)].piped &
					     BIT(GPUPROF_COUNTER_INDEX(id)))
				__set_bit(slot, left);
		}
		while (plan_round(bank, wanted, left, pipe))
			;
	}
}

/* The scale is latched only with its load bit, so this cannot undo a new one. */
static bool write_control(struct gpuprof_bank *bank, u32 control, u8 pipe)
{
	control &= ~(VIVANTE_CONTROL_LOAD_SCALE | VIVANTE_CONTROL_PIPE);
	return bank->write(bank, VIVANTE_CONTROL,
			   control | FIELD_PREP(VIVANTE_CONTROL_PIPE, pipe));
}

static bool run_steps(struct gpuprof_bank *bank)
{
	const struct gpuprof_bank_step *step, *last = NULL;
	bool ok = true;
	u8 pipe = 0;
	u32 value;

	memset(bank->tally.now, 0, sizeof(bank->tally.now));
	for (step = bank->steps; ok && step < bank->steps + bank->step_count;
	     last = step++) {
		if (step->pipe != pipe) {
			pipe = step->pipe;
			ok = write_control(bank, bank->control, pipe);
		}
		if (step->select && (!last || last->select != step->select ||
				     last->selection != step->selection))
			ok = ok &&
			     bank->write(bank, step->select, step->selection);
		ok = ok && bank->read(bank, step->data, &value);
		if (ok)
			bank->tally.now[step->slot] += value;
	}

	/* With any other pipe selected, the core can hang. */
	return (!pipe || write_control(bank, bank->control, 0)) && ok;
}

static bool has_intruder(const struct gpuprof_bank *bank)
{
	return memchr_inv(bank->intruders, 0, sizeof(bank->intruders));
}

/* Makes the counters readable. With a clock off, a write could keep it off. */
static bool prepare(struct gpuprof_bank *bank)
{
	if (!bank->read(bank, VIVANTE_CONTROL, &bank->control) ||
	    bank->control & VIVANTE_CONTROL_CLOCKS_OFF)
		return false;
	if (!(bank->control & VIVANTE_CONTROL_DEBUG_OFF))
		return true;

	if (bank->tally.has_base)
		gpuprof_tally_spoil(&bank->tally, GPUPROF_SAMPLE_CLEARED);
	bank->was_hidden = true;
	bank->control &= ~VIVANTE_CONTROL_DEBUG_OFF;
	return write_control(bank, bank->control, 0);
}

static void measure(struct gpuprof_bank *bank)
{
	u64 now = gpuprof_now();
	u32 cycles;

	if (!bank->is_open || !bank->is_powered)
		return;
	if (has_intruder(bank)) {
		gpuprof_tally_spoil(&bank->tally, GPUPROF_SAMPLE_CLEARED);
		return;
	}
	if (!prepare(bank) || !run_steps(bank) ||
	    !bank->read(bank, core_register(&bank->chip, 0), &cycles)) {
		gpuprof_tally_spoil(&bank->tally, 0);
		return;
	}

	/* For what no hook shows, such as a program that writes the registers. */
	if (bank->tally.has_base &&
	    cycles - bank->cycles >
		    (gpuprof_now() - bank->read_ns) * MAX_CYCLES_PER_NS)
		gpuprof_tally_spoil(&bank->tally, GPUPROF_SAMPLE_CLEARED);
	bank->cycles = cycles;
	bank->read_ns = now;
	gpuprof_tally_add(&bank->tally);
}

static void set_powered(struct gpuprof_bank *bank, bool is_powered)
{
	bank->is_powered = is_powered;
	bank->tally.has_base = false;
	measure(bank);
}

static bool replace_intruder(struct gpuprof_bank *bank,
			     const struct task_struct *old,
			     const struct task_struct *task)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(bank->intruders); i++) {
		if (bank->intruders[i] == old) {
			bank->intruders[i] = task;
			gpuprof_tally_spoil(&bank->tally,
					    GPUPROF_SAMPLE_CLEARED);
			return true;
		}
	}
	return false;
}

void gpuprof_bank_tell(struct gpuprof_bank *bank, enum gpuprof_bank_event event)
{
	raw_spin_lock(&bank->lock);
	switch (event) {
	case GPUPROF_BANK_CAME_ON:
		set_powered(bank, true);
		break;
	case GPUPROF_BANK_IS_WORKING:
		if (!bank->tally.has_base)
			gpuprof_tally_spoil(&bank->tally, 0);
		fallthrough;
	case GPUPROF_BANK_WILL_WORK:
		if (!bank->tally.has_base)
			set_powered(bank, true);
		break;
	case GPUPROF_BANK_MAY_GO_OFF:
		measure(bank);
		break;
	case GPUPROF_BANK_WILL_GO_OFF:
		measure(bank);
		fallthrough;
	case GPUPROF_BANK_WENT_OFF:
		set_powered(bank, false);
		break;
	case GPUPROF_BANK_IS_CUT_OFF:
		if (bank->is_powered)
			gpuprof_tally_spoil(&bank->tally, 0);
		set_powered(bank, false);
		break;
	case GPUPROF_BANK_INTRUDER_COMES:
		replace_intruder(bank, NULL, current);
		break;
	case GPUPROF_BANK_INTRUDER_GOES:
		if (replace_intruder(bank, current, NULL))
			measure(bank);
		break;
	case GPUPROF_BANK_INTRUDER_FLEES:
		replace_intruder(bank, current, NULL);
		break;
	}
	raw_spin_unlock(&bank->lock);
}

/* Before any hook can find it. */
void gpuprof_bank_init(struct gpuprof_bank *bank)
{
	memset_after(bank, 0, chip);
	raw_spin_lock_init(&bank->lock);
}

void gpuprof_bank_open(struct gpuprof_bank *bank,
		       const struct gpuprof_counters *wanted)
{
	raw_spin_lock_irq(&bank->lock);
	plan(bank, wanted);
	gpuprof_tally_init(&bank->tally, wanted->count, 32);
	bank->is_open = true;
	measure(bank);
	raw_spin_unlock_irq(&bank->lock);
}

u32 gpuprof_bank_read(struct gpuprof_bank *bank, u64 *values, bool may_touch)
{
	u32 flags;

	raw_spin_lock_irq(&bank->lock);
	if (may_touch) {
		if (bank->is_powered && !bank->tally.has_base)
			gpuprof_tally_spoil(&bank->tally, 0);
		measure(bank);
	}
	flags = gpuprof_tally_take(&bank->tally, values);
	raw_spin_unlock_irq(&bank->lock);
	return flags;
}

void gpuprof_bank_close(struct gpuprof_bank *bank, bool may_touch)
{
	u32 control;

	raw_spin_lock_irq(&bank->lock);
	bank->is_open = false;
	if (may_touch && bank->is_powered && bank->was_hidden &&
	    !has_intruder(bank) &&
	    bank->read(bank, VIVANTE_CONTROL, &control) &&
	    !(control & VIVANTE_CONTROL_CLOCKS_OFF))
		write_control(bank, control | VIVANTE_CONTROL_DEBUG_OFF, 0);
	raw_spin_unlock_irq(&bank->lock);
}
