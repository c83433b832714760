/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_MEASURE_H
#define GPUPROF_MODEL_MEASURE_H

#include "model/series.h"

#define MEASURE_NAME_MAX 80

enum statistic {
	STATISTIC_MEAN,
	STATISTIC_QUANTILE,
	STATISTIC_STDDEV,
	STATISTIC_TOTAL,
	STATISTIC_CAUSED, /* the frames that have one value */
	STATISTIC_RATE, /* the inverse of the mean */
	STATISTIC_JITTER, /* the mean change from one frame to the next */
	STATISTIC_GROWTH, /* from the first value to the last */
	STATISTIC_DURATION, /* the total, with the idleness */
	STATISTIC_FRAMES,
	STATISTIC_FIRST_FRAME,
};

/**
 * struct measure - one number that sums up a series, such as p99(frame_time)
 * @name: as it is shown
 * @statistic: what is taken
 * @parameter: of a quantile, its share; of a cause, its number; else a factor
 * @column: of the plan, that it is taken of
 * @basis: the column that says for which frames it is known
 * @unit: or NULL
 * @decimals: to show
 * @is_count: of frames
 */
struct measure {
	char name[MEASURE_NAME_MAX];
	enum statistic statistic;
	double parameter;
	size_t column;
	size_t basis;
	const char *unit;
	unsigned int decimals;
	bool is_count;
};

void measure_name_cause(char name[MEASURE_NAME_MAX], enum cause cause);
bool measure_exists(struct measure *measure, struct plan *plan,
		    const char *name);
int measure_find(struct measure *measure, struct plan *plan, const char *name);
struct measure measure_called(struct plan *plan, const char *name);
double measure_value(const struct measure *measure,
		     const struct series *series);
double measure_error(const struct measure *measure,
		     const struct series *series);
size_t measure_missing(const struct measure *measure,
		       const struct series *series);
bool measure_is_estimate(const struct measure *measure,
			 const struct series *series);

#endif
