/* SPDX-License-Identifier: GPL-2.0 */
#ifndef WORKLOADS_COMMON_H
#define WORKLOADS_COMMON_H

#include <err.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

/* A workload has no use for going on after a failure. */
static inline long must(long result, const char *what)
{
	if (result < 0)
		err(1, "%s", what);
	return result;
}

static inline uint64_t now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_BOOTTIME, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

static inline unsigned long to_number(const char *text)
{
	if (!text)
		errx(2, "a number is missing");
	return strtoul(text, NULL, 0);
}

#endif
