/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_BASE_UNIT_H
#define GPUPROF_BASE_UNIT_H

#include "base/util.h"

enum dimension {
	DIMENSION_COUNT,
	DIMENSION_RATIO,
	DIMENSION_TIME, /* in nanoseconds */
	DIMENSION_RATE, /* in Hz */
	DIMENSION_SIZE, /* in bytes */
	DIMENSION_BANDWIDTH, /* in bytes a second */
};

struct unit {
	const char *name;
	enum dimension dimension;
	double scale;
};

/* The unit that the first @len characters of @name are, in any case; or NULL. */
const struct unit *unit_find(const char *name, size_t len);
/* That of a column or a metric. Things such as pixels are a count, as is NULL. */
const struct unit *unit_called(const char *name);

#endif
