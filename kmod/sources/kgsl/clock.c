// SPDX-License-Identifier: GPL-2.0
/* Holds an Adreno's power level, and keeps it awake, through kgsl's files in sysfs. */
#include "file.h"
#include "kgsl.h"

/* Once it is put back, the GPU sleeps within this long, or after its next job. */
#define IDLE_MS "10000"

static struct gpuprof_override fastest_level, slowest_level, idle_time,
	collapse;

int gpuprof_kgsl_list_levels(struct gpuprof_gpu *gpu,
			     struct gpuprof_levels *levels)
{
	char text[KGSL_MAX_LEVELS * sizeof("1000000000")], *rest = text, *word;
	int err = gpuprof_file_read(KGSL_SYSFS "gpu_available_frequencies",
				    text, sizeof(text));

	levels->count = 0;
	while (!err && levels->count < KGSL_MAX_LEVELS &&
	       (word = strsep(&rest, " ")) &&
	       !kstrtou64(word, 10, &levels->hz[levels->count]))
		levels->count++;
	return err;
}

u64 gpuprof_kgsl_rate(struct gpuprof_gpu *gpu)
{
	u64 hz;

	return gpuprof_file_read_u64(KGSL_SYSFS "gpuclk", &hz) ? 0 : hz;
}

/* The driver holds each bound to the other, so one is first moved out of the way. */
static int kgsl_limit(struct gpuprof_gpu *gpu,
		      const struct gpuprof_levels *levels, unsigned int fastest,
		      unsigned int slowest)
{
	return gpuprof_override_number(&fastest_level, KGSL_SYSFS "max_pwrlevel", 0) ?:
		       gpuprof_override_number(&slowest_level, KGSL_SYSFS "min_pwrlevel", slowest) ?:
		       gpuprof_override_number(&fastest_level,
					       KGSL_SYSFS "max_pwrlevel",
					       fastest);
}

static int kgsl_release(struct gpuprof_gpu *gpu)
{
	if (gpuprof_override_is_set(&fastest_level))
		gpuprof_file_write(fastest_level.path, "0");
	gpuprof_override_undo(&slowest_level);
	gpuprof_override_undo(&fastest_level);
	return 0;
}

const struct gpuprof_clock_ops gpuprof_kgsl_clock_ops = {
	.list = gpuprof_kgsl_list_levels,
	.rate = gpuprof_kgsl_rate,
	.limit = kgsl_limit,
	.release = kgsl_release,
};

/* Only a GPU with a GMU collapses between frames, and has that switch on. */
int gpuprof_kgsl_keep_awake(struct gpuprof_gpu *gpu, bool is_awake)
{
	u64 collapses;
	int err;

	if (!is_awake) {
		gpuprof_override_undo(&idle_time);
		gpuprof_override_undo(&collapse);
		return 0;
	}

	err = gpuprof_override(&idle_time, KGSL_SYSFS "idle_timer", IDLE_MS);
	if (!err && !gpuprof_file_read_u64(KGSL_SYSFS "ifpc", &collapses) &&
	    collapses)
		gpuprof_override(&collapse, KGSL_SYSFS "ifpc", "0");
	return err;
}
