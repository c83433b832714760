// SPDX-License-Identifier: GPL-2.0
/*
 * When a galcore core may be read, and at what fraction of its clock it runs.
 *
 * galcore stops the clock after nearly every job, and cuts the power soon after.
 * So the counters are read in the hooks that start and stop the core's front end,
 * as well as at samples. "On" here means that the front end runs.
 */
#include "call.h"
#include "galcore.h"
#include "job.h"
#include "ring.h"

/* Makes a change of power and its record one step. */
static DEFINE_RAW_SPINLOCK(gate_lock);

static void tell_locked(struct gpuprof_core *core,
			enum gpuprof_bank_event event)
{
	enum gpuprof_power power;

	gpuprof_bank_tell(&core->bank, event);
	power = core->bank.is_powered ? GPUPROF_POWER_ON : GPUPROF_POWER_OFF;
	if (core->gpu->power != power)
		gpuprof_gpu_set_power(core->gpu, power);
}

static void tell(struct gpuprof_core *core, enum gpuprof_bank_event event)
{
	if (!core)
		return;

	raw_spin_lock(&gate_lock);
	tell_locked(core, event);
	raw_spin_unlock(&gate_lock);
}

/* For a core that has just joined the session, with the hooks on. */
void gpuprof_core_learn_state(struct gpuprof_core *core)
{
	bool is_on = gpuprof_galcore.form && gpuprof_core_is_on(core);
	u32 scale, most;

	raw_spin_lock_irq(&gate_lock);
	if (core->gpu->power == GPUPROF_POWER_UNKNOWN && gpuprof_galcore.form)
		tell_locked(core, is_on ? GPUPROF_BANK_CAME_ON :
					  GPUPROF_BANK_WENT_OFF);
	raw_spin_unlock_irq(&gate_lock);

	if (gpuprof_galcore.get_scale &&
	    !gpuprof_galcore.get_scale(core->kernel->hardware, &scale,
				       &core->hot_scale, &most))
		gpuprof_gpu_set_scale(core->gpu, scale,
				      scale == core->hot_scale);
}

void gpuprof_core_is_working(struct gpuprof_core *core)
{
	if (READ_ONCE(core->gpu->power) == GPUPROF_POWER_ON &&
	    gpuprof_bank_is_steady(&core->bank))
		return;

	/* Without that hook, nothing would say when it is off again. */
	if (gpuprof_hook_is_attached(&gpuprof_galcore_stop))
		tell(core, GPUPROF_BANK_IS_WORKING);
}

/* gckCOMMAND_Start(command) */
static void on_start(struct pt_regs *regs)
{
	tell(gpuprof_core_of_command(regs), GPUPROF_BANK_CAME_ON);
}

/* gckCOMMAND_Stop(command) */
static void on_stop(struct pt_regs *regs)
{
	tell(gpuprof_core_of_command(regs), GPUPROF_BANK_WILL_GO_OFF);
}

/* gckOS_SetGPUPower(os, core, clock, power), in case the stop was not seen */
static void on_set_power(struct pt_regs *regs)
{
	unsigned long given = gpuprof_arg(unsigned long, regs, 1);
	struct gpuprof_core *core;

	if (gpuprof_arg(int, regs, 2))
		return;

	gpuprof_for_each_core(core) {
		if (gpuprof_core_is_followed(core) &&
		    (given == (unsigned long)core->kernel ||
		     given == core->kernel->hardware->number))
			tell(core, GPUPROF_BANK_IS_CUT_OFF);
	}
}

struct gpuprof_hook gpuprof_galcore_set_power = {
	.name = "gckOS_SetGPUPower",
	.enter = on_set_power,
};

struct gpuprof_hook gpuprof_galcore_stop = {
	.name = "gckCOMMAND_Stop",
	.enter = on_stop,
	.witness = &gpuprof_galcore_set_power,
};

struct gpuprof_hook gpuprof_galcore_start = {
	.name = "gckCOMMAND_Start",
	.enter = on_start,
	.needs = &gpuprof_galcore_stop,
	.witness = &gpuprof_galcore_stop,
};

static void set_scale(struct pt_regs *regs, u32 scale)
{
	struct gpuprof_core *core = gpuprof_core_of_hardware(regs);

	if (core && scale && scale <= GPUPROF_SCALE_FULL)
		gpuprof_gpu_set_scale(core->gpu, scale,
				      scale == core->hot_scale);
}

/* gckHARDWARE_SetFscaleValue(hardware, scale, ...), for heat or by hand */
static void on_set_scale(struct pt_regs *regs)
{
	set_scale(regs, gpuprof_arg(u32, regs, 1));
}

/* gckHARDWARE_SetClock(hardware, [number,] scale, ...), for a write to gc/clk */
static void on_set_clock(struct pt_regs *regs)
{
	if (gpuprof_galcore.form)
		set_scale(regs, gpuprof_arg(u32, regs,
					    gpuprof_galcore.form ==
							    GALCORE_BY_NUMBER ?
						    2 :
						    1));
}

