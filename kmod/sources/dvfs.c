// SPDX-License-Identifier: GPL-2.0
/*
 * Each GPU's clock, and the limit on it.
 *
 * Both devfreq and the clock framework are followed, because each can be blind:
 * devfreq gives a nominal rate even where the clock cannot follow it, and a
 * clock that firmware sets tells nobody.
 *
 * The limit is the device's PM QoS maximum, through which both the devfreq
 * cooling device and the max_freq attribute act. gpuprof holds a clock through it
 * too, so the lowest maximum wins, and cooling beats a pin.
 */
#include <linux/clk.h>
#include <linux/devfreq.h>
#include <linux/pm_qos.h>
#include <linux/units.h>

#include "governor.h"
#include "list.h"
#include "state.h"

struct dvfs {
	u8 gpu;
	struct device *dev;
	struct clk *clk;
	struct devfreq *devfreq;
	struct notifier_block clk_block;
	struct notifier_block devfreq_block;
	struct notifier_block limit_block;
};

static struct dvfs followed[GPUPROF_MAX_GPUS];

/* Those that hold a clock. They change under gpuprof_lock. */
static struct dev_pm_qos_request floors[GPUPROF_MAX_GPUS],
	ceilings[GPUPROF_MAX_GPUS];

/* Makes reading a limit and recording it one step. */
static DEFINE_MUTEX(limit_lock);

static void record_clock(const struct dvfs *dvfs, enum gpuprof_clock_kind kind,
			 u64 hz)
{
	gpuprof_state_set_value(GPUPROF_REC_CLOCK, dvfs->gpu, 0, kind, 0, hz);
}

static int on_clk(struct notifier_block *block, unsigned long event, void *data)
{
	const struct clk_notifier_data *change = data;

	if (event == POST_RATE_CHANGE)
		record_clock(container_of(block, struct dvfs, clk_block),
			     GPUPROF_CLOCK_CLK, change->new_rate);
	return NOTIFY_OK;
}

static void follow_clk(struct dvfs *dvfs, struct clk *clk)
{
	unsigned long hz;

	if (IS_ERR_OR_NULL(clk))
		return;

	dvfs->clk_block.notifier_call = on_clk;
	if (!clk_get_rate(clk) ||
	    clk_notifier_register(clk, &dvfs->clk_block)) {
		clk_put(clk);
		return;
	}
	dvfs->clk = clk;

	/* Never leave a stale rate on top of one that the notifier recorded. */
	do {
		hz = clk_get_rate(clk);
		record_clock(dvfs, GPUPROF_CLOCK_CLK, hz);
	} while (hz != clk_get_rate(clk));
}

static int on_devfreq(struct notifier_block *block, unsigned long event,
		      void *data)
{
	const struct devfreq_freqs *change = data;

	if (event == DEVFREQ_POSTCHANGE)
		record_clock(container_of(block, struct dvfs, devfreq_block),
			     GPUPROF_CLOCK_DEVFREQ, change->new);
	return NOTIFY_OK;
}

static bool is_below(s32 khz, struct dev_pm_qos_request *request)
{
	return !dev_pm_qos_request_active(request) ||
	       khz < READ_ONCE(request->data.freq.pnode.prio);
}

static void record_limit(const struct dvfs *dvfs)
{
	bool is_limit;
	s32 khz;

	mutex_lock(&limit_lock);
	khz = READ_ONCE(dvfs->dev->power.qos->freq.max_freq.target_value);
	is_limit = khz < dvfs->devfreq->scaling_max_freq / HZ_PER_KHZ;
	gpuprof_state_set_value(
		GPUPROF_REC_LIMIT, dvfs->gpu, 0, 0,
		is_limit && is_below(khz, &dvfs->devfreq->user_max_freq_req) &&
				is_below(khz, &ceilings[dvfs->gpu]) ?
			GPUPROF_VALUE_THERMAL :
			0,
		is_limit ? (u64)khz * HZ_PER_KHZ : 0);
	mutex_unlock(&limit_lock);
}

static int on_limit(struct notifier_block *block, unsigned long khz, void *data)
{
	record_limit(container_of(block, struct dvfs, limit_block));
	return NOTIFY_OK;
}

static int is_devfreq(struct device *dev, void *unused)
{
	return dev->class && !strcmp(dev->class->name, "devfreq");
}

/* For the caller to put; or NULL. */
static struct devfreq *get_devfreq(struct device *dev)
{
	struct device *child = device_find_child(dev, NULL, is_devfreq);

	return child ? container_of(child, struct devfreq, dev) : NULL;
}

