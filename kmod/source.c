// SPDX-License-Identifier: GPL-2.0
/* Calls every source's operations. */
#include "source.h"

/* More than can be under way between a witness and the hook that it implies. */
#define WITNESS_HITS 32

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

static void attach(const struct gpuprof_source *source,
		   const struct module *mod)
{
	struct gpuprof_hook *const *hook;

	gpuprof_for_each_hook(hook, source)
		gpuprof_hook_attach(*hook, mod);
}

void gpuprof_sources_arm(void)
{
	const struct gpuprof_source *const *source;
	struct gpuprof_hook *const *hook;

	gpuprof_for_each_source(source) {
		gpuprof_for_each_hook(hook, *source)
			gpuprof_hook_arm(*hook);
		if (!(*source)->drivers && !(*source)->hook_module)
			attach(*source, NULL);
	}
}

static const struct module *hook_module(const struct gpuprof_source *source,
					const struct gpuprof_gpu *gpu)
{
	if (source->hook_module)
		return source->hook_module(gpu);
	return gpu->source == source ? gpu->dev->driver->owner :
				       ERR_PTR(-ENODEV);
}

void gpuprof_sources_add_gpu(struct gpuprof_gpu *gpu)
{
	const struct gpuprof_source *const *source;

	gpuprof_for_each_source(source) {
		const struct module *mod = hook_module(*source, gpu);

		if (!IS_ERR(mod))
			attach(*source, mod);
		if ((*source)->add_gpu)
			(*source)->add_gpu(gpu);
	}
}

void gpuprof_sources_remove_gpu(struct gpuprof_gpu *gpu)
{
	const struct gpuprof_source *const *source;

	gpuprof_for_each_source(source) {
		if ((*source)->remove_gpu)
			(*source)->remove_gpu(gpu);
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

void gpuprof_sources_note_thread(void)
{
	const struct gpuprof_source *const *source;

	gpuprof_for_each_source(source) {
		if ((*source)->note_thread)
			(*source)->note_thread();
	}
}

void gpuprof_source_describe(const struct gpuprof_source *source,
			     struct gpuprof_props *props)
{
	gpuprof_props_add(props, "name=%s", source->name);
	if (source->explain)
		source->explain(props);
}

/* For an open operation: fails, and says why, unless all @hooks are attached. */
int gpuprof_source_need_hooks(struct gpuprof_gpu *gpu,
			      const struct gpuprof_hook *const *hooks,
			      size_t count)
{
	for (; count; hooks++, count--) {
		if (gpuprof_hook_is_attached(*hooks))
			continue;
		gpuprof_gpu_set_trouble(
			gpu, "they need %s(), which is not there to be probed",
			(*hooks)->name);
		return -ENOENT;
	}
	return 0;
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
			source->drivers->name);
	else
		gpuprof_props_add(
			props,
			"no_gpu=it follows the GPUs of other sources, and they have none");
	return true;
}

/* If @hook was of no use in the last session, says that @feature is missing. */
bool gpuprof_source_explain_hook(struct gpuprof_props *props,
				 const char *feature,
				 const struct gpuprof_hook *hook)
{
	int err = READ_ONCE(hook->err);

	if (err == -ENOENT && hook->trace)
		gpuprof_props_add(
			props,
			"no_%s=the trace event %s is not there: it needs CONFIG_FTRACE, and gpuprof built with tracing",
			feature, hook->name);
	else if (err == -ENOENT)
		gpuprof_props_add(
			props,
			"no_%s=%s() was not found: its driver is not loaded, or was built with it inlined or cloned",
			feature, hook->name);
	else if (err)
		gpuprof_props_add(props, "no_%s=%s cannot be probed (%pe)",
				  feature, hook->name, ERR_PTR(err));
	if (err || !hook->witness || gpuprof_hook_hits(hook) ||
	    gpuprof_hook_hits(hook->witness) < WITNESS_HITS)
		return err;

	gpuprof_props_add(
		props,
		"no_%s=%s() is never called: its driver was built with the calls inlined",
		feature, hook->name);
	return true;
}
