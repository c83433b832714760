// SPDX-License-Identifier: GPL-2.0
/* Makes the descriptors that let a capture be read on any machine, by itself. */
#include <linux/utsname.h>
#include <linux/uuid.h>

#include "board.h"
#include "describe.h"
#include "file.h"
#include "gpu.h"
#include "props.h"
#include "ring.h"
#include "session.h"
#include "source.h"
#include "stream.h"
#include "window.h"

static void publish(u8 type, u8 unit, const struct gpuprof_props *props)
{
	struct gpuprof_record head = {
		.type = type,
		.unit = unit,
		.ts = type == GPUPROF_REC_END ? gpuprof_now() :
						gpuprof_window_armed_ns(),
	};

	gpuprof_stream_describe(gpuprof_session.stream, &head, props->text,
				props->size);
}

/* The kernel gives this out only through procfs, which may be mounted later. */
static const char *read_boot_id(void)
{
	static char id[UUID_STRING_LEN + 1];

	if (!id[0] && (gpuprof_file_read("/proc/sys/kernel/random/boot_id", id,
					 sizeof(id)) ||
		       !uuid_is_valid(id)))
		id[0] = '\0';
	return id[0] ? id : NULL;
}

static void describe_system(struct gpuprof_props *props)
{
	const char *id = read_boot_id();

	gpuprof_board_describe(props);
	gpuprof_props_add(props, "kernel=%s", init_utsname()->release);
	gpuprof_props_add(props, "arch=%s", init_utsname()->machine);
	gpuprof_props_add(props, "cpus=%u", num_present_cpus());
	if (id)
		gpuprof_props_add(props, "boot_id=%s", id);
}

void gpuprof_describe_gpu(struct gpuprof_gpu *gpu)
{
	struct gpuprof_props props = {};

	gpuprof_gpu_describe(gpu, &props);
	publish(GPUPROF_REC_GPU, gpu->index, &props);
}

/* Brings all descriptors up to date. Under gpuprof_lock. */
void gpuprof_describe(void)
{
	const struct gpuprof_source *const *source;
	static struct gpuprof_props props;
	struct gpuprof_gpu *gpu;

	props.size = 0;
	describe_system(&props);
	publish(GPUPROF_REC_SYSTEM, 0, &props);

	props.size = 0;
	gpuprof_props_add(&props, "id=%u", gpuprof_session.id);
	gpuprof_settings_describe(gpuprof_session.settings, &props);
	publish(GPUPROF_REC_SESSION, 0, &props);

	gpuprof_for_each_gpu(gpu)
		gpuprof_describe_gpu(gpu);

	gpuprof_for_each_source(source) {
		props.size = 0;
		gpuprof_source_describe(*source, &props);
		publish(GPUPROF_REC_SOURCE, source - gpuprof_sources, &props);
	}
}

void gpuprof_describe_end(void)
{
	struct gpuprof_props props = {};

	gpuprof_props_add(&props, "reason=%s", gpuprof_window_close_reason());
	gpuprof_props_add(&props, "lost=%llu", gpuprof_session_lost());
	publish(GPUPROF_REC_END, 0, &props);
}
