// SPDX-License-Identifier: GPL-2.0
/* Checks records, and decodes their parts of varying length. */
#include <string.h>

#include "capture/record.h"

/* For each known type: its least size, and how many units it may refer to. */
static const struct shape {
	uint8_t size;
	uint8_t units;
} shapes[UINT8_MAX + 1] = {
	[GPUPROF_REC_GPU] = { sizeof(struct gpuprof_record), GPUPROF_MAX_GPUS },
	[GPUPROF_REC_LAYOUT] = { sizeof(struct gpuprof_layout),
				 GPUPROF_MAX_GPUS },
	[GPUPROF_REC_WINDOW] = { sizeof(struct gpuprof_value), 0 },
	[GPUPROF_REC_ANCHOR] = { sizeof(struct gpuprof_value), 0 },
	[GPUPROF_REC_PROCESS] = { sizeof(struct gpuprof_name) + 8, 0 },
	[GPUPROF_REC_DISPLAY] = { sizeof(struct gpuprof_display),
				  GPUPROF_MAX_DISPLAYS },
	[GPUPROF_REC_CLOCK] = { sizeof(struct gpuprof_value),
				GPUPROF_MAX_GPUS },
	[GPUPROF_REC_LIMIT] = { sizeof(struct gpuprof_value),
				GPUPROF_MAX_GPUS },
	[GPUPROF_REC_POWER] = { sizeof(struct gpuprof_value),
				GPUPROF_MAX_GPUS },
	[GPUPROF_REC_MEMORY] = { sizeof(struct gpuprof_value),
				 GPUPROF_MAX_GPUS },
	[GPUPROF_REC_LEVEL] = { sizeof(struct gpuprof_value),
				GPUPROF_MAX_GPUS },
	[GPUPROF_REC_SUSPEND] = { sizeof(struct gpuprof_value), 0 },
	[GPUPROF_REC_CPU] = { sizeof(struct gpuprof_value), 0 },
	[GPUPROF_REC_THREAD_ON] = { sizeof(struct gpuprof_thread), 0 },
	[GPUPROF_REC_THREAD_OFF] = { sizeof(struct gpuprof_thread), 0 },
	[GPUPROF_REC_SNAPSHOT] = { sizeof(struct gpuprof_value), 0 },
	[GPUPROF_REC_LOST] = { sizeof(struct gpuprof_lost), 0 },
	[GPUPROF_REC_FRAME] = { sizeof(struct gpuprof_frame), 0 },
	[GPUPROF_REC_SHOWN] = { sizeof(struct gpuprof_shown),
				GPUPROF_MAX_DISPLAYS },
	[GPUPROF_REC_JOB_QUEUED] = { sizeof(struct gpuprof_job),
				     GPUPROF_MAX_GPUS },
	[GPUPROF_REC_JOB_START] = { sizeof(struct gpuprof_job),
				    GPUPROF_MAX_GPUS },
	[GPUPROF_REC_JOB_END] = { sizeof(struct gpuprof_job),
				  GPUPROF_MAX_GPUS },
	[GPUPROF_REC_KICK] = { sizeof(struct gpuprof_record),
			       GPUPROF_MAX_GPUS },
	[GPUPROF_REC_BUSY] = { sizeof(struct gpuprof_span), GPUPROF_MAX_GPUS },
	[GPUPROF_REC_COUNTERS] = { sizeof(struct gpuprof_sample),
				   GPUPROF_MAX_GPUS },
	[GPUPROF_REC_MARK] = { sizeof(struct gpuprof_record) + 8, 0 },
	[GPUPROF_REC_RANGE] = { sizeof(struct gpuprof_range) + 8, 0 },
	[GPUPROF_REC_CALLS] = { sizeof(struct gpuprof_record) +
					sizeof(struct gpuprof_mark_calls),
				0 },
	[GPUPROF_REC_COST] = { sizeof(struct gpuprof_cost), 0 },
	[GPUPROF_REC_RESET] = { sizeof(struct gpuprof_record),
				GPUPROF_MAX_GPUS },
};

const char *const pool_names[GPUPROF_POOLS] = { "all", "system", "virtual",
						"user", "contiguous" };

const char *const boundary_names[GPUPROF_BOUNDARY_DRIVER + 1] = {
	[GPUPROF_BOUNDARY_FLIP] = "flip",
	[GPUPROF_BOUNDARY_APP] = "app",
	[GPUPROF_BOUNDARY_DRIVER] = "driver",
};

const char *const pause_names[GPUPROF_PAUSE_EVENT + 1] = {
	"exited", "preempted", "io",	 "kernel",
	"lock",	  "timer",     "driver", "event"
};

