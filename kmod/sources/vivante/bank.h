/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_VIVANTE_BANK_H
#define _GPUPROF_VIVANTE_BANK_H

#include <linux/bits.h>

#include "source.h"
#include "tally.h"

#define VIVANTE_FAMILY "vivante"

#define VIVANTE_CONTROL 0x000
#define VIVANTE_CONTROL_CLOCKS_OFF GENMASK(1, 0)
#define VIVANTE_CONTROL_SCALE GENMASK(8, 2)
#define VIVANTE_CONTROL_LOAD_SCALE BIT(9)
#define VIVANTE_CONTROL_DEBUG_OFF BIT(11)
#define VIVANTE_CONTROL_PIPE GENMASK(23, 20)

#define GPUPROF_BANK_STEPS 64
#define GPUPROF_BANK_INTRUDERS 8

enum vivante_kind {
	VIVANTE_3D,
	VIVANTE_2D,
	VIVANTE_NPU,
};

struct vivante_chip {
	u32 model;
	u32 revision;
	enum vivante_kind kind;
};

/* Reads @data into counter @slot, with @selection in the register @select. */
struct gpuprof_bank_step {
	u32 selection;
	u16 select;
	u16 data;
	u8 pipe;
	u8 slot;
};

/**
 * struct gpuprof_bank - the counter registers of one Vivante core
 * @read: reads a register, and returns false if the driver would not
 * @write: the same, to write one
 * @chip: what the core is
 * @lock: protects the rest, and is held over every access to a register
 * @is_open: the counters are wanted
 * @is_powered: they may be read
 * @was_hidden: the driver had the debug registers off
 * @intruders: tasks in which the driver is using or clearing them
 * @control: VIVANTE_CONTROL at the last reading, or 0
 * @cycles: the cycle counter then
 * @read_ns: the time then
 * @step_count: of @steps
 * @steps: one reading
 * @tally: the counts
 *
 * The driver's source sets the members before @lock.
 */
struct gpuprof_bank {
	bool (*read)(struct gpuprof_bank *bank, u32 offset, u32 *value);
	bool (*write)(struct gpuprof_bank *bank, u32 offset, u32 value);
	struct vivante_chip chip;

	raw_spinlock_t lock;
	bool is_open;
	bool is_powered;
	bool was_hidden;
	const struct task_struct *intruders[GPUPROF_BANK_INTRUDERS];
	u32 control;
	u32 cycles;
	u64 read_ns;
	unsigned int step_count;
	struct gpuprof_bank_step steps[GPUPROF_BANK_STEPS];
	struct gpuprof_tally tally;
};

void gpuprof_bank_init(struct gpuprof_bank *bank);
void gpuprof_bank_describe(const struct vivante_chip *chip,
			   struct gpuprof_props *props);
void gpuprof_bank_list(const struct vivante_chip *chip,
		       struct gpuprof_counters *all);

/* In the worker. Without @may_touch, the registers are left alone. */
void gpuprof_bank_open(struct gpuprof_bank *bank,
		       const struct gpuprof_counters *wanted);
u32 gpuprof_bank_read(struct gpuprof_bank *bank, u64 *values, bool may_touch);
void gpuprof_bank_close(struct gpuprof_bank *bank, bool may_touch);

/* What has happened to the core. */
enum gpuprof_bank_event {
	GPUPROF_BANK_CAME_ON, /* and has done no work yet */
	GPUPROF_BANK_WILL_WORK, /* it is on */
	GPUPROF_BANK_IS_WORKING,
	GPUPROF_BANK_MAY_GO_OFF, /* it is still on */
	GPUPROF_BANK_WILL_GO_OFF,
	GPUPROF_BANK_WENT_OFF, /* its counts were read in time */
	GPUPROF_BANK_IS_CUT_OFF, /* they were not, if it was thought to be on */
	GPUPROF_BANK_INTRUDER_COMES, /* the current task */
	GPUPROF_BANK_INTRUDER_GOES,
	GPUPROF_BANK_INTRUDER_FLEES, /* and the core may have gone off unseen */
};

/* Whether it would learn nothing from being told that the core, which is on, works. */
static inline bool gpuprof_bank_is_steady(const struct gpuprof_bank *bank)
{
	return READ_ONCE(bank->tally.has_base) || !READ_ONCE(bank->is_open);
}

/* With interrupts off. */
void gpuprof_bank_tell(struct gpuprof_bank *bank,
		       enum gpuprof_bank_event event);

#endif
