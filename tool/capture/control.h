/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_CONTROL_H
#define GPUPROF_CAPTURE_CONTROL_H

#include "capture/record.h"
#include "capture/status.h"

#define DEVICE_PATH "/dev/" GPUPROF_DEVICE

/* The counters wanted from one GPU. */
struct selection {
	uint32_t gpu;
	struct counter_ids ids;
};

/* As for GPUPROF_CMD_START. Zero and NULL mean "not given". */
struct request {
	uint32_t frame_first;
	uint32_t frame_last;
	uint64_t duration_ns;
	uint32_t boundary;
	const char *process;
	uint32_t pid;
	uint32_t sample_hz;
	uint32_t buffer_kb;
	bool app_control;
	bool command;
	bool discard;
	bool lift_guard;
	bool only_selected; /* GPUs that have no selection give no counters */
	DECLARE_VEC(struct selection, selections);
	int drain_fd;
	const char *output;
};

struct control;

struct control *control_open(void);
void control_close(struct control *control);
int control_get(struct control *control, struct status *status);
int control_start(struct control *control, const struct request *request,
		  uint32_t *session_id);
int control_stop(struct control *control, uint32_t session_id);
int control_mark(struct control *control, const char *text);
int control_wait_for_end(struct control *control, uint32_t session_id,
			 int timeout_ms);
int control_open_device(int flags);
int control_ask(struct status *status);

#endif
