// SPDX-License-Identifier: GPL-2.0
/*
 * kgsl's "perfcounter" switch, which keeps one program from watching another
 * through the counters. Nothing stops a module from reading the registers all the
 * same, so gpuprof asks the driver and obeys.
 *
 * Each change of the switch makes the driver power the GPU down and up.
 */
#include "file.h"
#include "kgsl.h"
#include "node.h"
#include "session.h"

#define SWITCH KGSL_SYSFS "perfcounter"

static struct gpuprof_override lifted;

/* An empty read is refused either way, but the guard is tested first. */
bool gpuprof_kgsl_is_guarded(struct gpuprof_gpu *gpu,
			     const struct gpuprof_node *node)
{
	struct kgsl_counter_read nothing = {};

	if (gpuprof_node_ioctl(node, node->file, KGSL_COUNTER_READ, &nothing) ==
	    -EINVAL)
		return false;

	gpuprof_gpu_set_trouble(
		gpu,
		"kgsl's perfcounter guard is on: record with --lift-guard or liftGuard=1, which puts it back afterwards");
	return true;
}

int gpuprof_kgsl_pass_guard(struct gpuprof_gpu *gpu,
			    const struct gpuprof_node *node)
{
	int err;

	if (!gpuprof_kgsl_is_guarded(gpu, node))
		return 0;
	if (!gpuprof_session.settings->lift_guard)
		return -EPERM;

	err = gpuprof_override(&lifted, SWITCH, "1");
	if (err) {
		gpuprof_gpu_set_trouble(gpu, SWITCH " cannot be written (%pe)",
					ERR_PTR(err));
		return err;
	}
	gpuprof_gpu_set_trouble(gpu, "%s", "");
	return 0;
}

void gpuprof_kgsl_restore_guard(void)
{
	gpuprof_override_undo(&lifted);
}
