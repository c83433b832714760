// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>

#include "base/quantile.h"

static void swap(double *a, double *b)
{
	double value = *a;

	*a = *b;
	*b = value;
}

/* Quickselect, in three parts since many frames are alike. */
static double select_rank(double *values, size_t count, size_t rank)
{
	unsigned short seed[3] = {};

	while (count > 1) {
		double pivot = values[(size_t)nrand48(seed) % count];
		size_t less = 0, more = count;

		for (size_t i = 0; i < more;) {
			if (values[i] < pivot)
				swap(&values[i++], &values[less++]);
			else if (values[i] > pivot)
				swap(&values[i], &values[--more]);
			else
				i++;
		}
		if (rank >= less && rank < more)
			return pivot;
		if (rank < less) {
			count = less;
		} else {
			values += more;
			count -= more;
			rank -= more;
		}
	}
	return *values;
}

double quantile(double *values, size_t count, double share)
{
	size_t known = 0;

	for (size_t i = 0; i < count; i++) {
		if (!isnan(values[i]))
			swap(&values[i], &values[known++]);
	}
	if (!known)
		return NAN;
	return select_rank(
		values, known,
		(size_t)fmin(fmax(ceil(share * (double)known - 1e-9), 1),
			     (double)known) -
			1);
}
