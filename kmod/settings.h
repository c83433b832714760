/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_SETTINGS_H
#define _GPUPROF_SETTINGS_H

#include "gpuprof_stream.h"

struct gpuprof_props;

/* The counters wanted from one GPU. */
struct gpuprof_selection {
	unsigned int count;
	u32 ids[];
};

/* Index of the selection for GPUs that have none of their own. */
#define GPUPROF_OTHER_GPUS GPUPROF_MAX_GPUS

/*
 * What a session is asked to do, by netlink or by parameters. The members are
 * those of GPUPROF_CMD_START, and zero means "not given".
 */
struct gpuprof_settings {
	u32 frame_first;
	u32 frame_last;
	u64 duration_ns;
	u64 flight_ns;
	u32 boundary;
	u32 pid;
	u32 sample_hz;
	u32 buffer_kb;
	bool app_control;
	bool command;
	bool discard;
	bool lift_guard;
	bool pin_clock;
	bool at_load;
	char process[GPUPROF_NAME_MAX];
	char *output;
	struct gpuprof_selection *counters[GPUPROF_MAX_GPUS + 1];
};

const char *gpuprof_settings_check(const struct gpuprof_settings *settings);
void gpuprof_settings_complete(struct gpuprof_settings *settings, bool drained);
void gpuprof_settings_describe(const struct gpuprof_settings *settings,
			       struct gpuprof_props *props);
bool gpuprof_settings_want_counter(const struct gpuprof_settings *settings,
				   u8 gpu, u32 id);
void gpuprof_settings_free(struct gpuprof_settings *settings);

#endif
