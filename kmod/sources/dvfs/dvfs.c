// SPDX-License-Identifier: GPL-2.0
/*
 * Each GPU's clock, and the limit on it.
 *
 * Both devfreq and the clock framework are followed, because each can be blind:
 * devfreq gives a nominal rate even where the clock cannot follow it, and a
 * clock that firmware sets tells nobody.
 */
#include <linux/clk.h>

#include "../list.h"
#include "dvfs.h"
#include "state.h"

struct dvfs {
	u8 gpu;
	struct device *dev;
	struct clk *clk;
	struct devfreq *devfreq;
	struct notifier_block clk_block;
	struct notifier_block devfreq_block;
};

static struct dvfs followed[GPUPROF_MAX_GPUS];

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

static int is_devfreq(struct device *dev, const void *unused)
{
	return dev->class && !strcmp(dev->class->name, "devfreq");
}

struct devfreq *gpuprof_devfreq_get(struct device *dev)
{
	struct device *child = device_find_child(dev, NULL, is_devfreq);

	return child ? container_of(child, struct devfreq, dev) : NULL;
}

static void follow_devfreq(struct dvfs *dvfs, const struct gpuprof_gpu *gpu)
{
	struct devfreq *devfreq = gpuprof_devfreq_get(dvfs->dev);

	if (!devfreq)
		return;
	dvfs->devfreq = devfreq;

	dvfs->devfreq_block.notifier_call = on_devfreq;
	if (devfreq_register_notifier(devfreq, &dvfs->devfreq_block,
				      DEVFREQ_TRANSITION_NOTIFIER))
		goto err_put;

	if (__is_defined(GPUPROF_HAS_LIMITS) &&
	    gpuprof_limit_follow(gpu, devfreq))
		goto err_unregister;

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
		follow_devfreq(dvfs, gpu);
}

/* The pointers stay, for dvfs_explain() to test. */
static void dvfs_remove_gpu(struct gpuprof_gpu *gpu)
{
	struct dvfs *dvfs = &followed[gpu->index];

	if (IS_ENABLED(CONFIG_PM_DEVFREQ) && dvfs->devfreq) {
		if (__is_defined(GPUPROF_HAS_LIMITS))
			gpuprof_limit_leave(gpu);
		devfreq_unregister_notifier(dvfs->devfreq, &dvfs->devfreq_block,
					    DEVFREQ_TRANSITION_NOTIFIER);
		put_device(&dvfs->devfreq->dev);
	}
	if (dvfs->clk) {
		clk_notifier_unregister(dvfs->clk, &dvfs->clk_block);
		clk_put(dvfs->clk);
	}
}

static const struct gpuprof_clock_ops *dvfs_clock_ops(struct gpuprof_gpu *gpu)
{
	return __is_defined(GPUPROF_HAS_LIMITS) ? &gpuprof_devfreq_clock_ops :
						  NULL;
}

static void dvfs_explain(struct gpuprof_props *props)
{
	struct gpuprof_gpu *gpu;

	gpuprof_source_explain_gpu(props, NULL);
	gpuprof_for_each_gpu(gpu) {
		const struct dvfs *dvfs = &followed[gpu->index];

		if (dvfs->devfreq && !__is_defined(GPUPROF_HAS_LIMITS))
			gpuprof_props_add(props,
					  "no_limits_gpu%u=they need Linux 5.5",
					  gpu->index);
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
