// SPDX-License-Identifier: GPL-2.0
/*
 * The limit on a devfreq device's clock.
 *
 * It is the device's PM QoS maximum, through which both the devfreq cooling device
 * and the max_freq attribute act. gpuprof holds a clock through it too, so the
 * lowest maximum wins, and cooling beats a pin.
 */
#include <linux/pm_qos.h>
#include <linux/units.h>

#include "dvfs.h"
#include "state.h"

#ifdef GPUPROF_HAS_LIMITS

/* One GPU's. The requests hold its clock, with or without a session. */
static struct limit {
	struct device *dev;
	struct devfreq *devfreq;
	struct notifier_block block;
	struct dev_pm_qos_request floor;
	struct dev_pm_qos_request ceiling;
} limits[GPUPROF_MAX_GPUS];

/* Makes reading a limit and recording it one step. */
static DEFINE_MUTEX(limit_lock);

static bool is_below(s32 khz, struct dev_pm_qos_request *request)
{
	return !dev_pm_qos_request_active(request) ||
	       khz < READ_ONCE(request->data.freq.pnode.prio);
}

static void record(struct limit *limit)
{
	bool is_limit, is_thermal;
	s32 khz;

	mutex_lock(&limit_lock);
	khz = READ_ONCE(limit->dev->power.qos->freq.max_freq.target_value);
	is_limit = khz < limit->devfreq->scaling_max_freq / HZ_PER_KHZ;
	is_thermal = is_limit &&
		     is_below(khz, &limit->devfreq->user_max_freq_req) &&
		     is_below(khz, &limit->ceiling);
	gpuprof_state_set_value(GPUPROF_REC_LIMIT, limit - limits, 0, 0,
				is_thermal ? GPUPROF_VALUE_THERMAL : 0,
				is_limit ? (u64)khz * HZ_PER_KHZ : 0);
	mutex_unlock(&limit_lock);
}

static int on_limit(struct notifier_block *block, unsigned long khz, void *data)
{
	record(container_of(block, struct limit, block));
	return NOTIFY_OK;
}

int gpuprof_limit_follow(const struct gpuprof_gpu *gpu, struct devfreq *devfreq)
{
	struct limit *limit = &limits[gpu->index];
	int err;

	limit->dev = gpu->dev;
	limit->devfreq = devfreq;
	/* Ahead of devfreq's own, so that a limit comes before its effect. */
	limit->block = (struct notifier_block){ .notifier_call = on_limit,
						.priority = 1 };
	err = dev_pm_qos_add_notifier(gpu->dev, &limit->block,
				      DEV_PM_QOS_MAX_FREQUENCY);
	if (!err)
		record(limit);
	return err;
}

void gpuprof_limit_leave(const struct gpuprof_gpu *gpu)
{
	dev_pm_qos_remove_notifier(gpu->dev, &limits[gpu->index].block,
				   DEV_PM_QOS_MAX_FREQUENCY);
}

/* Its table may be in either order. */
static int devfreq_list(struct gpuprof_gpu *gpu, struct gpuprof_levels *levels)
{
	struct devfreq *devfreq = gpuprof_devfreq_get(gpu->dev);
	const unsigned long *table;
	unsigned int i, count;

	if (!devfreq)
		return -EOPNOTSUPP;

	table = compat_devfreq_table(devfreq)->freq_table;
	count = compat_devfreq_table(devfreq)->max_state;
	levels->count = min_t(unsigned int, count, GPUPROF_LEVELS_MAX);
	for (i = 0; i < levels->count; i++)
		levels->hz[i] =
			table[table[0] > table[count - 1] ? i : count - 1 - i];
	put_device(&devfreq->dev);
	return 0;
}

static u64 devfreq_rate(struct gpuprof_gpu *gpu)
{
	struct devfreq *devfreq = gpuprof_devfreq_get(gpu->dev);
	u64 hz;

	if (!devfreq)
		return 0;
	hz = READ_ONCE(devfreq->previous_freq);
	put_device(&devfreq->dev);
	return hz;
}

static int request(struct device *dev, struct dev_pm_qos_request *req,
		   enum dev_pm_qos_req_type type, s32 khz)
{
	int ret = dev_pm_qos_request_active(req) ?
			  dev_pm_qos_update_request(req, khz) :
			  dev_pm_qos_add_request(dev, req, type, khz);

	return min(ret, 0);
}

static int devfreq_limit(struct gpuprof_gpu *gpu,
			 const struct gpuprof_levels *levels,
			 unsigned int fastest, unsigned int slowest)
{
	return request(gpu->dev, &limits[gpu->index].ceiling, DEV_PM_QOS_MAX_FREQUENCY, DIV_ROUND_UP_ULL(levels->hz[fastest], HZ_PER_KHZ)) ?:
		       request(gpu->dev, &limits[gpu->index].floor,
			       DEV_PM_QOS_MIN_FREQUENCY,
			       div_u64(levels->hz[slowest], HZ_PER_KHZ));
}

static int devfreq_release(struct gpuprof_gpu *gpu)
{
	if (dev_pm_qos_request_active(&limits[gpu->index].floor))
		dev_pm_qos_remove_request(&limits[gpu->index].floor);
	if (dev_pm_qos_request_active(&limits[gpu->index].ceiling))
		dev_pm_qos_remove_request(&limits[gpu->index].ceiling);
	return 0;
}

const struct gpuprof_clock_ops gpuprof_devfreq_clock_ops = {
	.list = devfreq_list,
	.rate = devfreq_rate,
	.limit = devfreq_limit,
	.release = devfreq_release,
};

#endif
