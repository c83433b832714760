// SPDX-License-Identifier: GPL-2.0
/*
 * A stand-in for MediaTek's gpufreq, version 2. Its parameter "request"
 * changes the rate as the governor does, and "khz" as heat or firmware does.
 */
#include <linux/module.h>
#include <linux/platform_device.h>

#include "gpufreq.h"

static unsigned int khz = 300000;
module_param(khz, uint, 0644);
MODULE_PARM_DESC(khz, "The GPU's rate");

__hookable unsigned int gpufreq_get_cur_freq(enum gpufreq_target target)
{
	might_sleep();
	return READ_ONCE(khz);
}

__hookable void gpufreq_commit(unsigned int wanted_khz)
{
	WRITE_ONCE(khz, wanted_khz);
}

static int request(const char *text, const struct kernel_param *param)
{
	unsigned int wanted_khz;
	int err = kstrtouint(text, 10, &wanted_khz);

	if (!err)
		gpufreq_commit(wanted_khz);
	return err;
}

static const struct kernel_param_ops request_ops = { .set = request };
module_param_cb(request, &request_ops, NULL, 0200);
MODULE_PARM_DESC(request, "Ask for this rate");

static struct platform_driver sim_driver = { .driver.name = "gpufreq_wrapper" };
module_platform_driver(sim_driver);

MODULE_DESCRIPTION("gpuprof's stand-in for MediaTek's gpufreq");
MODULE_LICENSE("GPL");