struct gpuprof_hook gpuprof_galcore_set_scale = {
	.name = "gckHARDWARE_SetFscaleValue",
	.enter = on_set_scale,
};

struct gpuprof_hook gpuprof_galcore_set_clock = {
	.name = "gckHARDWARE_SetClock",
	.enter = on_set_clock,
};

static void on_intruder(struct pt_regs *regs)
{
	struct gpuprof_core *core = gpuprof_core_of_hardware(regs);

	if (core)
		gpuprof_bank_tell(&core->bank, GPUPROF_BANK_INTRUDER_COMES);
}

static void on_intruder_return(struct pt_regs *regs)
{
	struct gpuprof_core *core;

	gpuprof_for_each_core(core) {
		if (gpuprof_core_is_followed(core))
			gpuprof_bank_tell(&core->bank,
					  GPUPROF_BANK_INTRUDER_GOES);
	}
}

/* The events of the jobs that it drops never reach the interrupt handler. */
static void on_reset(struct pt_regs *regs)
{
	struct gpuprof_record record = { .size = sizeof(record),
					 .type = GPUPROF_REC_RESET };
	struct gpuprof_core *core = gpuprof_core_of_hardware(regs);

	if (!core)
		return;

	on_intruder(regs);
	record.unit = core->gpu->index;
	gpuprof_record_copy(&record);
	gpuprof_jobs_abort(core->gpu->index, NULL);
}

#define DEFINE_INTRUSION(variable, function, handler)                         \
	struct gpuprof_intrusion variable = {                                 \
		.leave = { .name = (function), .leave = on_intruder_return }, \
		.enter = { .name = (function),                                \
			   .enter = (handler),                                \
			   .needs = &variable.leave },                        \
	}

DEFINE_INTRUSION(gpuprof_galcore_reset, "gckHARDWARE_Reset", on_reset);
/* For vProfiler and gputop, after each commit. */
DEFINE_INTRUSION(gpuprof_galcore_profile, "gckHARDWARE_UpdateContextProfile",
		 on_intruder);
/* For a read of gc/clk. */
DEFINE_INTRUSION(gpuprof_galcore_measure_clock, "gckHARDWARE_QueryFrequency",
		 on_intruder);
/* For a read of gc/load, from 6.4.11. */
DEFINE_INTRUSION(gpuprof_galcore_measure_load, "gckHARDWARE_CleanCycleCount",
		 on_intruder);

static struct gpuprof_bank *bank_of(const struct gpuprof_gpu *gpu)
{
	return &gpuprof_galcore.cores[gpu->core].bank;
}

static int galcore_identify(struct gpuprof_gpu *gpu,
			    struct gpuprof_props *props,
			    struct gpuprof_counters *all)
{
	const struct vivante_chip *chip = &bank_of(gpu)->chip;

	if (chip->model)
		gpuprof_bank_describe(chip, props);
	if (chip->model && gpuprof_galcore.form) {
		gpuprof_bank_list(chip, all);
		return 0;
	}

	if (gpuprof_call_obstacle())
		gpuprof_gpu_set_trouble(
			gpu,
			"they need calls into galcore, which this kernel's %s forbids",
			gpuprof_call_obstacle());
	else if (IS_ENABLED(CONFIG_PREEMPT_RT))
		gpuprof_gpu_set_trouble(
			gpu,
			"galcore's register lock sleeps under PREEMPT_RT, so they cannot be read in time");
	else
		gpuprof_gpu_set_trouble(
			gpu, "%s was inlined or cloned",
			chip->model ?
				"gckOS_ReadRegisterEx(), gckOS_WriteRegisterEx() or gckHARDWARE_GetIdle()" :
				"gckHARDWARE_QueryChipIdentity() or gckHARDWARE_GetType()");
	return -EOPNOTSUPP;
}

static int galcore_open(struct gpuprof_gpu *gpu,
			struct gpuprof_counters *wanted)
{
	const struct gpuprof_hook *const needed[] = { &gpuprof_galcore_stop,
						      &gpuprof_galcore_start };
	int err = gpuprof_source_need_hooks(gpu, needed, ARRAY_SIZE(needed));

	if (!err)
		gpuprof_bank_open(bank_of(gpu), wanted);
	return err;
}

static u32 galcore_read(struct gpuprof_gpu *gpu, u64 *values)
{
	return gpuprof_bank_read(bank_of(gpu), values, true);
}

static void galcore_close(struct gpuprof_gpu *gpu)
{
	gpuprof_bank_close(bank_of(gpu), true);
}

const struct gpuprof_counter_ops gpuprof_galcore_counter_ops = {
	.identify = galcore_identify,
	.open = galcore_open,
	.read = galcore_read,
	.close = galcore_close,
};
