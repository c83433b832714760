/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A model of an Adreno 610, which is an a6xx with no GMU, in two modules.
 *
 * sim_adreno is its registers, counters, clock and regulator. kgsl's stand-in
 * calls it directly. sim_adreno_bus adds what the real driver needs: an IOMMU, a
 * command processor and its interrupt.
 *
 * The registers are plain RAM, which the model polls. So it cannot see a read of
 * an unpowered GPU, and poisons the counters for as long as the power is off.
 */
#ifndef SIM_ADRENO_CHIP_H
#define SIM_ADRENO_CHIP_H

#include <linux/io.h>
#include <linux/notifier.h>
#include <linux/timekeeping.h>

#include "kgsl/abi.h"

/* A group's counters, in register numbers. */
struct adreno_group {
	enum kgsl_group id;
	unsigned int slots;
	u32 first_low;
	u32 first_select;
};

/* The bus's halves lie apart, and its selects are the bytes of one register. */
#define ADRENO_BUS_SLOTS 4

/* Ended by one with no slots. */
extern const struct adreno_group sim_adreno_groups[];
extern u32 __iomem *sim_adreno_registers;
extern struct device_node *sim_adreno_node;
/* Called with 1 when the power has come on, and with 0 before it goes off. */
extern struct blocking_notifier_head sim_adreno_power;

s64 sim_adreno_job_size(u32 time);
s64 sim_adreno_job_done(u32 time, u64 ns);
void sim_adreno_count(u32 weight);

static inline u32 adreno_get(u32 number)
{
	return readl(sim_adreno_registers + number);
}

static inline u64 adreno_get_pair(u32 number)
{
	return (u64)adreno_get(number + 1) << 32 | adreno_get(number);
}

static inline void adreno_set(u32 number, u32 value)
{
	writel(value, sim_adreno_registers + number);
}

static inline u32 adreno_low(const struct adreno_group *group,
			     unsigned int slot)
{
	return group->first_low + (group->id == KGSL_VBIF ? slot : 2 * slot);
}

static inline u32 adreno_high(const struct adreno_group *group,
			      unsigned int slot)
{
	return adreno_low(group, slot) +
	       (group->id == KGSL_VBIF ? ADRENO_BUS_SLOTS : 1);
}

static inline u8 __iomem *adreno_select(const struct adreno_group *group,
					unsigned int slot)
{
	return (u8 __iomem *)(sim_adreno_registers + group->first_select) +
	       (group->id == KGSL_VBIF ? slot : slot * sizeof(u32));
}

/* The always-on counter. It starts far from the CPU's clock, as a real one may. */
static inline u64 adreno_ticks(void)
{
	return BIT_ULL(40) +
	       div_u64(ktime_get_ns() * KGSL_TICKS_PER_625_NS, 625);
}

#endif
