// SPDX-License-Identifier: GPL-2.0
/*
 * kgsl's power level and its vote for the bus.
 *
 * Where a GMU sets the clock, the clock framework knows nothing of it, and devfreq
 * does not hear of a level that sysfs forces. The hooks here are on two of the
 * driver's operations, which every generation goes through.
 */
#include "file.h"
#include "kgsl.h"
#include "state.h"

#define MAX_LEVELS 32
#define NO_LEVEL U32_MAX

/* Protects all of these. */
static DEFINE_RAW_SPINLOCK(level_lock);
static u32 rates[MAX_LEVELS];
static unsigned int rate_count;
static u32 level;

/* While no hook can find the GPU. */
void gpuprof_kgsl_levels_reset(void)
{
	rate_count = 0;
	level = NO_LEVEL;
}

static void record_level(const struct gpuprof_gpu *gpu)
{
	if (level != NO_LEVEL)
		gpuprof_gpu_set_level(gpu, GPUPROF_LEVEL_POWER, level);
	if (level < rate_count)
		gpuprof_state_set_value(GPUPROF_REC_CLOCK, gpu->index, 0,
					GPUPROF_CLOCK_DRIVER, 0, rates[level]);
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
	char text[MAX_LEVELS * sizeof("1000000000")], *rest = text, *word;
	u64 hz;

	if (rate_count || !gpuprof_hook_is_attached(&gpuprof_kgsl_set_clock) ||
	    gpuprof_file_read(KGSL_SYSFS "gpu_available_frequencies", text,
			      sizeof(text)) ||
	    gpuprof_file_read_u64(KGSL_SYSFS "gpuclk", &hz))
		return;

	raw_spin_lock_irq(&level_lock);
	while (rate_count < MAX_LEVELS && (word = strsep(&rest, " ")) &&
	       !kstrtou32(word, 10, &rates[rate_count])) {
		if (level == NO_LEVEL && rates[rate_count] == hz)
			level = rate_count;
		rate_count++;
	}
	record_level(gpu);
	raw_spin_unlock_irq(&level_lock);
}

void gpuprof_kgsl_levels_explain(struct gpuprof_props *props)
{
	if (!gpuprof_source_explain_hook(props, "power_levels",
					 &gpuprof_kgsl_set_clock) &&
	    gpuprof_hook_was_used(&gpuprof_kgsl_set_clock) && !rate_count)
		gpuprof_props_add(props,
				  "no_clock=" KGSL_SYSFS
				  "gpu_available_frequencies cannot be read");
	gpuprof_source_explain_hook(props, "bus_votes", &gpuprof_kgsl_set_bus);
}
