/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_FRAME_H
#define GPUPROF_MODEL_FRAME_H

#include "model/calls.h"
#include "model/spans.h"
#include "model/system.h"

/* The last stands for all the higher ones too. */
#define FRAME_QUEUES 4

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

/* What an instant of a frame is put down to. See effort.c. */
enum part {
	PART_CPU,
	PART_STARVED,
	PART_BLOCKED,
	PART_GPU,
	PART_OTHER,
	PART_WAKE,
	PART_UNSEEN, /* the GPU did not have it, and its threads are not known */
	PART_DISPLAY, /* this one comes after its work */
	PARTS
};

/**
 * struct effort - what a frame took. NAN means "not known".
 * @work: from when it was begun until it was ready; with no beginning, no @parts
 * @parts: the ns of each
 * @fence_ns: of PART_BLOCKED, the time in which a job waited and the GPU idled
 * @overlap_ns: in which its threads ran while its jobs did
 * @gpu_speed: the mean over its jobs, as gpu_speed() gives it
 * @later_speed: the most from then until a little after it
 * @is_limited: its jobs ran under a limit
 * @is_hot: because of heat
 * @sees_threads: its process's are followed
 * @cpu: the rest are from boundary to boundary. That of its longest run, or -1.
 * @cpu_ns: its threads ran
 * @cpu_wait_ns: they were runnable, and did not
 * @cpu_capacity: the mean while they ran
 * @cpu_mhz: likewise
 * @cpu_speed: likewise
 * @call_ns: in its graphics calls of each kind
 */
struct effort {
	struct span work;
	double parts[PARTS];
	double fence_ns;
	double overlap_ns;
	double gpu_speed;
	double later_speed;
	bool is_limited;
	bool is_hot;
	bool sees_threads;
	int cpu;
	double cpu_ns;
	double cpu_wait_ns;
	double cpu_capacity;
	double cpu_mhz;
	double cpu_speed;
	double call_ns[CALL_KINDS];
};

enum cause {
	CAUSE_APP,
	CAUSE_BLOCKED,
	CAUSE_CPU_STARVED,
	CAUSE_GPU,
	CAUSE_OTHER_PROCESS,
	CAUSE_CLOCK,
	CAUSE_THERMAL,
	CAUSE_WAKE_UP,
	CAUSE_SERIALISED,
	CAUSE_DISPLAY,
	CAUSE_SHADER_COMPILE,
	CAUSE_UPLOAD,
	CAUSE_UNKNOWN,
	CAUSES
};

extern const char *const cause_names[CAUSES];

/**
 * struct finding - why a frame was late. Any of the pointers may be NULL.
 * @cause: which
 * @detail: a word that narrows it
 * @culprit_pid: the process that it waited for, or 0
 * @culprit: the name of that, or of its thread
 * @evidence: the figures behind it, as a sentence
 * @advice: what to try
 */
struct finding {
	enum cause cause;
	const char *detail;
	uint32_t culprit_pid;
	char *culprit;
	char *evidence;
	char *advice;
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
 * @after_ns: when the frame before it was shown or, failing that, submitted
 * @delay_ns: from then until the same was so of it
 * @budget_ns: what that may be
 * @effort: where its time went
 * @usual: the same for the frames before it that were on time; NULL if it was too
 * @finding: if it was late
 * @gpu: the one that its figures are for, or -1
 * @jobs: queued in it
 * @gpu_ns: time in which any of its work ran
 * @queue_ns: the same on each queue
 * @first_start_ns: when any of it first did
 * @ceiling_hz: the most that its GPU was allowed at its end, or 0
 * @top_hz: and the most that it has, or 0
 * @clock_hz: the mean over that work, or else the clock at its end
 * @memory: the process's bytes on all GPUs at its end
 * @display: as it was then
 * @calls: to graphics libraries; NULL if its process told of none
 * @layout: of @variables; NULL if it has no counters
 * @variables: as a metric takes them
 * @refs: the rest is for the code that makes frames
 * @lost_marks: some may have told of its calls, or been boundaries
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
	uint64_t after_ns;
	double delay_ns;
	double budget_ns;
	struct effort effort;
	struct effort *usual;
	struct finding finding;
	int gpu;
	double jobs;
	double gpu_ns;
	double queue_ns[FRAME_QUEUES];
	uint64_t first_start_ns;
	uint64_t ceiling_hz;
	uint64_t top_hz;
	double clock_hz;
	double memory;
	struct display display;
	struct calls *calls;
	struct layout *layout;
	double *variables;

	unsigned int refs;
	bool lost_marks;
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
struct frame *frame_get(const struct frame *frame);
void frame_put(struct frame *frame);
void frame_add_counts(struct frame *frame, struct layout *layout,
		      const double *counts, double share);
double frame_time_ns(const struct frame *frame);
double frame_taken_ns(const struct frame *frame);
unsigned int frame_track(const struct frame *frame);
uint64_t frame_done_ns(const struct frame *frame);
struct span frame_life(const struct frame *frame);
double frame_queue_overlap_ns(const struct frame *frame);
bool effort_knows(const struct frame *frame, enum part part);
double effort_ns(const struct effort *effort);
double frame_metric(const struct frame *frame, const char *name);
bool frame_metric_is_estimate(const struct frame *frame, const char *name);

#endif
