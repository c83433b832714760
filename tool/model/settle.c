// SPDX-License-Identifier: GPL-2.0
/* Gives each frame, judged, once no more can be learned of it. */
#include <math.h>

#include "model/advice.h"
#include "model/cause.h"
#include "model/frames_private.h"

/* Every frame waits this long. */
#define SETTLE_NS NS_PER_S
/* The slowest timer samples each second. */
#define SAMPLE_OVERDUE_NS (2 * NS_PER_S)
/* A limit for captures that no module made. */
#define WAITING_MAX 65536

static bool is_outstanding(const struct frame *frame)
{
	return frame->unfinished || frame->unsampled_ns > 0;
}

/* Or NULL. It is known for a while after the process has exited. */
const char *frames_process_name(const struct frames *frames, uint32_t pid)
{
	const struct process *process = map_get(&frames->processes.map, pid);
	const char *name = system_process_name(&frames->system, pid);

	return name || !process ? name : process->last_name;
}

static char *copy_name(const struct frames *frames, uint32_t pid)
{
	const char *name = frames_process_name(frames, pid);

	return name ? xstrdup(name) : NULL;
}

static void note_circumstances(const struct system *system, struct frame *frame)
{
	if (system->suspended_ns && frame->boundary.begin_ns &&
	    frame->boundary.begin_ns < system->resumed_ns &&
	    (frame->unfinished || frame_done_ns(frame) > system->suspended_ns))
		frame->notes |= NOTE_SUSPENDED;
	if (frame->clock_hz < 0.99 * frame->pin_hz)
		frame->notes |= NOTE_THROTTLED;
}

static void conclude(struct frames *frames, const struct process *process,
		     struct frame *frame)
{
	uint8_t display = frame->boundary.head.unit;

	if (frame->lost_marks && frame->boundary.flags & GPUPROF_FRAME_CLIENT)
		frame->notes |= NOTE_LOST;
	if (frame->gpu >= 0)
		work_conclude(&frames->gpus[frame->gpu].work, frame,
			      process->has_spans);
	if (frame->gpu < 0 || (frame->notes & (NOTE_PARTIAL | NOTE_LOST)))
		frame->jobs = NAN;
	if (frame->gpu < 0 ||
	    (frame->notes & (NOTE_PARTIAL | NOTE_LOST | NOTE_UNFINISHED)))
		frame->gpu_ns = NAN;
	if (frame->calls &&
	    (frame->lost_marks || frame->notes & (NOTE_PARTIAL | NOTE_LOST)))
		frame->calls->known = 0;
	if (frame->clock_hz == 0)
		frame->clock_hz = NAN;
	frame->display =
		frames->system
			.displays[display < GPUPROF_MAX_DISPLAYS ? display : 0];
	/* In an excerpt, the names can come a second after the first frames. */
	if (!frame->process)
		frame->process = copy_name(frames, frame->boundary.head.pid);
	note_circumstances(&frames->system, frame);
}

static void judge(struct frames *frames, struct process *process,
		  struct frame *frame)
{
	static const struct timeline none;
	uint64_t budget_ns = frames->options.budget_ns ?
				     frames->options.budget_ns :
				     frames->system.budget_ns;
	struct pace *pace = process_pace(process, frame);
	struct finding *finding = &frame->finding;
	struct scene *scene = &frames->scene;

	scene->frame = frame;
	scene->threads = &process->threads;
	scene->timeline = frame->gpu < 0 ? &none :
					   &frames->gpus[frame->gpu].timeline;
	pace_read(pace, frame, budget_ns);
	effort_measure(scene);
	pace_judge(pace, frame, budget_ns);
	if (frame->verdict != VERDICT_LATE)
		return;

	cause_find(scene);
	if (finding->culprit_pid && !finding->culprit)
		finding->culprit = copy_name(frames, finding->culprit_pid);
	advice_give(frame);
}

static int give(struct frames *frames, struct frame *frame)
{
	struct process *process =
		processes_get(&frames->processes, frame->boundary.head.pid);
	int err;

	conclude(frames, process, frame);
	judge(frames, process, frame);
	err = frames->options.handler(frames->options.data, &frames->system,
				      frame);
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
		vec_drop_front(&frames->queue, frames->given);
		frames->given = 0;
	}
	return 0;
}

/* After frames_advance() to @now: the time before which all frames and stints have been given. */
uint64_t frames_settled_ns(const struct frames *frames, uint64_t now)
{
	uint64_t ns = now - MIN(now, SETTLE_NS);

	if (frames->given < frames->queue.count)
		ns = MIN(ns,
			 frames->queue.items[frames->given]->boundary.end_ns);
	for (size_t i = 0; i < GPUPROF_MAX_GPUS; i++)
		ns = MIN(ns, work_running_since_ns(&frames->gpus[i].work));
	return MAX(ns, now - MIN(now, FRAMES_GIVE_UP_NS + SETTLE_NS));
}

/* Does what is due by @now, before which all records have come; at the end, UINT64_MAX. */
int frames_advance(struct frames *frames, uint64_t now)
{
	bool loss_is_over = frames->in_loss && now > frames->lost_until_ns;

	if (now == UINT64_MAX)
		return give_ready(frames, now);

	frames->advanced_ns = now;
	processes_sweep(&frames->processes, now, 2 * FRAMES_GIVE_UP_NS);
	frames->in_loss &= !loss_is_over;
	for (struct gpu_work *gpu = frames->gpus;
	     gpu < frames->gpus + GPUPROF_MAX_GPUS; gpu++) {
		if (loss_is_over)
			work_forget_running(&gpu->work);
		if (now > gpu->shared_ns + SAMPLE_OVERDUE_NS)
			frames_share(gpu, now, NULL, NULL, 0);
	}
	return give_ready(frames, now);
}
