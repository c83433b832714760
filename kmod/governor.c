// SPDX-License-Identifier: GPL-2.0
/*
 * Holds a GPU's clock where the user asks, or where a session pins it.
 *
 * It is done here, and not by the tool, so that it is undone whatever becomes of
 * the tool. A pin also keeps the GPU awake. It is at the user's lock if there is
 * one, and otherwise at the top.
 *
 * A driver may be unable to comply just yet: it is hot, or sysfs is not mounted.
 * What is wanted is then tried again each second.
 */
#include <linux/pm_runtime.h>

#include "governor.h"
#include "session.h"
#include "source.h"
#include "state.h"
#include "worker.h"

/**
 * struct governor - one GPU's, under gpuprof_lock
 * @asked: by the user
 * @held: what is in force
 * @ops: through which; NULL if there is nothing to release
 * @is_pinned: by the session
 * @is_awake: the GPU is being kept so
 */
static struct governor {
	struct gpuprof_bounds asked;
	struct gpuprof_bounds held;
	const struct gpuprof_clock_ops *ops;
	bool is_pinned;
	bool is_awake;
} governors[GPUPROF_MAX_GPUS];

static void retry(struct work_struct *work);
static DECLARE_DELAYED_WORK(retry_work, retry);

const char *gpuprof_governor_explain(int err)
{
	switch (err) {
	case -EOPNOTSUPP:
		return "its driver gives no way to set its clock";
	case -EAGAIN:
		return "its driver has slowed it because of heat";
	case -ENOENT:
		return "a file that controls it is missing: is /sys mounted?";
	case -ERANGE:
		return "that rate is not one of its levels";
	default:
		return "its driver refused";
	}
}

static const struct gpuprof_clock_ops *find_ops(struct gpuprof_gpu *gpu)
{
	const struct gpuprof_clock_ops *ops = NULL;
	const struct gpuprof_source *const *source;

	gpuprof_for_each_source(source) {
		if (!ops && (*source)->clock_ops)
			ops = (*source)->clock_ops(gpu);
	}
	return ops;
}

static int list(struct gpuprof_gpu *gpu, const struct gpuprof_clock_ops *ops,
		struct gpuprof_levels *levels)
{
	levels->count = 0;
	if (!ops)
		return -EOPNOTSUPP;
	return ops->list(gpu, levels) ?: levels->count ? 0 : -EOPNOTSUPP;
}

int gpuprof_governor_get(struct gpuprof_gpu *gpu, struct gpuprof_levels *levels,
			 struct gpuprof_bounds *bounds, u64 *hz)
{
	const struct gpuprof_clock_ops *ops = find_ops(gpu);
	int err = list(gpu, ops, levels);

	*bounds = governors[gpu->index].held;
	*hz = err ? 0 : ops->rate(gpu);
	return err;
}

static int find_level(const struct gpuprof_levels *levels, u64 hz, int usual)
{
	unsigned int level;

	for (level = 0; level < levels->count; level++) {
		if (levels->hz[level] == hz)
			return level;
	}
	return hz ? -ERANGE : usual;
}

static int limit(struct gpuprof_gpu *gpu, struct governor *governor)
{
	const struct gpuprof_clock_ops *ops = governor->ops ?: find_ops(gpu);
	struct gpuprof_bounds wanted = governor->asked;
	static struct gpuprof_levels levels;
	int fastest, slowest, err = list(gpu, ops, &levels);

	if (err)
		return err;

	if (governor->is_pinned) {
		wanted.ceiling_hz = wanted.ceiling_hz ?: levels.hz[0];
		wanted.floor_hz = wanted.ceiling_hz;
	}
	fastest = find_level(&levels, wanted.ceiling_hz, 0);
	slowest = find_level(&levels, wanted.floor_hz, levels.count - 1);
	if (fastest < 0 || slowest < fastest)
		return -ERANGE;

	governor->ops = ops;
	err = ops->limit(gpu, &levels, fastest, slowest);
	if (!err)
		governor->held = wanted;
	return err;
}

static int release(struct gpuprof_gpu *gpu, struct governor *governor)
{
	int err = governor->ops ? governor->ops->release(gpu) : 0;

	if (!err) {
		governor->ops = NULL;
		governor->held = (struct gpuprof_bounds){};
	}
	return err;
}

static int keep_awake(struct gpuprof_gpu *gpu, bool is_awake)
{
	if (gpu->driver->keep_awake)
		return gpu->driver->keep_awake(gpu, is_awake);
	if (is_awake)
		return pm_runtime_resume_and_get(gpu->dev);
	pm_runtime_put_autosuspend(gpu->dev);
	return 0;
}

