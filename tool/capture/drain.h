/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_DRAIN_H
#define GPUPROF_CAPTURE_DRAIN_H

#include <sys/types.h>

#include "capture/control.h"
#include "capture/writer.h"

/* A session that this process started, and is saving. */
struct drain {
	struct control *control;
	uint32_t session_id;
	int device;
	int signals;
	struct output output;
	struct tally tally;
	bool interrupted; /* by a signal */
};

int drain_start(struct drain *drain, struct control *control,
		struct request *request, const char *path, bool replace);
void drain_abandon(struct drain *drain);
int drain_run(struct drain *drain, pid_t child);

#endif
