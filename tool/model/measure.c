// SPDX-License-Identifier: GPL-2.0
/*
 * Sums up a series, and says how sure that is.
 *
 * A frame is much like the one before it, so a measure's error is not taken from
 * the spread of the frames. It is taken from that of the same measure on blocks of
 * consecutive frames: the method of batch means.
 */
#include <math.h>
#include <stdlib.h>

#include "base/quantile.h"
#include "model/measure.h"

#define BLOCKS 16

struct range {
	size_t begin;
	size_t end;
};

struct sums {
	double count;
	double total;
	double squares; /* about the first */
	double matches;
	double changes;
	double first;
	double last;
};

static void add_to(struct sums *sums, double value)
{
	if (isnan(value))
		return;
	if (sums->count++ == 0)
		sums->first = value;
	else
		sums->changes += fabs(value - sums->last);
	sums->last = value;
	sums->total += value;
	sums->squares += (value - sums->first) * (value - sums->first);
}

static double stddev(const struct sums *sums)
{
	double shift = sums->total / sums->count - sums->first;

	return sqrt(fmax(sums->squares - sums->count * shift * shift, 0) /
		    (sums->count - 1));
}

static double quantile_in(const struct series *series, size_t column,
			  struct range range, double share)
{
	double result,
		*values = xcalloc(range.end - range.begin + 1, sizeof(*values));

	for (size_t i = range.begin; i < range.end; i++)
		values[i - range.begin] = series_value(series, i, column);
	result = quantile(values, range.end - range.begin, share);
	free(values);
	return result;
}

static double value_in(const struct measure *measure,
		       const struct series *series, struct range range)
{
	struct sums sums = { .first = NAN, .last = NAN };
	bool is_known = false;

	if (measure->statistic == STATISTIC_QUANTILE)
		return quantile_in(series, measure->column, range,
				   measure->parameter);

	for (size_t i = range.begin; i < range.end; i++) {
		add_to(&sums, series_value(series, i, measure->column));
		sums.matches += series_value(series, i, measure->column) ==
				measure->parameter;
		is_known |= !isnan(series_value(series, i, measure->basis));
	}
	if (measure->statistic == STATISTIC_DURATION &&
	    (is_known || series->idle_ns > 0))
		return measure->parameter *
		       (sums.total + series->idle_ns / NS_PER_MS);
	if (!is_known)
		return NAN;

	switch (measure->statistic) {
	case STATISTIC_MEAN:
		return measure->parameter * sums.total / sums.count;
	case STATISTIC_STDDEV:
		return stddev(&sums);
	case STATISTIC_TOTAL:
		return measure->parameter * sums.total;
	case STATISTIC_CAUSED:
		return sums.matches;
	case STATISTIC_RATE:
		return sums.total > 0 ?
			       measure->parameter * sums.count / sums.total :
			       NAN;
	case STATISTIC_JITTER:
		return sums.changes / (sums.count - 1);
	default:
		return sums.last - sums.first;
	}
}

/* Of the frames for which it is known; NAN if there are none. */
double measure_value(const struct measure *measure, const struct series *series)
{
	if (measure->statistic == STATISTIC_FRAMES)
		return (double)series->count;
	if (measure->statistic == STATISTIC_FIRST_FRAME)
		return series->began_at_boot ?
			       (double)series->first.end_ns / NS_PER_S :
			       NAN;
	return value_in(measure, series, (struct range){ 0, series->count });
}

/* By how far it moves when its rank moves by three of that one's standard errors. */
static double rank_error(const struct measure *measure,
			 const struct series *series)
{
	const struct range all = { 0, series->count };
	double count = (double)series->count, share = measure->parameter;
	double ranks = 3 * fmax(sqrt(count * share * (1 - share)), 1);

	return (quantile_in(series, measure->column, all,
			    share + ranks / count) -
		quantile_in(series, measure->column, all,
			    share - ranks / count)) /
	       3;
}

/* Its standard error; 0 if that cannot be told. */
double measure_error(const struct measure *measure, const struct series *series)
{
	bool is_sum = measure->statistic == STATISTIC_TOTAL ||
		      measure->statistic == STATISTIC_CAUSED;
	struct sums blocks = {};
	double error;

	if (measure->statistic >= STATISTIC_GROWTH)
		return 0;

	for (size_t block = 0; block < BLOCKS; block++)
		add_to(&blocks,
		       value_in(measure, series,
				(struct range){ series->count * block / BLOCKS,
						series->count * (block + 1) /
							BLOCKS }));
	error = stddev(&blocks) * pow(blocks.count, is_sum ? 0.5 : -0.5);
	if (measure->statistic == STATISTIC_QUANTILE)
		error = fmax(error, rank_error(measure, series));
	return fmax(error, 0);
}

/* The frames for which it is not known. One after a still screen needs no time. */
size_t measure_missing(const struct measure *measure,
		       const struct series *series)
{
	size_t missing = 0;

	if (measure->statistic >= STATISTIC_FRAMES)
		return isnan(measure_value(measure, series)) ? series->count :
							       0;
	for (size_t i = 0; i < series->count; i++)
		missing += isnan(series_value(series, i, measure->basis)) != 0;
	if (missing < series->count &&
	    column_spans_idleness(
		    series->plan->figures.items[measure->basis].id))
		missing -= series->idle_frames;
	return missing;
}

bool measure_is_estimate(const struct measure *measure,
			 const struct series *series)
{
	return series->strips.items[measure->column].is_estimate;
}