/* NULL unless it is the end of a job, with the GPU's own times. */
const struct gpuprof_timed_job *record_job_times(const struct gpuprof_job *job)
{
	if (job->head.type != GPUPROF_REC_JOB_END ||
	    job->head.size < sizeof(struct gpuprof_timed_job))
		return NULL;
	return record_as(gpuprof_timed_job, &job->head);
}

/* NULL unless a thread got a CPU, and the record names a peer. */
const struct gpuprof_peer *record_peer(const struct gpuprof_record *record)
{
	const struct gpuprof_thread *thread = record_as(gpuprof_thread, record);

	return record->type == GPUPROF_REC_THREAD_ON &&
			       record->size >=
				       sizeof(*thread) + sizeof(*thread->peer) ?
		       thread->peer :
		       NULL;
}

/* The text of a mark, a range, a process or a display. */
const char *record_text(const struct gpuprof_record *record)
{
	if (record->type == GPUPROF_REC_PROCESS)
		return record_as(gpuprof_name, record)->name;
	if (record->type == GPUPROF_REC_DISPLAY)
		return record_as(gpuprof_display, record)->name;
	if (record->type == GPUPROF_REC_RANGE)
		return record_as(gpuprof_range, record)->name;
	return (const char *)(record + 1);
}

/* An application wrote it. If its counts do not fit, it knows nothing. */
void record_calls(const struct gpuprof_record *record, struct calls_told *told)
{
	const struct gpuprof_mark_calls *mark =
		record_as(gpuprof_mark_calls, record + 1);
	size_t given = __builtin_popcount(mark->given);
	const __u64 *sum = mark->sums;

	*told = (struct calls_told){};
	if (sizeof(*record) + sizeof(*mark) + given * sizeof(*sum) +
		    ((uint64_t)mark->programs + mark->passes) *
			    sizeof(uint32_t) >
	    record->size)
		return;

	told->known = mark->known;
	for (size_t i = 0; i < GPUPROF_SUMS; i++)
		told->sums[i] = mark->given >> i & 1 ? *sum++ : 0;
	told->programs = (const uint32_t *)(mark->sums + given);
	told->program_count = mark->programs;
	told->pass_ns = told->programs + mark->programs;
	told->pass_count = mark->passes;
}

/* Whether it can be used with no further check. @room is a multiple of 8. */
bool record_is_sound(const struct gpuprof_record *record, size_t room)
{
	const struct gpuprof_layout *layout = record_as(gpuprof_layout, record);
	const struct shape *shape = &shapes[record->type];
	const char *text;

	if (record->size < MAX(sizeof(*record), shape->size) ||
	    record->size > room || record->size % 8 ||
	    (shape->units && record->unit >= shape->units))
		return false;

	switch (record->type) {
	case GPUPROF_REC_LAYOUT:
		return layout->count <= GPUPROF_MAX_COUNTERS &&
		       sizeof(*layout) + layout->count * sizeof(uint32_t) <=
			       record->size;
	case GPUPROF_REC_PROCESS:
	case GPUPROF_REC_DISPLAY:
	case GPUPROF_REC_MARK:
	case GPUPROF_REC_RANGE:
		text = record_text(record);
		return memchr(text, 0,
			      (const char *)record + record->size - text);
	case GPUPROF_REC_THREAD_ON:
		return !record_peer(record) ||
		       memchr(record_peer(record)->name, 0,
			      sizeof(record_peer(record)->name));
	default:
		return true;
	}
}

/* Replaces @props with a descriptor's. */
void record_props(const struct gpuprof_record *record, struct props *props)
{
	props_free(props);
	props_add(props, (const char *)(record + 1),
		  record->size - sizeof(*record));
}

static bool take_leb128(const uint8_t **at, const uint8_t *end, uint64_t *value)
{
	*value = 0;
	for (unsigned int shift = 0; *at < end && shift < 64; shift += 7) {
		uint8_t byte = *(*at)++;

		*value |= (uint64_t)(byte & 0x7f) << shift;
		if (byte < 0x80)
			return true;
	}
	return false;
}

/* Returns false if the sample does not hold @count values. */
bool record_sample_values(const struct gpuprof_sample *sample, uint64_t *values,
			  size_t count)
{
	const uint8_t *end = (const uint8_t *)sample + sample->head.size;
	const uint8_t *at = sample->values;

	if (sample->flags & GPUPROF_SAMPLE_FAILED)
		return false;

	for (size_t i = 0; i < count; i++) {
		uint64_t zeros;

		if (!take_leb128(&at, end, &values[i]))
			return false;
		if (values[i])
			continue;
		if (!take_leb128(&at, end, &zeros) || zeros >= count - i)
			return false;
		memset(&values[i + 1], 0, zeros * sizeof(*values));
		i += zeros;
	}
	return true;
}
