/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_REPORT_FACTS_H
#define GPUPROF_VIEWS_REPORT_FACTS_H

#include "model/footprint.h"
#include "model/run.h"
#include "views/report/store.h"

struct note;

/**
 * struct facts - what a run says that is not about one frame. It starts as zeros.
 * @notes: marks and resets
 * @more_notes: past the most that are kept
 * @losses: when records were lost
 * @footprints: of GPU memory
 * @settings: the session's
 * @realtime_ns: add it to a time for the time of day; or 0
 */
struct facts {
	DECLARE_VEC(struct note, notes);
	uint64_t more_notes;
	struct spans losses;
	struct footprints footprints;
	struct props settings;
	uint64_t realtime_ns;
};

void facts_take(struct facts *facts, const struct frames *frames,
		const struct gpuprof_record *record);
void facts_finish(const struct facts *facts, struct store *store,
		  const struct run *run);
void facts_free(struct facts *facts);

#endif
