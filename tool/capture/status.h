/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_STATUS_H
#define GPUPROF_CAPTURE_STATUS_H

#include "base/props.h"
#include "gpuprof_netlink.h"

struct nlmsghdr;

struct status_hook {
	char *name;
	char *method;
	uint64_t hits;
};

/* A GPU or a source. */
struct status_item {
	uint32_t index;
	struct props props;
	DECLARE_VEC(struct status_hook, hooks);
};

/* The reply to GPUPROF_CMD_GET, or the part of it that an event has. */
struct status {
	enum gpuprof_state state;
	uint32_t session_id;
	bool draining;
	bool saved;
	char *end_reason;
	char *output;
	char *trouble; /* that its drain has had */
	uint32_t snapshot;
	uint64_t recorded_bytes;
	uint64_t lost;
	struct props settings;
	struct status_item board;
	DECLARE_VEC(struct status_item, gpus);
	DECLARE_VEC(struct status_item, sources);
};

void status_parse(struct status *status, struct nlmsghdr *message);
void status_free(struct status *status);

static inline bool status_is_running(const struct status *status)
{
	return status->state != GPUPROF_STATE_IDLE &&
	       status->state != GPUPROF_STATE_ENDED;
}

#endif
