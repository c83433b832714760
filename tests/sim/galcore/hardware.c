// SPDX-License-Identifier: GPL-2.0
/* A core's registers and power, and the vendor's own uses of its counters. */
#include <linux/bitfield.h>
#include <linux/clk.h>
#include <linux/delay.h>

#include "sim.h"

#define POWER_OFF_MS 300
#define MEASURE_MS 50

/* How a core is named to the functions of the OS layer, in this release. */
static unsigned long name_of(struct core *core)
{
	return sim_takes_numbers ? core->number : (unsigned long)&core->kernel;
}

static struct core *named(unsigned long which)
{
	struct core *core;

	for_each_core(core) {
		if (which == name_of(core))
			return core;
	}
	panic("galcore would have followed a wild pointer\n");
}

static int access_register(struct core *core, u32 offset, u32 *value,
			   bool is_write)
{
	unsigned long flags;
	bool has_clock;

	raw_spin_lock_irqsave(&core->chip->lock, flags);
	has_clock = core->has_clock;
	if (has_clock && is_write)
		sim_chip_write(core->chip, offset, *value);
	else if (has_clock)
		*value = sim_chip_read(core->chip, offset);
	raw_spin_unlock_irqrestore(&core->chip->lock, flags);

	if (!has_clock && (is_write || !hardirq_count()))
		pr_err("[galcore]: GPU[%u] external clock off\n", core->number);
	return has_clock ? 0 : SIM_ERROR;
}

__hookable int gckOS_ReadRegisterEx(void *os, unsigned long which, u32 offset,
				    u32 *value)
{
	return access_register(named(which), offset, value, false);
}

__hookable int gckOS_WriteRegisterEx(void *os, unsigned long which, u32 offset,
				     u32 value)
{
	return access_register(named(which), offset, &value, true);
}

u32 sim_read(struct core *core, u32 offset)
{
	u32 value = 0;

	gckOS_ReadRegisterEx(NULL, name_of(core), offset, &value);
	return value;
}

static void write(struct core *core, u32 offset, u32 value)
{
	gckOS_WriteRegisterEx(NULL, name_of(core), offset, value);
}

static void set_has_clock(struct core *core, bool has_clock)
{
	raw_spin_lock_irq(&core->chip->lock);
	core->has_clock = has_clock;
	raw_spin_unlock_irq(&core->chip->lock);
}

__hookable void gckOS_SetGPUPower(void *os, unsigned long which, int clock,
				  int power)
{
	struct core *core = named(which);

	if (power && !core->has_power)
		WARN_ON(clk_prepare(core->clk));
	if (clock && !core->has_clock) {
		WARN_ON(clk_enable(core->clk));
		set_has_clock(core, true);
	} else if (!clock && core->has_clock) {
		set_has_clock(core, false);
		clk_disable(core->clk);
	}
	if (!power && core->has_power)
		clk_unprepare(core->clk);
	core->has_power = power;
}

static void load_scale(struct core *core)
{
	u32 control = FIELD_PREP(CHIP_CONTROL_SCALE, core->scale);

	write(core, CHIP_CONTROL, control | CHIP_CONTROL_LOAD_SCALE);
	write(core, CHIP_CONTROL, control);
}

__hookable void gckCOMMAND_Start(struct object *command)
{
}

__hookable void gckCOMMAND_Stop(struct object *command)
{
}

void sim_wake(struct core *core)
{
	if (core->has_clock)
		return;

	cancel_delayed_work(&core->power_off);
	gckOS_SetGPUPower(NULL, name_of(core), true, true);
	load_scale(core);
	gckCOMMAND_Start(&core->command);
}

static void stop_clock(struct core *core)
{
	gckCOMMAND_Stop(&core->command);
	write(core, CHIP_CONTROL, GENMASK(1, 0));
	gckOS_SetGPUPower(NULL, name_of(core), false, true);
}

/* Stops the clock if there is nothing to do. */
void sim_rest(struct core *core)
{
	if (!core->manages_power || !core->has_clock || core->used_events)
		return;

	stop_clock(core);
	mod_delayed_work(system_wq, &core->power_off,
			 msecs_to_jiffies(POWER_OFF_MS));
}

void sim_cut_power(struct core *core)
{
	if (core->has_clock)
		stop_clock(core);
	gckOS_SetGPUPower(NULL, name_of(core), false, false);
}

static void power_off(struct work_struct *work)
{
	struct core *core = core_of(work, power_off.work);

	mutex_lock(&core->lock);
	if (!core->has_clock)
		sim_cut_power(core);
	mutex_unlock(&core->lock);
}

void sim_hardware_init(struct core *core)
{
	INIT_DELAYED_WORK(&core->power_off, power_off);
	core->scale = 64;
	core->manages_power = sim_manages_power;
	sim_wake(core);
	gckHARDWARE_QueryChipOptions(&core->hardware);
	sim_rest(core);
}

