/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_RUN_H
#define GPUPROF_MODEL_RUN_H

#include "model/selection.h"
#include "model/series.h"
#include "model/usage.h"

struct run;

/* Sees what a run is made from, as it is read. */
struct watcher {
	void (*on_frame)(void *data, const struct run *run,
			 const struct series *series,
			 const struct frame *frame);
	void (*on_stint)(void *data, const struct run *run, uint8_t gpu,
			 const struct stint *stint);
	void (*on_record)(void *data, const struct run *run,
			  const struct gpuprof_record *record);
	void *data;
};

/* The sums of a capture's struct gpuprof_cost. With no @ns, it has none. */
struct cost {
	double ns;
	double hits;
	double samples;
	double sampling_ns;
};

/**
 * struct run - a whole capture, reduced to its frames' figures
 * @name: for messages
 * @plan: what is kept of each frame
 * @watcher: or NULL; the caller may set it
 * @selection: which frames
 * @tally: what the capture held
 * @series: the longest first, once it is read
 * @by_key: the same
 * @usage: of the GPUs, by all processes
 * @cost: of the whole session
 * @sources: each one's latest properties
 * @first_frame_ns: of any process, or 0
 * @first_process: that one's name, or NULL
 * @first_job_ns: or 0
 */
struct run {
	char *name;
	const struct plan *plan;
	const struct watcher *watcher;
	struct selection selection;
	struct tally tally;
	DECLARE_VEC(struct series *, series);
	struct map by_key;
	struct usage usage;
	struct cost cost;
	struct props sources[UINT8_MAX + 1];
	uint64_t first_frame_ns;
	char *first_process;
	uint64_t first_job_ns;
};

struct run *run_new(const char *name, const struct plan *plan,
		    const struct criteria *criteria);
int run_read(struct run *run, struct chunks *chunks, struct tally *tally);
void run_free(struct run *run);

static inline const struct system *run_system(const struct run *run)
{
	return frames_system(run->selection.frames);
}

#endif
