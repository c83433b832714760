/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_DRAIN_H
#define GPUPROF_CAPTURE_DRAIN_H

#include <sys/types.h>

#include "capture/control.h"
#include "capture/sink.h"

/* A session that this process is saving. */
struct drain {
	struct control *control;
	uint32_t session_id;
	int device;
	int signals;
	struct sink *sink;
	struct tally tally;
	bool interrupted; /* by a signal */
};

/* Both take over @sink. Unless they fail, call drain_run(). */
int drain_start(struct drain *drain, struct control *control,
		struct request *request, struct sink *sink);
int drain_join(struct drain *drain, struct control *control,
	       uint32_t session_id, struct sink *sink);
int drain_keep(struct drain *drain);
void drain_abandon(struct drain *drain);
int drain_run(struct drain *drain, pid_t child);

#endif
