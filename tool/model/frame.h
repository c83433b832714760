/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_FRAME_H
#define GPUPROF_MODEL_FRAME_H

#include "model/system.h"

/* Why a frame's figures are missing, or less than exact. */
enum frame_note {
	NOTE_PARTIAL = 1 << 0, /* it began before the window opened */
	NOTE_LOST = 1 << 1, /* records were lost while it was being made */
	NOTE_UNFINISHED = 1 << 2, /* the end of one of its jobs is not there */
	NOTE_FAULT = 1 << 3, /* one of its jobs failed, or was dropped */
	NOTE_ESTIMATED =
		1 << 4, /* with no jobs to go by, work is placed by time */
	NOTE_SHARED = 1 << 5, /* its counters share a sample with other work */
	NOTE_SATURATED = 1 << 6,
	NOTE_UNSAMPLED = 1 << 7, /* the counters missed some of its work */
	NOTE_INFERRED = 1 << 8, /* the start of a job is an estimate */
	NOTE_MERGED = 1 << 9, /* so is an end, which the driver reported late */
	NOTE_ELSEWHERE = 1 << 10, /* it also used a GPU other than its own */
	NOTE_APPROXIMATE = 1 << 11, /* a metric in the view is an estimate */
	NOTE_SUSPENDED = 1 << 12, /* the system was, while it was made */
	NOTE_THROTTLED = 1 << 13, /* the GPU ran below its pin */
};

enum verdict {
	VERDICT_UNKNOWN,
	VERDICT_ON_TIME,
	VERDICT_LATE
};

/**
 * struct frame - one process's frame. Times of 0, and NAN, mean "not known".
 * @boundary: the record that ended it; its type is 0 until then
 * @process: the name
 * @shown_ns: when it reached the screen
 * @shown_is_estimate: that is not the display's own time
 * @notes: enum frame_note
 * @verdict: whether it was late
 * @follows_idle: it was long in coming, and the screen seems to have been idle
 * @delay_ns: from when the frame before it was shown until it was
 * @gpu: the one that its figures are for, or -1
 * @jobs: queued in it
 * @gpu_ns: time in which any of its work ran
 * @clock_hz: the mean over that work, or else the clock at its end
 * @memory: the process's bytes on all GPUs at its end
 * @screen_pixels: of its display
 * @layout: of @variables; NULL if it has no counters
 * @variables: as a metric takes them
 * @refs: the rest is for the code that makes frames
 * @pin_hz: the least that its GPU was held to
 * @next_ns: when its process ended another, or 0
 * @unfinished: jobs that have not ended
 * @running: jobs on the GPU now
 * @running_ns: since when there have been any
 * @first_work_ns: when its first job was queued
 * @last_work_ns: when its last one ended
 * @timed_jobs: those that the GPU has timed
 * @timed_ns: their times, added up
 * @job_ns: its jobs' times added up, as far as the clock was known
 * @job_cycles: the same in cycles
 * @unsampled_ns: its time that no sample has covered yet
 */
struct frame {
	struct gpuprof_frame boundary;
	const char *process;
	uint64_t shown_ns;
	bool shown_is_estimate;
	unsigned int notes;
	enum verdict verdict;
	bool follows_idle;
	double delay_ns;
	int gpu;
	double jobs;
	double gpu_ns;
	double clock_hz;
	double memory;
	double screen_pixels;
	struct layout *layout;
	double *variables;

	unsigned int refs;
	double pin_hz;
	uint64_t next_ns;
	unsigned int unfinished;
	unsigned int running;
	uint64_t running_ns;
	uint64_t first_work_ns;
	uint64_t last_work_ns;
	unsigned int timed_jobs;
	double timed_ns;
	double job_ns;
	double job_cycles;
	double unsampled_ns;
};

struct frame *frame_new(void);
struct frame *frame_get(struct frame *frame);
void frame_put(struct frame *frame);
void frame_add_counts(struct frame *frame, struct layout *layout,
		      const double *counts, double share);
double frame_time_ns(const struct frame *frame);
uint64_t frame_done_ns(const struct frame *frame);
double frame_metric(const struct frame *frame, const char *name);
bool frame_metric_is_estimate(const struct frame *frame, const char *name);

#endif
