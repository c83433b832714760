// SPDX-License-Identifier: GPL-2.0
/*
 * Each process has an open frame, which collects the jobs that it queues. Its
 * boundary moves it to a queue, where it waits for what comes later: its jobs'
 * ends, their counters, its flip, and word of any loss.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/frames.h"
#include "model/process.h"
#include "model/slices.h"
#include "model/work.h"

/* Every frame waits this long. */
#define SETTLE_NS NS_PER_S
/* The slowest timer samples each second. */
#define SAMPLE_OVERDUE_NS (2 * NS_PER_S)
/* A limit for captures that no module made. */
#define WAITING_MAX 65536

struct gpu_work {
	struct work work;
	struct slices slices;
	uint64_t shared_ns; /* when frames last stopped waiting for a sample */
};

struct frames {
	frame_handler handler;
	void *data;
	struct system system;
	int only_gpu;
	int first_gpu;
	struct processes processes;
	DECLARE_VEC(struct frame *, queue);
	size_t given; /* from the front of the queue */
	uint64_t lost_until_ns;
	enum frame_note lost_note;
	bool in_loss;
	struct gpu_work gpus[GPUPROF_MAX_GPUS];
};

struct frames *frames_new(frame_handler handler, void *data, int gpu)
{
	struct frames *frames = xcalloc(1, sizeof(*frames));

	frames->handler = handler;
	frames->data = data;
	frames->only_gpu = gpu;
	frames->first_gpu = gpu;
	frames->processes.first_gpu = gpu;
	return frames;
}

/* The main GPU is first, and the rest go by number. @other may be -1. */
static bool comes_before(const struct frames *frames, int gpu, int other)
{
	const struct gpu *gpus = frames->system.gpus;

	return other < 0 || gpus[gpu].is_main ||
	       (gpu < other && !gpus[other].is_main);
}

/* The owner of @record, which uses a GPU; NULL if its frame is not for that one. */
static struct process *user_of(struct frames *frames,
			       const struct gpuprof_record *record)
{
	struct process *process =
		processes_get(&frames->processes, record->pid);

	process->has_exited = false;
	if (frames->only_gpu < 0 &&
	    comes_before(frames, record->unit, process->gpu))
		process->gpu = record->unit;
	if (process->open->gpu < 0)
		process->open->gpu = process->gpu;
	if (process->open->gpu == record->unit)
		return process;

	process->open->notes |= NOTE_ELSEWHERE;
	return NULL;
}

static uint64_t clock_hz(const struct frames *frames, int gpu)
{
	return gpu_clock_hz(&frames->system.gpus[gpu]);
}

static void take_boundary(struct frames *frames,
			  const struct gpuprof_frame *record)
{
	const char *name =
		system_process_name(&frames->system, record->head.pid);
	struct process *process =
		processes_get(&frames->processes, record->head.pid);
	struct frame *frame = process_end_frame(process, record);

	vec_push(&frames->queue, frame);
	frame->process = name ? xstrdup(name) : NULL;
	if (record->flags & GPUPROF_FRAME_PARTIAL)
		frame->notes |= NOTE_PARTIAL;
	if (record->begin_ns < frames->lost_until_ns)
		frame->notes |= frames->lost_note;

	if (frame->gpu < 0)
		frame->gpu = process->gpu >= 0 ? process->gpu :
						 frames->first_gpu;
	if (frame->gpu < 0)
		return;
	frame->clock_hz = (double)clock_hz(frames, frame->gpu);
	frame->pin_hz = (double)frames->system.gpus[frame->gpu].pin_hz;
	if (frame->jobs == 0 && !work_sees_jobs(&frames->gpus[frame->gpu].work))
		slices_add_frame(&frames->gpus[frame->gpu].slices, frame,
				 frames->system.opened_ns);
}

