/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_RECORD_H
#define GPUPROF_CAPTURE_RECORD_H

#include "base/props.h"
#include "gpuprof_marks.h"
#include "gpuprof_stream.h"

/* Each is a GPUPROF_COUNTER_ID(). */
struct counter_ids {
	DECLARE_VEC(uint32_t, list);
};

/* A struct gpuprof_mark_calls, unpacked. It points into its record. */
struct calls_told {
	uint32_t known;
	uint64_t sums[GPUPROF_SUMS];
	const uint32_t *programs;
	size_t program_count;
	const uint32_t *pass_ns;
	size_t pass_count;
};

/* It was shown through a compositor. */
#define FRAME_COMPOSITED (GPUPROF_FRAME_INDIRECT | GPUPROF_FRAME_CLIENT)

/* @record as the structure that its type has. */
#define record_as(type, record) ((const struct type *)(const void *)(record))

bool record_is_sound(const struct gpuprof_record *record, size_t room);
extern const char *const pool_names[GPUPROF_POOLS];
extern const char *const boundary_names[GPUPROF_BOUNDARY_DRIVER + 1];
extern const char *const pause_names[GPUPROF_PAUSE_EVENT + 1];

const struct gpuprof_timed_job *record_job_times(const struct gpuprof_job *job);
const struct gpuprof_peer *record_peer(const struct gpuprof_record *record);
const char *record_text(const struct gpuprof_record *record);
void record_calls(const struct gpuprof_record *record, struct calls_told *told);
void record_props(const struct gpuprof_record *record, struct props *props);
bool record_sample_values(const struct gpuprof_sample *sample, uint64_t *values,
			  size_t count);

/* Its clock, the limit on that, or its power. */
static inline bool record_changes_gpu(const struct gpuprof_record *record)
{
	return (record->type >= GPUPROF_REC_CLOCK &&
		record->type <= GPUPROF_REC_POWER) ||
	       record->type == GPUPROF_REC_LEVEL;
}

#endif
