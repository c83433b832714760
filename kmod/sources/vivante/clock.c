// SPDX-License-Identifier: GPL-2.0
/*
 * Holds a galcore core's clock, and keeps the core awake.
 *
 * galcore has no governor. Its levels are eighths of the clock, made with the same
 * scale that its thermal code sets to the least, and later puts back. While that
 * is so, the scale is left alone.
 */
#include <linux/clk.h>

#include "call.h"
#include "file.h"
#include "galcore.h"
#include "governor.h"

#define LEVELS 8
#define SCALE_OF(level) \
	(GPUPROF_SCALE_FULL - (level) * (GPUPROF_SCALE_FULL / LEVELS))
#define SHADERS_AS_THEY_ARE U32_MAX
#define ON_AUTO 4
#define ON_AUTO_IN_6_2 8
#define GPU_IS_IDLE 0

/* Under gpuprof_lock. Each returns 0, or a negative status. */
static int (*set_scale)(struct galcore_hardware *hardware, u32 scale,
			u32 shader_scale);
static int (*set_management)(struct galcore_hardware *hardware, int is_on);
static int (*get_management)(struct galcore_hardware *hardware, int *is_on);
static int (*set_state)(struct galcore_hardware *hardware, int state);
static int (*broadcast)(void *os, struct galcore_hardware *hardware, int news);

static struct gpuprof_core *core_of(const struct gpuprof_gpu *gpu)
{
	return &gpuprof_galcore.cores[gpu->core];
}

static void *find(const struct gpuprof_gpu *gpu, const char *name)
{
	return gpuprof_call_find(gpu->dev->driver->owner, name);
}

/* 0 if it is not known. */
static u32 get_scale(const struct gpuprof_gpu *gpu, bool *is_hot)
{
	u32 scale, least, most;

	if (!gpuprof_galcore.get_scale ||
	    gpuprof_galcore.get_scale(core_of(gpu)->kernel->hardware, &scale,
				      &least, &most))
		return 0;
	*is_hot = scale == least && scale < most &&
		  scale != core_of(gpu)->held_scale;
	return scale;
}

static u64 scaled_hz(struct gpuprof_gpu *gpu, u32 scale)
{
	struct clk *clk = gpuprof_galcore_get_clk(gpu);
	u64 hz;

	if (IS_ERR_OR_NULL(clk))
		return 0;
	hz = clk_get_rate(clk);
	clk_put(clk);
	return hz * scale / GPUPROF_SCALE_FULL;
}

static int galcore_list(struct gpuprof_gpu *gpu, struct gpuprof_levels *levels)
{
	u64 hz = gpuprof_galcore.get_scale ?
			 scaled_hz(gpu, GPUPROF_SCALE_FULL) :
			 0;

	for (; hz && levels->count < LEVELS; levels->count++)
		levels->hz[levels->count] =
			hz * SCALE_OF(levels->count) / GPUPROF_SCALE_FULL;
	return 0;
}

static u64 galcore_rate(struct gpuprof_gpu *gpu)
{
	bool is_hot;

	return scaled_hz(gpu, get_scale(gpu, &is_hot));
}

static int change_scale(struct gpuprof_gpu *gpu, u32 scale)
{
	set_scale = find(gpu, gpuprof_galcore_set_scale.name);
	if (!set_scale)
		return -EOPNOTSUPP;
	return set_scale(core_of(gpu)->kernel->hardware, scale,
			 SHADERS_AS_THEY_ARE) < 0 ?
		       -EIO :
		       0;
}

static int galcore_limit(struct gpuprof_gpu *gpu,
			 const struct gpuprof_levels *levels,
			 unsigned int fastest, unsigned int slowest)
{
	struct gpuprof_core *core = core_of(gpu);
	bool is_hot;
	u32 wanted, scale = get_scale(gpu, &is_hot);
	int err;

	if (!scale || is_hot)
		return scale ? -EAGAIN : -EOPNOTSUPP;

	core->usual_scale = core->usual_scale ?: scale;
	wanted = clamp_t(u32, core->usual_scale, SCALE_OF(slowest),
			 SCALE_OF(fastest));
	err = wanted == scale ? 0 : change_scale(gpu, wanted);
	if (!err)
		core->held_scale = wanted;
	return err;
}

/* A scale that someone has since set by hand stays. */
static int galcore_release(struct gpuprof_gpu *gpu)
{
	struct gpuprof_core *core = core_of(gpu);
	bool is_hot = false;
	u32 scale = get_scale(gpu, &is_hot);
	int err = 0;

	if (core->held_scale && core->held_scale != core->usual_scale) {
		if (is_hot)
			err = -EAGAIN;
		else if (scale == core->held_scale)
			err = change_scale(gpu, core->usual_scale);
	}
	if (!err) {
		core->held_scale = 0;
		core->usual_scale = 0;
	}
	return err;
}

const struct gpuprof_clock_ops gpuprof_galcore_clock_ops = {
	.list = galcore_list,
	.rate = galcore_rate,
	.limit = galcore_limit,
	.release = galcore_release,
};

/* 6.2.4 cannot be asked, but has the parameter that it was loaded with. */
static bool manages_power(struct gpuprof_gpu *gpu)
{
	u64 parameter;
	int is_on;

	get_management = find(gpu, "gckHARDWARE_QueryPowerManagement");
	if (get_management)
		return !get_management(core_of(gpu)->kernel->hardware,
				       &is_on) &&
		       is_on;
	return gpuprof_file_read_u64(
		       "/sys/module/galcore/parameters/powerManagement",
		       &parameter) ||
	       parameter;
}

int gpuprof_galcore_keep_awake(struct gpuprof_gpu *gpu, bool is_awake)
{
	struct gpuprof_core *core = core_of(gpu);
	struct galcore_hardware *hardware = core->kernel->hardware;
	bool is_6_2 = gpuprof_galcore.is_6_2;

	set_management = find(gpu, is_6_2 ?
					   "gckHARDWARE_SetPowerManagement" :
					   "gckHARDWARE_EnablePowerManagement");
	set_state = find(gpu, is_6_2 ? "gckHARDWARE_SetPowerManagementState" :
				       "gckHARDWARE_SetPowerState");
	broadcast = find(gpu, "gckOS_Broadcast");
	if (!set_management || !set_state || !broadcast)
		return -EOPNOTSUPP;

	if (is_awake) {
		core->managed_power = manages_power(gpu);
		WRITE_ONCE(core->is_kept_awake, true);
		set_management(hardware, false);
		set_state(hardware, is_6_2 ? ON_AUTO_IN_6_2 : ON_AUTO);
		return 0;
	}

	/* The driver takes this news only if the core is idle indeed. */
	if (core->managed_power) {
		set_management(hardware, true);
		broadcast(core->kernel->os, hardware, GPU_IS_IDLE);
	}
	WRITE_ONCE(core->is_kept_awake, false);
	return 0;
}
