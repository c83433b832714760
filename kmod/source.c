// SPDX-License-Identifier: GPL-2.0
/* Calls every source's operations. */
#include "source.h"

int gpuprof_sources_init(void)
{
	const struct gpuprof_source *const *source;
	struct gpuprof_hook *const *hook;

	gpuprof_for_each_source(source) {
		gpuprof_for_each_hook(hook, *source) {
			if (gpuprof_hook_init(*hook)) {
				gpuprof_sources_uninit();
				return -ENOMEM;
			}
		}
	}
	return 0;
}

void gpuprof_sources_uninit(void)
{
	const struct gpuprof_source *const *source;
	struct gpuprof_hook *const *hook;

	gpuprof_for_each_source(source) {
		gpuprof_for_each_hook(hook, *source)
			gpuprof_hook_uninit(*hook);
	}
}

/* Stops the sources before @end, or with NULL all. */
static void stop_before(const struct gpuprof_source *end)
{
	const struct gpuprof_source *const *source;

	for (source = gpuprof_sources; *source != end; source++) {
		if ((*source)->stop)
			(*source)->stop();
	}
}

int gpuprof_sources_start(void)
{
	const struct gpuprof_source *const *source;

	gpuprof_for_each_source(source) {
		int err = (*source)->start ? (*source)->start() : 0;

		if (err) {
			stop_before(*source);
			return err;
		}
	}
	return 0;
}

void gpuprof_sources_stop(void)
{
	stop_before(NULL);
}

void gpuprof_sources_arm(void)
{
	const struct gpuprof_source *const *source;
	struct gpuprof_hook *const *hook;

	gpuprof_for_each_source(source) {
		gpuprof_for_each_hook(hook, *source)
			gpuprof_hook_arm(*hook);
	}
}

void gpuprof_sources_poll(void)
{
	const struct gpuprof_source *const *source;

	gpuprof_for_each_source(source) {
		if ((*source)->poll)
			(*source)->poll();
	}
}

void gpuprof_source_describe(const struct gpuprof_source *source,
			     struct gpuprof_props *props)
{
	gpuprof_props_add(props, "name=%s", source->name);
	if (source->explain)
		source->explain(props);
}

/* If no GPU of @source's is bound, or with NULL none at all, says so. */
bool gpuprof_source_explain_gpu(struct gpuprof_props *props,
				const struct gpuprof_source *source)
{
	struct gpuprof_gpu *gpu;

	gpuprof_for_each_gpu(gpu) {
		if (gpu->dev && (!source || gpu->source == source))
			return false;
	}
	if (source)
		gpuprof_props_add(
			props,
			"no_gpu=no device is bound to the \"%s\" driver: load it",
			source->driver);
	else
		gpuprof_props_add(
			props,
			"no_gpu=it follows the GPUs of other sources, and they have none");
	return true;
}

/* If the last session could not attach @hook, says that @feature is missing. */
bool gpuprof_source_explain_hook(struct gpuprof_props *props,
				 const char *feature,
				 const struct gpuprof_hook *hook)
{
	int err = READ_ONCE(hook->err);

	if (err == -ENOENT && hook->trace)
		gpuprof_props_add(
			props,
			"no_%s=the kernel has no trace event %s: build it with CONFIG_FTRACE",
			feature, hook->name);
	else if (err == -ENOENT)
		gpuprof_props_add(
			props,
			"no_%s=%s() was not found: its driver is not loaded, or was built with it inlined or cloned",
			feature, hook->name);
	else if (err)
		gpuprof_props_add(props, "no_%s=%s cannot be probed (%pe)",
				  feature, hook->name, ERR_PTR(err));
	return err;
}
