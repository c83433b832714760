/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_RECORDER_FLIGHT_H
#define GPUPROF_RECORDER_FLIGHT_H

#include "capture/sink.h"

#define FLIGHT_MAX_S 600
#define FLIGHT_CAP_BYTES 100000000

/* With no @trigger, a late frame is one. */
struct sink *sink_for_flight(const char *path, uint64_t before_ns,
			     const char *trigger, uint64_t cap_bytes);

#endif
