// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>

#include "base/quantile.h"
#include "model/sample.h"

#define SAMPLE_MAX 8192

/* Reservoir sampling. */
void sample_offer(struct sample *sample, const struct frame *frame)
{
	uint64_t place = (uint64_t)nrand48(sample->seed) % ++sample->offered;

	if (sample->frames.count < SAMPLE_MAX) {
		vec_push(&sample->frames, frame_get(frame));
	} else if (place < SAMPLE_MAX) {
		frame_put(sample->frames.items[place]);
		sample->frames.items[place] = frame_get(frame);
	}
}

/* Of the frames that have the process and the display of @like. */
double sample_median(const struct sample *sample, const struct figure *figure,
		     const struct frame *like)
{
	double median,
		*values = xcalloc(sample->frames.count + 1, sizeof(*values));
	size_t count = 0;

	vec_for_each(frame, &sample->frames) {
		if ((*frame)->boundary.head.pid == like->boundary.head.pid &&
		    frame_track(*frame) == frame_track(like))
			values[count++] = figure_value(figure, *frame);
	}
	median = quantile(values, count, 0.5);
	free(values);
	return median;
}

void sample_free(struct sample *sample)
{
	vec_for_each(frame, &sample->frames)
		frame_put(*frame);
	free(sample->frames.items);
}
