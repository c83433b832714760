// SPDX-License-Identifier: GPL-2.0
#include "capture/record.h"
#include "capture/tally.h"

static void tally_record(struct tally *tally,
			 const struct gpuprof_record *record)
{
	const struct gpuprof_value *value = record_as(gpuprof_value, record);

	switch (record->type) {
	case GPUPROF_REC_JOB_QUEUED:
		tally->jobs++;
		break;
	case GPUPROF_REC_FRAME:
		tally->frames += !!(record_as(gpuprof_frame, record)->flags &
				    GPUPROF_FRAME_CHOSEN);
		break;
	case GPUPROF_REC_LOST:
		tally->lost += record_as(gpuprof_lost, record)->count;
		break;
	case GPUPROF_REC_END:
		tally->ended = true;
		break;
	case GPUPROF_REC_EXCERPT:
		tally->is_excerpt = true;
		break;
	case GPUPROF_REC_LEVEL:
		tally->throttled |= value->kind == GPUPROF_LEVEL_PIN &&
				    value->flags & GPUPROF_VALUE_THERMAL;
		break;
	default:
		break;
	}
}

void tally_chunk(struct tally *tally, const struct gpuprof_chunk *chunk)
{
	const struct gpuprof_record *record = NULL;

	while ((record = chunk_next_record(chunk, record)))
		tally_record(tally, record);
	tally->opened |= chunk->ring != GPUPROF_RING_HEAD &&
			 chunk->size > sizeof(*chunk);

	if (tally->chunks++ || !tally->is_excerpt)
		tally->gaps += chunk->sequence != tally->sequence;
	tally->sequence = chunk->sequence + 1;
}
