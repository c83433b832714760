/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_BEAT_H
#define GPUPROF_MODEL_BEAT_H

#include "model/frames.h"
#include "model/measure.h"
#include "model/usage.h"

#define CHOSEN_MAX 8
#define READING_NO_TRACK UINT8_MAX

enum gauge {
	GAUGE_FRAMES,
	GAUGE_FPS,
	GAUGE_MEDIAN,
	GAUGE_LONGEST,
	GAUGE_BUDGET,
	GAUGE_LATE,
	GAUGE_BUSY,
	GAUGE_CLOCK, /* 0 if the GPU was off throughout */
	GAUGE_MEMORY,
	GAUGE_BANDWIDTH,
	GAUGE_CHOSEN,
	GAUGES = GAUGE_CHOSEN + CHOSEN_MAX
};

/* How each is taken of a series of frames. It must not move. */
struct gauges {
	struct plan plan;
	size_t count;
	struct measure measures[GAUGES];
	struct figure figures[GAUGES]; /* from GAUGE_BANDWIDTH on */
};

/**
 * struct reading - one second of a process on one display, or of the whole GPU
 * @pid: 0 for the whole GPU, whose frames are those of the display that had most
 * @track: as frame_track() gives it; READING_NO_TRACK if it ended no frame
 * @name: or NULL
 * @values: NAN is missing. A count is the mean for a frame or, with none, for the second.
 * @estimates: a bit for each
 */
struct reading {
	uint32_t pid;
	unsigned int track;
	char *name;
	double values[GAUGES];
	uint32_t estimates;
};

/**
 * struct beat - one second
 * @span: which
 * @gpu: its name, or NULL
 * @is_lossy: records were lost in it
 * @readings: the whole GPU's, and then the processes', the busiest first
 * @late: its late frames
 * @series: the rest is for the code that makes it
 * @usage: of the GPUs
 * @memory: each process's MiB at its end, and at pid 0 everyone's
 * @counted: a frame that holds the GPU's counts
 * @counted_ns: how much of the second those cover
 */
struct beat {
	struct span span;
	char *gpu;
	bool is_lossy;
	DECLARE_VEC(struct reading, readings);
	DECLARE_VEC(struct frame *, late);

	struct map series;
	struct usage usage;
	struct map memory;
	struct frame *counted;
	double counted_ns;
};

void gauges_plan(struct gauges *gauges, const struct figures *chosen);

struct beat *beat_new(struct span span);
void beat_add_frame(struct beat *beat, const struct gauges *gauges,
		    const struct system *system, const struct frame *frame);
void beat_add_counts(struct beat *beat, struct layout *layout,
		     const double *counts, struct span span);
void beat_conclude(struct beat *beat, const struct gauges *gauges,
		   const struct frames *frames);
const struct reading *beat_reading(const struct beat *beat, uint32_t pid,
				   unsigned int track);
void beat_free(struct beat *beat);

#endif
