/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_CONTROL_H
#define GPUPROF_CAPTURE_CONTROL_H

#include "capture/record.h"
#include "capture/status.h"

#define DEVICE_PATH "/dev/" GPUPROF_DEVICE
#define PREVIOUS_PATH "/dev/" GPUPROF_PREVIOUS_DEVICE

/* The counters wanted from one GPU. */
struct gpu_selection {
	uint32_t gpu;
	struct counter_ids ids;
};

/* As for GPUPROF_CMD_START. Zero and NULL mean "not given". */
struct request {
	uint32_t frame_first;
	uint32_t frame_last;
	uint64_t duration_ns;
	uint64_t flight_ns;
	uint32_t boundary;
	const char *process;
	uint32_t pid;
	uint32_t sample_hz;
	uint32_t buffer_kb;
	bool app_control;
	bool command;
	bool discard;
	bool lift_guard;
	bool pin_clock;
	bool only_selected; /* GPUs that have no selection give no counters */
	DECLARE_VEC(struct gpu_selection, selections);
	int drain_fd;
	const char *output;
};

/* The reply to GPUPROF_CMD_CLOCK. */
struct clock {
	size_t count;
	uint64_t levels[GPUPROF_LEVELS_MAX];
	uint64_t hz;
	uint64_t floor_hz;
	uint64_t ceiling_hz;
};

struct control;

struct control *control_open(void);
void control_close(struct control *control);
int control_get(struct control *control, struct status *status);
int control_start(struct control *control, const struct request *request,
		  uint32_t *session_id);
int control_stop(struct control *control, uint32_t session_id);
int control_mark(struct control *control, const char *text);
int control_lend(struct control *control);
int control_snapshot(struct control *control, uint32_t *number);
int control_report(struct control *control, const char *path,
		   const char *trouble, uint32_t snapshot);
int control_clock(struct control *control, uint32_t gpu, const uint64_t *bounds,
		  struct clock *clock);
int control_memory(struct control *control, uint32_t gpu, uint32_t pid,
		   uint64_t *bytes);
int control_outer_pid(struct control *control, uint32_t *pid);
int control_wait(struct control *control, uint32_t session_id,
		 uint32_t snapshot);
int control_open_device(const char *path, int flags);
int control_ask(struct status *status);

#endif
