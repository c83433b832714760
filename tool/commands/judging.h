/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_JUDGING_H
#define GPUPROF_COMMANDS_JUDGING_H

#include "commands/criteria.h"
#include "model/gate.h"
#include "views/comparison.h"

/**
 * struct judging - what check and diff are asked. It must not move.
 * @format: of the table
 * @criteria: for every run
 * @plan: likewise
 * @gate: it has no text without --fail-if
 * @rows: the headlines, the gate's measures, and those of --columns
 * @least_frames: for a gate to pass
 */
struct judging {
	enum format format;
	struct criteria criteria;
	struct plan plan;
	struct gate gate;
	struct rows rows;
	uint32_t least_frames;
};

extern const struct flag judging_flags[];

int judging_open(struct judging *judging, const struct arguments *arguments,
		 bool compares);
int judging_check_run(const struct judging *judging, const struct run *run);
int judging_check_runs(const struct judging *judging, struct run *const *runs,
		       size_t count);
int judging_conclude(const struct judging *judging, int err);
void judging_close(struct judging *judging);

#endif