static int apply(void *data)
{
	struct gpuprof_gpu *gpu = data;
	struct governor *governor = &governors[gpu->index];
	int err, power_err = 0;

	if (governor->is_pinned || governor->asked.floor_hz ||
	    governor->asked.ceiling_hz)
		err = limit(gpu, governor);
	else
		err = release(gpu, governor);

	if (governor->is_awake != governor->is_pinned)
		power_err = keep_awake(gpu, governor->is_pinned);
	if (!power_err)
		governor->is_awake = governor->is_pinned;

	WRITE_ONCE(gpu->pin_err, governor->is_pinned ? err : 0);
	WRITE_ONCE(gpu->awake_err, governor->is_pinned ? power_err : 0);
	if (err == -EAGAIN || err == -ENOENT || power_err == -ENOENT)
		queue_delayed_work(system_dfl_wq, &retry_work, HZ);
	return err;
}

/* The worker may write to sysfs, whoever has asked. */
static int settle(struct gpuprof_gpu *gpu)
{
	return gpuprof_worker_call(apply, gpu);
}

static void retry(struct work_struct *work)
{
	struct gpuprof_gpu *gpu;

	mutex_lock(&gpuprof_lock);
	gpuprof_for_each_gpu(gpu) {
		if (gpu->dev)
			settle(gpu);
	}
	mutex_unlock(&gpuprof_lock);
}

/* If it fails, all stays as it was. But letting go waits for as long as it must. */
int gpuprof_governor_ask(struct gpuprof_gpu *gpu,
			 const struct gpuprof_bounds *bounds)
{
	struct governor *governor = &governors[gpu->index];
	const struct gpuprof_bounds before = governor->asked;
	int err;

	governor->asked = *bounds;
	err = settle(gpu);
	if (!err || !(bounds->floor_hz || bounds->ceiling_hz))
		return err == -EAGAIN ? 0 : err;

	governor->asked = before;
	settle(gpu);
	return err;
}

void gpuprof_governor_pin(struct gpuprof_gpu *gpu, bool is_pinned)
{
	if (governors[gpu->index].is_pinned != is_pinned) {
		governors[gpu->index].is_pinned = is_pinned;
		settle(gpu);
	}
}

static void record_top(struct gpuprof_gpu *gpu)
{
	static struct gpuprof_levels levels;

	if (gpu->dev &&
	    !gpuprof_state_has(GPUPROF_REC_LEVEL, gpu->index,
			       GPUPROF_LEVEL_TOP) &&
	    !list(gpu, find_ops(gpu), &levels))
		gpuprof_gpu_set_level(gpu, GPUPROF_LEVEL_TOP, levels.hz[0]);
}

/* In a session: records the top, the floor, and whether the clock is below that. */
void gpuprof_governor_record(struct gpuprof_gpu *gpu)
{
	const struct governor *governor = &governors[gpu->index];
	u64 floor_hz = governor->held.floor_hz;
	u64 hz = floor_hz ? governor->ops->rate(gpu) : 0;

	record_top(gpu);
	if (floor_hz ||
	    gpuprof_state_has(GPUPROF_REC_LEVEL, gpu->index, GPUPROF_LEVEL_PIN))
		gpuprof_state_set_value(
			GPUPROF_REC_LEVEL, gpu->index, 0, GPUPROF_LEVEL_PIN,
			hz && hz < floor_hz ? GPUPROF_VALUE_THERMAL : 0,
			floor_hz);
}

/* The GPU is about to be unbound, or the module to go. */
void gpuprof_governor_forget(struct gpuprof_gpu *gpu)
{
	struct governor *governor = &governors[gpu->index];
	int err;

	governor->asked = (struct gpuprof_bounds){};
	governor->is_pinned = false;
	err = governor->ops || governor->is_awake ? settle(gpu) : 0;
	if (err)
		pr_err("the clock of %s cannot be put back: %s\n", gpu->name,
		       gpuprof_governor_explain(err));
	*governor = (struct governor){};
}

void gpuprof_governor_uninit(void)
{
	struct gpuprof_gpu *gpu;

	mutex_lock(&gpuprof_lock);
	gpuprof_for_each_gpu(gpu) {
		if (gpu->dev)
			gpuprof_governor_forget(gpu);
	}
	mutex_unlock(&gpuprof_lock);
	cancel_delayed_work_sync(&retry_work);
}