static void take_shown(struct frames *frames,
		       const struct gpuprof_shown *record)
{
	for (size_t i = frames->queue.count; i > frames->given; i--) {
		struct frame *frame = frames->queue.items[i - 1];

		if (frame->boundary.head.unit != record->head.unit ||
		    frame->boundary.flip > record->flip)
			continue;
		if (frame->boundary.flip < record->flip)
			break;
		frame->shown_ns = record->shown_ns;
		frame->shown_is_estimate = record->flags &
					   GPUPROF_SHOWN_ESTIMATE;
	}
}

static double overlap_ns(const struct gpuprof_span *span, uint64_t begin_ns,
			 uint64_t end_ns)
{
	return fmax((double)MIN(span->end_ns, end_ns) -
			    (double)MAX(span->begin_ns, begin_ns),
		    0);
}

static void take_span(struct frames *frames, const struct gpuprof_span *span)
{
	struct process *process = user_of(frames, &span->head);

	if (!process)
		return;

	process->has_spans = true;
	process->open->gpu_ns += overlap_ns(
		span, MAX(process->open_ns, frames->system.opened_ns),
		UINT64_MAX);

	for (size_t i = frames->queue.count; i > frames->given; i--) {
		struct frame *frame = frames->queue.items[i - 1];

		if (frame->boundary.head.ts < span->begin_ns)
			break;
		if (frame->boundary.head.pid == span->head.pid &&
		    frame->gpu == span->head.unit)
			frame->gpu_ns += overlap_ns(span,
						    frame->boundary.begin_ns,
						    frame->boundary.end_ns);
	}
}

static void share(struct gpu_work *gpu, uint64_t now, struct layout *layout,
		  const double *counts, unsigned int notes)
{
	work_share(&gpu->work, layout, counts, notes);
	slices_share(&gpu->slices, layout, counts, notes);
	gpu->shared_ns = now;
}

static void take_sample(struct frames *frames,
			const struct gpuprof_sample *sample)
{
	struct layout *layout = system_layout(&frames->system, sample);
	struct gpu_work *gpu = &frames->gpus[sample->head.unit];
	uint64_t opened_ns = frames->system.opened_ns;
	uint64_t values[GPUPROF_MAX_COUNTERS];
	double counts[GPUPROF_MAX_COUNTERS];
	bool sound = layout && record_sample_values(sample, values,
						    layout->ids.list.count);

	for (size_t i = 0; sound && i < layout->ids.list.count; i++)
		counts[i] = (double)values[i];

	work_charge(&gpu->work, sample->head.ts,
		    clock_hz(frames, sample->head.unit));
	if (sample->begin_ns > gpu->work.sampled_ns) {
		work_skip_to(&gpu->work, sample->begin_ns);
		gpu->slices.totals.misses += !!gpu->work.layout;
	}
	gpu->work.sampled_ns = sample->head.ts;
	gpu->work.layout = layout;

	/* The first sample can hold work from before the window. */
	if (sample->begin_ns < opened_ns) {
		gpu->work.foreign_ns += (double)(opened_ns - sample->begin_ns);
		work_share(&gpu->work, layout, sound ? counts : NULL, 0);
		return;
	}
	share(gpu, sample->head.ts, layout, sound ? counts : NULL,
	      sample->flags & GPUPROF_SAMPLE_SATURATED ? NOTE_SATURATED : 0);
}

static bool is_outstanding(const struct frame *frame)
{
	return frame->unfinished || frame->unsampled_ns > 0;
}

static void take_loss(struct frames *frames, const struct gpuprof_lost *lost)
{
	if (lost->cause == GPUPROF_LOSS_MARKS &&
	    frames->system.boundary != GPUPROF_BOUNDARY_APP)
		return;

	frames->lost_until_ns =
		MAX(frames->lost_until_ns,
		    lost->until_ns ? lost->until_ns : UINT64_MAX);
	frames->in_loss = true;
	frames->lost_note = lost->cause == GPUPROF_LOSS_EDGE ? NOTE_PARTIAL :
							       NOTE_LOST;
	for (size_t i = frames->given; i < frames->queue.count; i++) {
		struct frame *frame = frames->queue.items[i];

		if (frame->unfinished ||
		    MAX(frame->boundary.head.ts, frame->last_work_ns) >=
			    lost->since_ns)
			frame->notes |= frames->lost_note;
	}
}