__hookable int gckHARDWARE_EnablePowerManagement(struct object *hardware,
						 int is_on)
{
	WRITE_ONCE(core_of(hardware, hardware)->manages_power, is_on);
	return 0;
}

__hookable int gckHARDWARE_QueryPowerManagement(struct object *hardware,
						int *is_on)
{
	*is_on = core_of(hardware, hardware)->manages_power;
	return 0;
}

/* Only to turn it on. */
__hookable int gckHARDWARE_SetPowerState(struct object *hardware, int state)
{
	struct core *core = core_of(hardware, hardware);

	mutex_lock(&core->lock);
	sim_wake(core);
	mutex_unlock(&core->lock);
	return 0;
}

/* Only that it is idle. */
__hookable int gckOS_Broadcast(void *os, struct object *hardware, int news)
{
	struct core *core = core_of(hardware, hardware);

	mutex_lock(&core->lock);
	sim_rest(core);
	mutex_unlock(&core->lock);
	return 0;
}

/* The real one prints errors, which have level 0, under a mutex. */
__hookable void gckOS_DebugTrace(u32 level, const char *message)
{
	if (level)
		return;
	WARN_ON(!in_task());
	pr_info("gcmkONERROR: in %s\n", message);
}

__hookable int gckHARDWARE_GetIdle(struct object *hardware, int wait, u32 *idle)
{
	int status = gckOS_ReadRegisterEx(
		NULL, name_of(core_of(hardware, hardware)), CHIP_IDLE, idle);

	if (status)
		gckOS_DebugTrace(0, __func__);
	return status;
}

__hookable int gckHARDWARE_GetType(struct object *hardware, u32 *type)
{
	*type = core_of(hardware, hardware)->type;
	return 0;
}

__hookable int gckHARDWARE_QueryChipIdentity(struct object *hardware,
					     u32 *identity)
{
	const struct chip *chip = core_of(hardware, hardware)->chip;

	memset(identity, 0xff, 200);
	identity[0] = chip_register(chip, CHIP_MODEL);
	identity[1] = chip_register(chip, CHIP_REVISION);
	return 0;
}

__hookable void gckHARDWARE_QueryChipOptions(struct object *hardware)
{
}

__hookable int gckHARDWARE_GetFscaleValue(struct object *hardware, u32 *now,
					  u32 *least, u32 *most)
{
	*now = core_of(hardware, hardware)->scale;
	*least = 1;
	*most = 64;
	return 0;
}

static void set_scale(struct core *core, u32 scale)
{
	sim_wake(core);
	core->scale = scale;
	load_scale(core);
	sim_rest(core);
}

__hookable int gckHARDWARE_SetFscaleValue(struct object *hardware, u32 scale)
{
	struct core *core = core_of(hardware, hardware);

	mutex_lock(&core->lock);
	set_scale(core, scale);
	mutex_unlock(&core->lock);
	return 0;
}

/* The older form has the core's number before its scale. */
__hookable void gckHARDWARE_SetClock(struct object *hardware, u32 first,
				     u32 second)
{
	set_scale(core_of(hardware, hardware),
		  sim_takes_numbers ? second : first);
}

__hookable void gckHARDWARE_Reset(struct object *hardware)
{
	struct core *core = core_of(hardware, hardware);

	write(core, CHIP_CONTROL, CHIP_CONTROL_RESET);
	load_scale(core);
	gckCOMMAND_Start(&core->command);
}

__hookable void gckHARDWARE_CleanCycleCount(struct object *hardware)
{
	write(core_of(hardware, hardware), CHIP_TOTAL_CYCLES, 0);
}

__hookable void gckHARDWARE_UpdateContextProfile(struct object *hardware)
{
	struct core *core = core_of(hardware, hardware);
	unsigned int i;

	write(core, CHIP_TOTAL_CYCLES, 0);
	write(core, CHIP_CLEAR_WORDS, 1);
	for (i = 0; i < 3; i++) {
		write(core, CHIP_SELECT + i * sizeof(u32), 0x0f0f0f0f);
		write(core, CHIP_SELECT + i * sizeof(u32), 0);
	}
}

/* Clears the shaders' unit, and leaves its cycles selected while it sleeps. */
__hookable void gckHARDWARE_QueryFrequency(struct object *hardware,
					   u32 *shader_hz)
{
	struct core *core = core_of(hardware, hardware);
	u64 began_ns;

	sim_wake(core);
	began_ns = ktime_get_ns();
	write(core, CHIP_SELECT, 0xffU << 24);
	write(core, CHIP_SELECT, 4 << 24);
	msleep(MEASURE_MS);
	*shader_hz =
		div64_u64((u64)sim_read(core, CHIP_SHADER_DATA) * NSEC_PER_SEC,
			  ktime_get_ns() - began_ns);
	sim_rest(core);
}
