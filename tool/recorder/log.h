/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_RECORDER_LOG_H
#define GPUPROF_RECORDER_LOG_H

#include "capture/sink.h"

struct sink *sink_for_log(const char *path, uint64_t piece_bytes,
			  uint64_t cap_bytes);

#endif
