// SPDX-License-Identifier: GPL-2.0
/*
 * Tells a change from noise. The noise is the largest of three: that within the
 * runs; that between the baselines, if there are several; and a floor.
 */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "model/change.h"

/* With 16 blocks, chance passes this in one comparison of 300 or so. */
#define STANDARD_ERRORS 3.5
#define LEAST_NOISE 0.01

const struct headline headlines[HEADLINES] = {
	{ "fps", -1 },		 { "median_frame_time", 1 },
	{ "p99_frame_time", 1 }, { "late_rate", 1 },
	{ "jitter", 0 },	 { "mean_cpu_time", 1 },
	{ "mean_gpu_time", 1 },	 { "mean_gpu_cycles", 1 },
	{ "mean_bandwidth", 0 }, { "mean_overdraw", 0 },
	{ "mean_clock", 0 },	 { "max_memory", 1 },
};

/* Student's t, that 99% of values stay below. */
static double students_t(size_t freedom)
{
	static const double first[] = { 31.82, 6.96, 4.54, 3.75, 3.36,
					3.14,  3.00, 2.90, 2.82 };

	return freedom <= ARRAY_SIZE(first) ? first[freedom - 1] :
					      2.33 + 4.3 / (double)freedom;
}

struct change change_of(const struct measure *measure,
			const struct trial *trial)
{
	struct change change = { .after = measure_value(measure, trial->after),
				 .is_estimate = measure_is_estimate(
					 measure, trial->after) };
	double values[BASELINES_MAX], count = (double)trial->baseline_count;
	double within = pow(measure_error(measure, trial->after), 2),
	       between = 0;

	for (size_t i = 0; i < trial->baseline_count; i++) {
		values[i] = measure_value(measure, trial->baselines[i]);
		change.before += values[i] / count;
		change.is_estimate |=
			measure_is_estimate(measure, trial->baselines[i]);
		within += pow(
			measure_error(measure, trial->baselines[i]) / count, 2);
	}
	for (size_t i = 0; i < trial->baseline_count; i++)
		between += pow(values[i] - change.before, 2);

	change.noise = fmax(STANDARD_ERRORS * sqrt(within),
			    LEAST_NOISE * fabs(change.before));
	if (trial->baseline_count > 1)
		change.noise = fmax(
			change.noise,
			students_t(trial->baseline_count - 1) *
				sqrt(between / (count - 1) * (1 + 1 / count)));
	change.delta = change.after - change.before;
	if (isnan(change.delta))
		change.noise = NAN;
	else if (fabs(change.delta) <= change.noise)
		change.delta = 0;
	return change;
}

static int check_rate(const char *what, uint64_t before_hz, uint64_t after_hz)
{
	char rates[2][32] = { "none", "none" };

	if (before_hz == after_hz)
		return 0;
	for (size_t i = 0; i < 2; i++) {
		if (i ? after_hz : before_hz)
			snprintf(rates[i], sizeof(rates[i]), "%.6g MHz",
				 (double)(i ? after_hz : before_hz) / 1e6);
	}
	return fail("the GPU's %s differs: %s before, and %s after", what,
		    rates[0], rates[1]);
}

/* Fails, and says how, unless they ran in the same setting. */
int series_check_alike(const struct series *before, const struct series *after)
{
	const struct display *was = &before->display, *is = &after->display;
	const char *old_gpu = before->gpu ? before->gpu : "none",
		   *new_gpu = after->gpu ? after->gpu : "none";

	if (strcmp(old_gpu, new_gpu) != 0)
		return fail("the GPU differs: %s before, and %s after", old_gpu,
			    new_gpu);
	if (was->width != is->width || was->height != is->height)
		return fail("the resolution differs: %" PRIu32 "x%" PRIu32
			    " before, and %" PRIu32 "x%" PRIu32 " after",
			    was->width, was->height, is->width, is->height);
	if (was->refresh_ns != is->refresh_ns)
		return fail(
			"the display's refresh differs: %.3f ms before, and %.3f ms after",
			(double)was->refresh_ns / NS_PER_MS,
			(double)is->refresh_ns / NS_PER_MS);
	return -(check_rate("clock limit", before->least_limit_hz,
			    after->least_limit_hz) ||
		 check_rate("held clock", before->pin_hz, after->pin_hz) ||
		 check_rate("top clock", before->top_hz, after->top_hz));
}
