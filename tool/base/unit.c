// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "base/unit.h"

static const struct unit units[] = {
	{ "count", DIMENSION_COUNT, 1 },
	{ "k", DIMENSION_COUNT, 1e3 },
	{ "ratio", DIMENSION_RATIO, 1 },
	{ "%", DIMENSION_RATIO, 0.01 },
	{ "ns", DIMENSION_TIME, 1 },
	{ "us", DIMENSION_TIME, 1e3 },
	{ "ms", DIMENSION_TIME, 1e6 },
	{ "s", DIMENSION_TIME, 1e9 },
	{ "sec", DIMENSION_TIME, 1e9 },
	{ "m", DIMENSION_TIME, 60e9 },
	{ "min", DIMENSION_TIME, 60e9 },
	{ "h", DIMENSION_TIME, 3600e9 },
	{ "Hz", DIMENSION_RATE, 1 },
	{ "fps", DIMENSION_RATE, 1 },
	{ "kHz", DIMENSION_RATE, 1e3 },
	{ "MHz", DIMENSION_RATE, 1e6 },
	{ "GHz", DIMENSION_RATE, 1e9 },
	{ "bytes", DIMENSION_SIZE, 1 },
	{ "B", DIMENSION_SIZE, 1 },
	{ "kB", DIMENSION_SIZE, 1e3 },
	{ "MB", DIMENSION_SIZE, 1e6 },
	{ "GB", DIMENSION_SIZE, 1e9 },
	{ "KiB", DIMENSION_SIZE, 1 << 10 },
	{ "MiB", DIMENSION_SIZE, 1 << 20 },
	{ "GiB", DIMENSION_SIZE, 1 << 30 },
	{ "kB/s", DIMENSION_BANDWIDTH, 1e3 },
	{ "MB/s", DIMENSION_BANDWIDTH, 1e6 },
	{ "GB/s", DIMENSION_BANDWIDTH, 1e9 },
};

const struct unit *unit_find(const char *name, size_t len)
{
	for (size_t i = 0; i < ARRAY_SIZE(units); i++) {
		if (strlen(units[i].name) == len &&
		    !strncasecmp(name, units[i].name, len))
			return &units[i];
	}
	return NULL;
}

const struct unit *unit_called(const char *name)
{
	const struct unit *unit = name ? unit_find(name, strlen(name)) : NULL;

	return unit ? unit : &units[0];
}
