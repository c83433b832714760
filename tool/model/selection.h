/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_SELECTION_H
#define GPUPROF_MODEL_SELECTION_H

#include "capture/reader.h"
#include "model/frames.h"

#define SELECTION_ANY UINT32_MAX

/**
 * struct criteria - which of a capture's frames are wanted, and how they are judged
 * @process: the name, or NULL
 * @pid: or 0
 * @all: not only those of the process that the session named
 * @display: or SELECTION_ANY
 * @gpu: that the figures are for, or SELECTION_ANY
 * @from: the text of the mark before them, or NULL
 * @to: and of the one after
 * @warm_ns: to leave out at the start of each process's
 * @warm_frames: likewise
 * @budget_ns: or 0
 */
struct criteria {
	const char *process;
	uint32_t pid;
	bool all;
	uint32_t display;
	uint32_t gpu;
	const char *from;
	const char *to;
	uint64_t warm_ns;
	uint32_t warm_frames;
	uint64_t budget_ns;
};

/**
 * struct selection - one capture's frames, as they are read
 * @criteria: the caller sets the members up to @data, and zeros the rest
 * @on_frame: gets each that is wanted
 * @on_stint: if there is one, gets all stints
 * @on_record: likewise all records, before the frames do
 * @data: for those
 * @frames: until it is freed
 * @span: between the marks; it begins at UINT64_MAX until the first has come
 * @starts: how far each series is into its warm-up
 * @given: frames that were wanted
 * @hidden: and those that were not
 * @is_lossy: records were lost within @span
 */
struct selection {
	const struct criteria *criteria;
	frame_handler on_frame;
	void (*on_stint)(void *data, uint8_t gpu, const struct stint *stint);
	record_handler on_record;
	void *data;

	struct frames *frames;
	struct span span;
	struct map starts;
	uint64_t given;
	uint64_t hidden;
	bool is_lossy;
};

int selection_read(struct selection *selection, struct chunks *chunks,
		   struct tally *tally);
uint64_t selection_series(const struct selection *selection,
			  const struct frame *frame);
const char *selection_why_none(const struct selection *selection);
void selection_free(struct selection *selection);

#endif