static void note_circumstances(const struct system *system, struct frame *frame)
{
	const char *name =
		system_process_name(system, frame->boundary.head.pid);

	/* In an excerpt, the names can come a second after the first frames. */
	if (!frame->process && name)
		frame->process = xstrdup(name);
	if (system->suspended_ns && frame->boundary.begin_ns &&
	    frame->boundary.begin_ns < system->resumed_ns &&
	    (frame->unfinished || frame_done_ns(frame) > system->suspended_ns))
		frame->notes |= NOTE_SUSPENDED;
	if (frame->clock_hz < 0.99 * frame->pin_hz)
		frame->notes |= NOTE_THROTTLED;
}

static int give(struct frames *frames, struct frame *frame)
{
	struct process *process =
		processes_get(&frames->processes, frame->boundary.head.pid);
	uint8_t display = frame->boundary.head.unit;
	bool has_display = display < GPUPROF_MAX_DISPLAYS;
	bool is_own_flip = has_display &&
			   !(frame->boundary.flags & GPUPROF_FRAME_INDIRECT);
	struct pace *pace =
		&process->paces[is_own_flip ? display : GPUPROF_MAX_DISPLAYS];
	int err;

	if (frame->gpu >= 0)
		work_conclude(&frames->gpus[frame->gpu].work, frame,
			      process->has_spans);
	if (frame->gpu < 0 || (frame->notes & (NOTE_PARTIAL | NOTE_LOST)))
		frame->jobs = NAN;
	if (frame->gpu < 0 ||
	    (frame->notes & (NOTE_PARTIAL | NOTE_LOST | NOTE_UNFINISHED)))
		frame->gpu_ns = NAN;
	if (frame->clock_hz == 0)
		frame->clock_hz = NAN;
	if (!has_display)
		display = 0;
	frame->screen_pixels = frames->system.pixels[display] ?
				       (double)frames->system.pixels[display] :
				       NAN;
	note_circumstances(&frames->system, frame);
	pace_judge(pace, frame, frames->system.refresh_ns[display],
		   frames->system.budget_ns);

	err = frames->handler(frames->data, &frames->system, frame);
	frame_put(frame);
	return err;
}

static bool is_ready(const struct frames *frames, const struct frame *frame,
		     uint64_t now)
{
	uint64_t since_ns = MAX(frame->boundary.head.ts, frame->last_work_ns);

	return now == UINT64_MAX ||
	       frames->queue.count - frames->given > WAITING_MAX ||
	       now > since_ns + (is_outstanding(frame) ? FRAMES_GIVE_UP_NS :
							 SETTLE_NS);
}

static int give_ready(struct frames *frames, uint64_t now)
{
	while (frames->given < frames->queue.count &&
	       is_ready(frames, frames->queue.items[frames->given], now)) {
		if (give(frames, frames->queue.items[frames->given++]))
			return -1;
	}
	if (frames->given > frames->queue.count / 2) {
		frames->queue.count -= frames->given;
		memmove(frames->queue.items,
			frames->queue.items + frames->given,
			frames->queue.count * sizeof(void *));
		frames->given = 0;
	}
	return 0;
}

/* Does what is due by @now, before which all records have come; at the end, UINT64_MAX. */
int frames_advance(struct frames *frames, uint64_t now)
{
	bool loss_is_over = frames->in_loss && now > frames->lost_until_ns;

	if (now == UINT64_MAX)
		return give_ready(frames, now);

	processes_sweep(&frames->processes, now, 2 * FRAMES_GIVE_UP_NS);
	frames->in_loss &= !loss_is_over;
	for (struct gpu_work *gpu = frames->gpus;
	     gpu < frames->gpus + GPUPROF_MAX_GPUS; gpu++) {
		if (loss_is_over)
			work_forget_running(&gpu->work);
		if (now > gpu->shared_ns + SAMPLE_OVERDUE_NS)
			share(gpu, now, NULL, NULL, 0);
	}
	return give_ready(frames, now);
}