static void follow_devfreq(struct dvfs *dvfs)
{
	struct devfreq *devfreq = get_devfreq(dvfs->dev);

	if (!devfreq)
		return;
	dvfs->devfreq = devfreq;

	dvfs->devfreq_block.notifier_call = on_devfreq;
	if (devfreq_register_notifier(devfreq, &dvfs->devfreq_block,
				      DEVFREQ_TRANSITION_NOTIFIER))
		goto err_put;

	/* Ahead of devfreq's own, so that a limit comes before its effect. */
	dvfs->limit_block.priority = 1;
	dvfs->limit_block.notifier_call = on_limit;
	if (dev_pm_qos_add_notifier(dvfs->dev, &dvfs->limit_block,
				    DEV_PM_QOS_MAX_FREQUENCY))
		goto err_unregister;

	record_limit(dvfs);
	mutex_lock(&devfreq->lock);
	record_clock(dvfs, GPUPROF_CLOCK_DEVFREQ, devfreq->previous_freq);
	mutex_unlock(&devfreq->lock);
	return;

err_unregister:
	devfreq_unregister_notifier(devfreq, &dvfs->devfreq_block,
				    DEVFREQ_TRANSITION_NOTIFIER);
err_put:
	put_device(&devfreq->dev);
	dvfs->devfreq = NULL;
}

static void dvfs_add_gpu(struct gpuprof_gpu *gpu)
{
	const struct gpuprof_driver *driver = gpu->driver;
	struct dvfs *dvfs = &followed[gpu->index];

	*dvfs = (struct dvfs){ .gpu = gpu->index, .dev = gpu->dev };
	follow_clk(dvfs, driver->get_clk ? driver->get_clk(gpu) :
					   clk_get(gpu->dev, driver->clock));
	if (IS_ENABLED(CONFIG_PM_DEVFREQ))
		follow_devfreq(dvfs);
}

/* The pointers stay, for dvfs_explain() to test. */
static void dvfs_remove_gpu(struct gpuprof_gpu *gpu)
{
	struct dvfs *dvfs = &followed[gpu->index];

	if (IS_ENABLED(CONFIG_PM_DEVFREQ) && dvfs->devfreq) {
		dev_pm_qos_remove_notifier(dvfs->dev, &dvfs->limit_block,
					   DEV_PM_QOS_MAX_FREQUENCY);
		devfreq_unregister_notifier(dvfs->devfreq, &dvfs->devfreq_block,
					    DEVFREQ_TRANSITION_NOTIFIER);
		put_device(&dvfs->devfreq->dev);
	}
	if (dvfs->clk) {
		clk_notifier_unregister(dvfs->clk, &dvfs->clk_block);
		clk_put(dvfs->clk);
	}
}

/* Its table may be in either order. */
static int devfreq_list(struct gpuprof_gpu *gpu, struct gpuprof_levels *levels)
{
	struct devfreq *devfreq = get_devfreq(gpu->dev);
	unsigned int i, count;

	if (!devfreq)
		return -EOPNOTSUPP;

	count = devfreq->max_state;
	levels->count = min_t(unsigned int, count, GPUPROF_LEVELS_MAX);
	for (i = 0; i < levels->count; i++)
		levels->hz[i] =
			devfreq->freq_table
				[devfreq->freq_table[0] >
						 devfreq->freq_table[count - 1] ?
					 i :
					 count - 1 - i];
	put_device(&devfreq->dev);
	return 0;
}

static u64 devfreq_rate(struct gpuprof_gpu *gpu)
{
	struct devfreq *devfreq = get_devfreq(gpu->dev);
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
	return request(gpu->dev, &ceilings[gpu->index], DEV_PM_QOS_MAX_FREQUENCY, DIV_ROUND_UP_ULL(levels->hz[fastest], HZ_PER_KHZ)) ?:
		       request(gpu->dev, &floors[gpu->index],
			       DEV_PM_QOS_MIN_FREQUENCY,
			       div_u64(levels->hz[slowest], HZ_PER_KHZ));
}

static int devfreq_release(struct gpuprof_gpu *gpu)
{
	if (dev_pm_qos_request_active(&floors[gpu->index]))
		dev_pm_qos_remove_request(&floors[gpu->index]);
	if (dev_pm_qos_request_active(&ceilings[gpu->index]))
		dev_pm_qos_remove_request(&ceilings[gpu->index]);
	return 0;
}

static const struct gpuprof_clock_ops devfreq_ops = {
	.list = devfreq_list,
	.rate = devfreq_rate,
	.limit = devfreq_limit,
	.release = devfreq_release,
};

static const struct gpuprof_clock_ops *dvfs_clock_ops(struct gpuprof_gpu *gpu)
{
	return IS_ENABLED(CONFIG_PM_DEVFREQ) ? &devfreq_ops : NULL;
}

static void dvfs_explain(struct gpuprof_props *props)
{
	struct gpuprof_gpu *gpu;

	gpuprof_source_explain_gpu(props, NULL);
	gpuprof_for_each_gpu(gpu) {
		const struct dvfs *dvfs = &followed[gpu->index];

		if (dvfs->dev && !dvfs->devfreq)
			gpuprof_props_add(
				props, "no_%s_gpu%u=%s has no devfreq device%s",
				dvfs->clk ? "limits" : "clock", gpu->index,
				gpu->name,
				dvfs->clk ?
					"" :
					" and no clock that the kernel knows");
	}
}

const struct gpuprof_source gpuprof_dvfs_source = {
	.name = "dvfs",
	.add_gpu = dvfs_add_gpu,
	.remove_gpu = dvfs_remove_gpu,
	.clock_ops = dvfs_clock_ops,
	.explain = dvfs_explain,
};
