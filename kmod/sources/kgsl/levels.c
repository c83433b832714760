// SPDX-License-Identifier: GPL-2.0
/*
 * kgsl's power level and its vote for the bus.
 *
 * Where a GMU sets the clock, the clock framework knows nothing of it, and devfreq
 * does not hear of a level that sysfs forces. The hooks here are on two of the
 * driver's operations, which every generation goes through.
 */
#include "kgsl.h"
#include "state.h"

#define NO_LEVEL U32_MAX

/* Protects all of these. */
static DEFINE_RAW_SPINLOCK(level_lock);
static struct gpuprof_levels known;
static u32 level;

/* While no hook can find the GPU. */
void gpuprof_kgsl_levels_reset(void)
{
	known.count = 0;
	level = NO_LEVEL;
}

static void record_level(const struct gpuprof_gpu *gpu)
{
	if (level != NO_LEVEL)
		gpuprof_gpu_set_level(gpu, GPUPROF_LEVEL_POWER, level);
	if (level < known.count)
		gpuprof_state_set_value(GPUPROF_REC_CLOCK, gpu->index, 0,
					GPUPROF_CLOCK_DRIVER, 0,
					known.hz[level]);
}

/* adreno_gpu_clock_set(device, level) */
static void on_set_clock(struct pt_regs *regs)
{
	const struct gpuprof_gpu *gpu = gpuprof_kgsl_gpu();

	if (!gpu)
		return;

	raw_spin_lock(&level_lock);
	level = gpuprof_arg(u32, regs, 1);
	record_level(gpu);
	raw_spin_unlock(&level_lock);
}

/* adreno_gpu_bus_set(device, level, MB/s) */
static void on_set_bus(struct pt_regs *regs)
{
	const struct gpuprof_gpu *gpu = gpuprof_kgsl_gpu();

	if (gpu) {
		gpuprof_gpu_set_level(gpu, GPUPROF_LEVEL_BUS,
				      gpuprof_arg(u32, regs, 1));
		gpuprof_gpu_set_level(gpu, GPUPROF_LEVEL_BUS_MB_S,
				      gpuprof_arg(u32, regs, 2));
	}
}

struct gpuprof_hook gpuprof_kgsl_set_clock = { .name = "adreno_gpu_clock_set",
					       .enter = on_set_clock };
struct gpuprof_hook gpuprof_kgsl_set_bus = { .name = "adreno_gpu_bus_set",
					     .enter = on_set_bus };

/* Learns each level's rate, and the level in force, once sysfs is there. */
void gpuprof_kgsl_levels_poll(struct gpuprof_gpu *gpu)
{
	static struct gpuprof_levels found;
	unsigned int i;
	u64 hz;

	if (known.count || !gpuprof_hook_is_attached(&gpuprof_kgsl_set_clock) ||
	    gpuprof_kgsl_list_levels(gpu, &found))
		return;

	hz = gpuprof_kgsl_rate(gpu);
	raw_spin_lock_irq(&level_lock);
	known = found;
	for (i = 0; level == NO_LEVEL && i < known.count; i++) {
		if (known.hz[i] == hz)
			level = i;
	}
	record_level(gpu);
	raw_spin_unlock_irq(&level_lock);
}

void gpuprof_kgsl_levels_explain(struct gpuprof_props *props)
{
	if (!gpuprof_source_explain_hook(props, "power_levels",
					 &gpuprof_kgsl_set_clock) &&
	    gpuprof_hook_was_used(&gpuprof_kgsl_set_clock) && !known.count)
		gpuprof_props_add(props,
				  "no_clock=" KGSL_SYSFS
				  "gpu_available_frequencies cannot be read");
	gpuprof_source_explain_hook(props, "bus_votes", &gpuprof_kgsl_set_bus);
}