static void take_description(struct frames *frames,
			     const struct gpuprof_record *record)
{
	uint64_t was_opened_ns = frames->system.opened_ns;

	if (record->type == GPUPROF_REC_CLOCK ||
	    record->type == GPUPROF_REC_LEVEL)
		work_charge(&frames->gpus[record->unit].work, record->ts,
			    clock_hz(frames, record->unit));
	system_update(&frames->system, record);

	if (record->type == GPUPROF_REC_GPU && frames->only_gpu < 0 &&
	    comes_before(frames, record->unit, frames->first_gpu))
		frames->first_gpu = record->unit;
	for (size_t i = 0;
	     was_opened_ns != frames->system.opened_ns && i < GPUPROF_MAX_GPUS;
	     i++) {
		frames->gpus[i].work.sampled_ns =
			MAX(frames->gpus[i].work.sampled_ns,
			    frames->system.opened_ns);
		frames->gpus[i].shared_ns = record->ts;
	}
}

static void take_memory(struct frames *frames,
			const struct gpuprof_value *record)
{
	struct process *process;

	if (!record->head.pid || record->kind != GPUPROF_POOL_ALL ||
	    (frames->only_gpu >= 0 && record->head.unit != frames->only_gpu))
		return;

	process = processes_get(&frames->processes, record->head.pid);
	process->has_memory = true;
	process->memory[record->head.unit] =
		record->flags & GPUPROF_VALUE_RELATIVE ? NAN :
							 (double)record->value;
}

static void take_queued(struct frames *frames, const struct gpuprof_job *job)
{
	const struct process *process = user_of(frames, &job->head);

	work_queue(&frames->gpus[job->head.unit].work, job,
		   process ? process->open : NULL);
}

/* A handler for reader_run(). */
int frames_take(void *data, const struct gpuprof_record *record)
{
	const struct gpuprof_job *job = record_as(gpuprof_job, record);
	struct frames *frames = data;

	switch (record->type) {
	case GPUPROF_REC_JOB_QUEUED:
		take_queued(frames, job);
		break;
	case GPUPROF_REC_JOB_START:
		work_start(&frames->gpus[record->unit].work, job);
		break;
	case GPUPROF_REC_JOB_END:
		work_end(&frames->gpus[record->unit].work, job,
			 clock_hz(frames, record->unit));
		break;
	case GPUPROF_REC_KICK:
		user_of(frames, record);
		slices_note_user(&frames->gpus[record->unit].slices,
				 record->pid, record->ts);
		break;
	case GPUPROF_REC_BUSY:
		take_span(frames, record_as(gpuprof_span, record));
		break;
	case GPUPROF_REC_COUNTERS:
		take_sample(frames, record_as(gpuprof_sample, record));
		break;
	case GPUPROF_REC_FRAME:
		if (record_as(gpuprof_frame, record)->boundary !=
		    frames->system.boundary)
			break;
		take_boundary(frames, record_as(gpuprof_frame, record));
		return frames_advance(frames, record->ts);
	case GPUPROF_REC_SHOWN:
		take_shown(frames, record_as(gpuprof_shown, record));
		break;
	case GPUPROF_REC_MEMORY:
		take_memory(frames, record_as(gpuprof_value, record));
		break;
	case GPUPROF_REC_EXIT:
		processes_exit(&frames->processes, record);
		system_update(&frames->system, record);
		break;
	case GPUPROF_REC_LOST:
		take_loss(frames, record_as(gpuprof_lost, record));
		break;
	default:
		take_description(frames, record);
	}
	return 0;
}

const struct system *frames_system(const struct frames *frames)
{
	return &frames->system;
}

void frames_free(struct frames *frames)
{
	for (size_t i = 0; i < GPUPROF_MAX_GPUS; i++) {
		work_free(&frames->gpus[i].work);
		slices_free(&frames->gpus[i].slices);
	}
	for (size_t i = frames->given; i < frames->queue.count; i++)
		frame_put(frames->queue.items[i]);
	free(frames->queue.items);
	processes_free(&frames->processes);
	system_free(&frames->system);
	free(frames);
}
