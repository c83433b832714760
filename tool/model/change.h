/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_CHANGE_H
#define GPUPROF_MODEL_CHANGE_H

#include "model/measure.h"

#define BASELINES_MAX 64

/* The series of the run that is judged, and of those that came before it. */
struct trial {
	const struct series *after;
	const struct series *baselines[BASELINES_MAX];
	size_t baseline_count;
};

/**
 * struct change - of one measure. NAN means that it is missing.
 * @before: the baselines' mean
 * @after: the judged run's
 * @noise: the largest difference that chance would explain
 * @delta: the difference; 0 if it is within the noise
 * @is_estimate: in any of the runs
 */
struct change {
	double before;
	double after;
	double noise;
	double delta;
	bool is_estimate;
};

/* A measure that every comparison has. It is worse if its delta has the sign @worse. */
struct headline {
	const char *name;
	int worse;
};

#define HEADLINES 12

extern const struct headline headlines[HEADLINES];

struct change change_of(const struct measure *measure,
			const struct trial *trial);
int series_check_alike(const struct series *before, const struct series *after);

#endif
