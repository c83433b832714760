/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_BASE_QUANTILE_H
#define GPUPROF_BASE_QUANTILE_H

#include <stddef.h>

/*
 * The least of @values that @share of them do not pass; so it is always one of
 * them. It leaves out NANs, gives NAN if that is all, and reorders @values.
 */
double quantile(double *values, size_t count, double share);

#endif
