/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_SAMPLE_H
#define GPUPROF_MODEL_SAMPLE_H

#include "model/figure.h"

/* Whole frames: all of a short run's, or a fair share of a long one's. It starts as zeros. */
struct sample {
	DECLARE_VEC(struct frame *, frames);
	uint64_t offered;
	unsigned short seed[3];
};

void sample_offer(struct sample *sample, const struct frame *frame);
double sample_median(const struct sample *sample, const struct figure *figure,
		     const struct frame *like);
void sample_free(struct sample *sample);

static inline bool sample_is_whole(const struct sample *sample)
{
	return sample->offered == sample->frames.count;
}

#endif
