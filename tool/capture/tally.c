// SPDX-License-Identifier: GPL-2.0
#include "capture/record.h"
#include "capture/tally.h"

void tally_chunk(struct tally *tally, const struct gpuprof_chunk *chunk)
{
	const struct gpuprof_record *record = NULL;

	while ((record = chunk_next_record(chunk, record))) {
		if (record->type == GPUPROF_REC_JOB_QUEUED)
			tally->jobs++;
		else if (record->type == GPUPROF_REC_FRAME)
			tally->frames +=
				!!(record_as(gpuprof_frame, record)->flags &
				   GPUPROF_FRAME_CHOSEN);
		else if (record->type == GPUPROF_REC_LOST)
			tally->lost += record_as(gpuprof_lost, record)->count;
		else if (record->type == GPUPROF_REC_END)
			tally->ended = true;
		else if (record->type == GPUPROF_REC_EXCERPT)
			tally->is_excerpt = true;
		else if (record->type == GPUPROF_REC_LEVEL &&
			 record_as(gpuprof_value, record)->kind ==
				 GPUPROF_LEVEL_PIN)
			tally->throttled |=
				record_as(gpuprof_value, record)->flags &
				GPUPROF_VALUE_THERMAL;
		tally->opened |= chunk->ring != GPUPROF_RING_HEAD;
	}

	if (tally->chunks++ || !tally->is_excerpt)
		tally->gaps += chunk->sequence != tally->sequence;
	tally->sequence = chunk->sequence + 1;
}
