/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_GATE_H
#define GPUPROF_MODEL_GATE_H

#include "model/change.h"

enum side {
	SIDE_AFTER,
	SIDE_BEFORE,
	SIDE_CHANGE, /* in percent */
	SIDE_DELTA,
	SIDE_WORSE /* how many headlines are */
};

struct term {
	struct measure measure;
	enum side side;
};

/**
 * struct gate - a condition on a run that fails it, such as "p99(frame_time) > 20ms"
 * @plan: the caller sets this and @compares, and zeros the rest
 * @compares: there are baselines
 * @text: as it was typed
 * @expr: empty if the condition is the plan's, on single frames
 * @terms: its variables
 * @headlines: for SIDE_WORSE
 * @is_on_frames: it was found to name a figure of single frames
 */
struct gate {
	struct plan *plan;
	bool compares;
	const char *text;
	struct expr expr;
	DECLARE_VEC(struct term, terms);
	struct measure headlines[HEADLINES];
	bool is_on_frames;
};

int gate_compile(struct gate *gate, const char *text);
int gate_judge(const struct gate *gate, const struct trial *trial);
void gate_free(struct gate *gate);

#endif
