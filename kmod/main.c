// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>
#include <net/genetlink.h>

#include "device.h"
#include "governor.h"
#include "gpu.h"
#include "gpuprof_netlink.h"
#include "hook.h"
#include "marks.h"
#include "netlink.h"
#include "params.h"
#include "region.h"
#include "session.h"
#include "source.h"
#include "worker.h"

/* In the order in which they start. */
static const struct part {
	int (*init)(void);
	void (*uninit)(void);
} parts[] = {
	{ gpuprof_hooks_init, gpuprof_hooks_uninit },
	{ gpuprof_sources_init, gpuprof_sources_uninit },
	{ gpuprof_worker_init, gpuprof_worker_uninit },
	{ gpuprof_gpus_init, gpuprof_gpus_uninit },
	{ NULL, gpuprof_governor_uninit },
	{ gpuprof_region_init, gpuprof_region_uninit },
	{ gpuprof_session_init, gpuprof_session_uninit },
	{ gpuprof_device_init, gpuprof_device_uninit },
	{ gpuprof_marks_init, gpuprof_marks_uninit },
	{ gpuprof_netlink_init, gpuprof_netlink_uninit },
};

static void uninit_parts(unsigned int count)
{
	while (count--)
		parts[count].uninit();
}

static int __init gpuprof_init(void)
{
	struct gpuprof_settings *settings = gpuprof_params_parse();
	unsigned int started;
	const char *why;
	int err;

	if (IS_ERR(settings))
		return PTR_ERR(settings);

	for (started = 0; started < ARRAY_SIZE(parts); started++) {
		err = parts[started].init ? parts[started].init() : 0;
		if (err)
			goto err_parts;
	}
	if (!settings)
		return 0;

	mutex_lock(&gpuprof_lock);
	err = gpuprof_session_start(settings, NULL, &why);
	mutex_unlock(&gpuprof_lock);
	if (!err)
		return 0;
	pr_err("not loaded: %s\n", why);

err_parts:
	uninit_parts(started);
	gpuprof_settings_free(settings);
	return err;
}
module_init(gpuprof_init);

static void __exit gpuprof_exit(void)
{
	uninit_parts(ARRAY_SIZE(parts));
}
module_exit(gpuprof_exit);

MODULE_DESCRIPTION("GPU profiler: jobs, counters, clocks and frames");
MODULE_VERSION(GPUPROF_VERSION);
MODULE_LICENSE("GPL");
MODULE_ALIAS_GENL_FAMILY(GPUPROF_GENL_NAME);
