// SPDX-License-Identifier: GPL-2.0
/*
 * Each process has an open frame, which collects the jobs that it queues. Its
 * boundary moves it to a queue, where it waits for what comes later: its jobs'
 * ends, their counters, its flip, and word of any loss.
 */
#include <math.h>
#include <stdlib.h>

#include "model/frames_private.h"

struct frames *frames_new(const struct frames_options *options)
{
	struct frames *frames = xcalloc(1, sizeof(*frames));

	frames->options = *options;
	frames->first_gpu = options->gpu;
	frames->processes.first_gpu = options->gpu;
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
	if (frames->options.gpu < 0 &&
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

static bool counts(const struct frames *frames,
		   const struct gpuprof_frame *record)
{
	return record->boundary == frames->system.boundary ||
	       record->flags & GPUPROF_FRAME_CLIENT;
}

static void take_boundary(struct frames *frames,
			  const struct gpuprof_frame *record)
{
	const char *name =
		system_process_name(&frames->system, record->head.pid);
	struct process *process =
		processes_get(&frames->processes, record->head.pid);
	struct frame *frame = process_end_frame(process, record);
	const struct gpu *gpu;

	vec_push(&frames->queue, frame);
	frame->process = name ? xstrdup(name) : NULL;
	frame->lost_marks = record->begin_ns < frames->marks_lost_until_ns;
	frames->has_clients |= !!(record->flags & GPUPROF_FRAME_CLIENT);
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
	gpu = &frames->system.gpus[frame->gpu];
	frame->pin_hz = (double)gpu->pin_hz;
	frame->ceiling_hz = gpu_ceiling_hz(gpu);
	frame->top_hz = gpu->top_hz;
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

static void add_stint(struct frames *frames, uint8_t gpu,
		      const struct stint *stint)
{
	timeline_add(&frames->gpus[gpu].timeline, stint);
	if (frames->options.stint_handler)
		frames->options.stint_handler(frames->options.data, gpu, stint);
}

static void take_span(struct frames *frames, const struct gpuprof_span *span)
{
	struct process *process = user_of(frames, &span->head);
	struct gpu_work *gpu = &frames->gpus[span->head.unit];

	/* A driver that shows its jobs may report spans as well. */
	gpu->timeline.has_spans = !gpu->work.has_started;
	if (gpu->timeline.has_spans)
		add_stint(frames, span->head.unit,
			  &(struct stint){
				  .ns = span->head.ts,
				  .span = { span->begin_ns, span->end_ns },
				  .pid = span->head.pid,
				  .queue = GPUPROF_NO_QUEUE });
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

void frames_share(struct gpu_work *gpu, uint64_t now, struct layout *layout,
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
	double counts[GPUPROF_MAX_COUNTERS];
	bool sound = layout_counts(layout, sample, counts);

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
	frames_share(gpu, sample->head.ts, layout, sound ? counts : NULL,
		     sample->flags & GPUPROF_SAMPLE_SATURATED ? NOTE_SATURATED :
								0);
}

/* Lost marks matter only where they are the boundaries. */
bool frames_mind_loss(const struct frames *frames,
		      const struct gpuprof_lost *lost)
{
	return lost->cause != GPUPROF_LOSS_MARKS || frames->has_clients ||
	       frames->system.boundary == GPUPROF_BOUNDARY_APP;
}

static void lose_marks(struct frames *frames, const struct gpuprof_lost *lost)
{
	frames->marks_lost_until_ns = lost->until_ns;
	for (size_t i = frames->queue.count; i > frames->given; i--) {
		struct frame *frame = frames->queue.items[i - 1];

		if (frame->boundary.head.ts < lost->since_ns)
			break;
		frame->lost_marks = true;
	}
}

static void take_loss(struct frames *frames, const struct gpuprof_lost *lost)
{
	if (lost->cause == GPUPROF_LOSS_MARKS)
		lose_marks(frames, lost);
	/* A client's lost frames cost those that flip nothing. */
	if (lost->cause == GPUPROF_LOSS_MARKS &&
	    frames->system.boundary != GPUPROF_BOUNDARY_APP)
		return;

	frames->lost_until_ns =
		MAX(frames->lost_until_ns,
		    lost->until_ns ? lost->until_ns : UINT64_MAX);
	frames->in_loss = true;
	map_for_each(slot, &frames->processes.map)
		threads_lose(&((struct process *)slot->value)->threads,
			     lost->since_ns);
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

static void take_description(struct frames *frames,
			     const struct gpuprof_record *record)
{
	uint64_t was_opened_ns = frames->system.opened_ns;

	if (record->type == GPUPROF_REC_CLOCK ||
	    record->type == GPUPROF_REC_LEVEL)
		work_charge(&frames->gpus[record->unit].work, record->ts,
			    clock_hz(frames, record->unit));
	system_update(&frames->system, record);

	if (record_changes_gpu(record))
		timeline_update(&frames->gpus[record->unit].timeline,
				&frames->system.gpus[record->unit], record->ts);
	if (record->type == GPUPROF_REC_GPU && frames->options.gpu < 0 &&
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
	    (frames->options.gpu >= 0 &&
	     record->head.unit != frames->options.gpu))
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

static void take_end(struct frames *frames, const struct gpuprof_job *job)
{
	uint8_t gpu = job->head.unit;
	struct stint stint;

	if (work_end(&frames->gpus[gpu].work, job, clock_hz(frames, gpu),
		     &stint))
		add_stint(frames, gpu, &stint);
}

static void take_kick(struct frames *frames,
		      const struct gpuprof_record *record)
{
	struct process *process = user_of(frames, record);

	if (process && !process->open->first_work_ns)
		process->open->first_work_ns = record->ts;
	slices_note_user(&frames->gpus[record->unit].slices, record->pid,
			 record->ts);
}

static void take_thread(struct frames *frames,
			const struct gpuprof_thread *record)
{
	const struct gpuprof_record *head = &record->head;

	frames->cpu_pids[head->unit] = head->pid;
	threads_take(&processes_get(&frames->processes, head->pid)->threads,
		     record, &frames->system.cpus[head->unit],
		     MAX(frames->system.opened_ns, frames->lost_until_ns));
}

static void take_cpu(struct frames *frames, const struct gpuprof_record *record)
{
	struct process *process =
		map_get(&frames->processes.map, frames->cpu_pids[record->unit]);

	system_update(&frames->system, record);
	if (process)
		threads_change_cpu(&process->threads, record,
				   &frames->system.cpus[record->unit]);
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
		take_end(frames, job);
		/* With no boundary to come, frames must not outwait what is kept of their jobs. */
		if (record->ts > frames->advanced_ns + NS_PER_S)
			return frames_advance(frames, record->ts);
		break;
	case GPUPROF_REC_KICK:
		take_kick(frames, record);
		break;
	case GPUPROF_REC_THREAD_ON:
	case GPUPROF_REC_THREAD_OFF:
		take_thread(frames, record_as(gpuprof_thread, record));
		break;
	case GPUPROF_REC_CPU:
		take_cpu(frames, record);
		break;
	case GPUPROF_REC_BUSY:
		take_span(frames, record_as(gpuprof_span, record));
		break;
	case GPUPROF_REC_COUNTERS:
		take_sample(frames, record_as(gpuprof_sample, record));
		break;
	case GPUPROF_REC_FRAME:
		if (!counts(frames, record_as(gpuprof_frame, record)))
			break;
		take_boundary(frames, record_as(gpuprof_frame, record));
		return frames_advance(frames, record->ts);
	case GPUPROF_REC_CALLS:
		calls_take(&processes_get(&frames->processes, record->pid)
				    ->open->calls,
			   record);
		break;
	case GPUPROF_REC_SHOWN:
		take_shown(frames, record_as(gpuprof_shown, record));
		break;
	case GPUPROF_REC_MEMORY:
		take_memory(frames, record_as(gpuprof_value, record));
		break;
	case GPUPROF_REC_EXIT:
		processes_exit(&frames->processes, record,
			       system_process_name(&frames->system,
						   record->pid));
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

/* The one that was asked for, or the main one; -1 if there is none yet. */
int frames_gpu(const struct frames *frames)
{
	return frames->first_gpu;
}

/* Whether a time with no stints is one in which @gpu was idle. */
bool frames_see_work(const struct frames *frames, uint8_t gpu)
{
	return frames->gpus[gpu].timeline.stints.count ||
	       (frames->system.gpus[gpu].model && !frames->system.lacks_jobs);
}

/* Of a process whose frame is being given. */
const struct threads *frames_threads(const struct frames *frames, uint32_t pid)
{
	return &((struct process *)map_get(&frames->processes.map, pid))
			->threads;
}

void frames_free(struct frames *frames)
{
	for (size_t i = 0; i < GPUPROF_MAX_GPUS; i++) {
		work_free(&frames->gpus[i].work);
		slices_free(&frames->gpus[i].slices);
		timeline_free(&frames->gpus[i].timeline);
	}
	for (size_t i = frames->given; i < frames->queue.count; i++)
		frame_put(frames->queue.items[i]);
	free(frames->queue.items);
	scene_free(&frames->scene);
	processes_free(&frames->processes);
	system_free(&frames->system);
	free(frames);
}
