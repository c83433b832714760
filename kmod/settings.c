// SPDX-License-Identifier: GPL-2.0
#include <linux/log2.h>
#include <linux/slab.h>

#include "gpuprof_netlink.h"
#include "params.h"
#include "props.h"
#include "settings.h"

/* A drain empties the rings ten times a second. Without one they hold it all. */
#define DRAINED_BUFFER_KB 1024
#define UNDRAINED_BUFFER_KB 8192

/* Returns what is wrong with @settings, or NULL. */
const char *gpuprof_settings_check(const struct gpuprof_settings *settings)
{
	if (settings->boundary > GPUPROF_BOUNDARY_DRIVER)
		return "that is not a kind of boundary";
	if (settings->frame_last &&
	    settings->frame_last < settings->frame_first)
		return "the last frame comes before the first";
	if (settings->app_control &&
	    (settings->frame_first || settings->frame_last))
		return "a window that the application controls cannot have a frame range";
	if (settings->duration_ns > (u64)GPUPROF_DURATION_MAX_S * NSEC_PER_SEC)
		return "the duration is over 366 days";
	if (settings->pid && settings->process[0])
		return "the process is given both by name and by pid";
	if (settings->command && !settings->pid)
		return "a command needs its pid";
	if (settings->sample_hz > GPUPROF_SAMPLE_HZ_MAX)
		return "the sample rate is over " __stringify(
			GPUPROF_SAMPLE_HZ_MAX) " Hz";
	if (settings->buffer_kb &&
	    (settings->buffer_kb < GPUPROF_BUFFER_KB_MIN ||
	     settings->buffer_kb > GPUPROF_BUFFER_KB_MAX))
		return "the buffer size is not between " __stringify(
			GPUPROF_BUFFER_KB_MIN) " and " __stringify(GPUPROF_BUFFER_KB_MAX) " KiB";
	return NULL;
}

void gpuprof_settings_complete(struct gpuprof_settings *settings, bool drained)
{
	u32 kb = settings->buffer_kb ?: gpuprof_params.buffer_kb;

	if (!kb)
		kb = drained ? DRAINED_BUFFER_KB : UNDRAINED_BUFFER_KB;
	settings->buffer_kb = roundup_pow_of_two(kb);
	settings->sample_hz = settings->sample_hz ?: gpuprof_params.sample_hz;
	settings->frame_first = settings->frame_first ?: 1;
	settings->pin_clock |= !gpuprof_params.manages_power;
}

void gpuprof_settings_describe(const struct gpuprof_settings *settings,
			       struct gpuprof_props *props)
{
	static const char *const boundaries[] = {
		[GPUPROF_BOUNDARY_FLIP] = "flip",
		[GPUPROF_BOUNDARY_APP] = "app",
		[GPUPROF_BOUNDARY_DRIVER] = "driver",
	};

	gpuprof_props_add(props, "started_by=%s",
			  settings->at_load ? "parameters" : "netlink");
	gpuprof_props_add(props, "boundary=%s", boundaries[settings->boundary]);
	if (settings->app_control)
		gpuprof_props_add(props, "control=app");
	else
		gpuprof_props_add(props, "frame_first=%u",
				  settings->frame_first);
	if (settings->frame_last)
		gpuprof_props_add(props, "frame_last=%u", settings->frame_last);
	if (settings->duration_ns)
		gpuprof_props_add(props, "duration_ns=%llu",
				  settings->duration_ns);
	if (settings->process[0])
		gpuprof_props_add(props, "process=%s", settings->process);
	if (settings->pid)
		gpuprof_props_add(props, "%s=%u",
				  settings->command ? "command_pid" :
						      "process_pid",
				  settings->pid);
	if (settings->lift_guard)
		gpuprof_props_add(props, "lift_guard=yes");
	if (settings->pin_clock)
		gpuprof_props_add(props, "pin_clock=yes");
	if (settings->flight_ns)
		gpuprof_props_add(props, "flight_ns=%llu", settings->flight_ns);
	gpuprof_props_add(props, "sample_hz=%u", settings->sample_hz);
	gpuprof_props_add(props, "buffer_kb=%u", settings->buffer_kb);
	gpuprof_props_add(props, "attach=%s",
			  gpuprof_params.use_ftrace ? "auto" : "kprobe");
}

bool gpuprof_settings_want_counter(const struct gpuprof_settings *settings,
				   u8 gpu, u32 id)
{
	const struct gpuprof_selection *selection =
		settings->counters[gpu] ?:
					  settings->counters[GPUPROF_OTHER_GPUS];
	unsigned int i;

	if (!selection)
		return true;
	for (i = 0; i < selection->count; i++) {
		if (selection->ids[i] == id)
			return true;
	}
	return false;
}

void gpuprof_settings_free(struct gpuprof_settings *settings)
{
	unsigned int i;

	if (!settings)
		return;
	for (i = 0; i < ARRAY_SIZE(settings->counters); i++)
		kfree(settings->counters[i]);
	kfree(settings->output);
	kfree(settings);
}
