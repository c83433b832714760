/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_BASE_NEAREST_H
#define GPUPROF_BASE_NEAREST_H

#include <stddef.h>

#define NEAREST_MAX 3

/* The names that are most like one that was @typed. The rest starts as zeros. */
struct nearest {
	const char *typed;
	size_t count;
	struct {
		const char *name;
		size_t distance;
	} best[NEAREST_MAX + 1];
};

void nearest_offer(struct nearest *nearest, const char *name);
void nearest_suggest(const struct nearest *nearest);

#endif
