/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_EXPLANATION_H
#define GPUPROF_VIEWS_EXPLANATION_H

#include "model/frame.h"

/* Late frames in words, for people. It starts as zeros, but for @out. */
struct explanation {
	FILE *out;
	size_t counts[CAUSES];
};

void explanation_put(struct explanation *view, const struct frame *frame);
void explanation_put_finding(FILE *out, const struct frame *frame);
void explanation_put_causes(FILE *out, const char *before,
			    const size_t counts[CAUSES]);

#endif
