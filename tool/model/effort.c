// SPDX-License-Identifier: GPL-2.0
/*
 * Where a frame's time went, from when work on it began until it was ready.
 *
 * Work begins when its thread last wakes from a rest before its first job, or its
 * boundary. A sleep is no rest if it is uninterruptible, or if the screen is moving
 * and the thread has already done some work since the last frame was shown.
 *
 * Each instant is then put down to one thing, in the order of divide(). So the
 * parts add up, and what ran beside something that mattered more is not blamed. A
 * wait for the last frame to be shown is put down to nothing.
 */
#include <math.h>
#include <stdlib.h>

#include "model/effort.h"

/* Two things that are this close are taken to be cause and effect. */
#define NEAR_NS NS_PER_MS
/* With less CPU time than both of these, a thread has only looked for work. */
#define GLANCE_NS 3e5
#define GLANCE_SHARE 0.1
/* Firmware reports a busy span this long after it, at most. */
#define SPAN_LAG_NS (NS_PER_S / 2)
/* A governor has answered a load within this long. */
#define RAMP_NS (NS_PER_S / 2)

/* No stint that is reported later matters to the scene. */
uint64_t scene_last_report_ns(const struct scene *scene)
{
	return scene->window.end_ns +
	       (scene->timeline->has_spans ? SPAN_LAG_NS : 0);
}

static void add(struct scene *scene, enum set set, struct span span)
{
	spans_add(&scene->sets[set], span_clip(span, scene->window));
}

static double within(const struct scene *scene, enum set set, struct span span)
{
	return spans_within(&scene->sets[set], span);
}

/* With no jobs: the first span to begin after its kick, and any under way at its end. */
static uint64_t find_last_span(const struct scene *scene)
{
	const struct frame *frame = scene->frame;
	uint64_t end_ns = frame->boundary.end_ns;
	bool has_begun = !frame->first_work_ns;

	track_for_each(stint, &scene->timeline->stints,
		       frame->boundary.begin_ns) {
		if (stint->ns > MAX(end_ns, frame->shown_ns) + SPAN_LAG_NS)
			break;
		if (stint->pid != frame->boundary.head.pid)
			continue;
		if (stint->span.begin_ns <= frame->boundary.end_ns ||
		    (!has_begun && stint->span.end_ns <= frame->shown_ns))
			end_ns = MAX(end_ns,
				     MIN(stint->span.end_ns, frame->shown_ns));
		has_begun |= stint->span.begin_ns >= frame->first_work_ns;
	}
	return end_ns;
}

static uint64_t find_ready(const struct scene *scene)
{
	const struct frame *frame = scene->frame;

	if (frame->boundary.flags & GPUPROF_FRAME_INDIRECT &&
	    frame->last_work_ns)
		return frame->last_work_ns;
	return scene->timeline->has_spans ?
		       find_last_span(scene) :
		       MAX(frame->boundary.end_ns, frame->last_work_ns);
}

static void read_stints(struct scene *scene)
{
	struct spans *sets = scene->sets;
	const struct frame *frame = scene->frame;

	track_for_each(stint, &scene->timeline->stints,
		       scene->window.begin_ns) {
		if (stint->ns > scene_last_report_ns(scene))
			break;
		if (stint->pid != frame->boundary.head.pid) {
			add(scene, SET_OTHERS, stint->span);
			continue;
		}
		add(scene, stint->yielded_ns ? SET_YIELDING : SET_OWN,
		    stint->span);
		if (stint->queued_ns)
			add(scene, SET_WAITING,
			    (struct span){ stint->queued_ns, stint->ns });
		else if (!stint->job && frame->first_work_ns)
			add(scene, SET_WAITING,
			    (struct span){ frame->first_work_ns,
					   stint->span.end_ns });
	}
	spans_split(&sets[SET_YIELDING], &sets[SET_OTHERS], &sets[SET_INSIDE],
		    &sets[SET_OUTSIDE]);
	spans_add_all(&sets[SET_OWN], &sets[SET_OUTSIDE]);
}

/* The wait for the last frame to be shown can be uninterruptible, but is a rest. */
static bool is_active(const struct scene *scene, const struct step *step,
		      struct span span)
{
	uint64_t shown_ns = scene->frame->after_ns;

	if (step->state == GPUPROF_PAUSE_KERNEL)
		return span.begin_ns > shown_ns ||
		       span.end_ns + NEAR_NS < shown_ns;
	return step->state == THREAD_RUNNING ||
	       step->state == GPUPROF_PAUSE_PREEMPTED ||
	       step->state == GPUPROF_PAUSE_IO;
}

/* Of a frame's CPU time: sums that are weighted by it. */
struct usage {
	double ns;
	double capacity;
	double mhz;
	double speed;
	double longest_ns;
};

static void count_run(struct effort *effort, struct usage *usage,
		      const struct step *step, double ns)
{
	usage->ns += ns;
	usage->capacity += step->capacity ? ns * step->capacity : NAN;
	usage->mhz += step->mhz > 0 ? ns * step->mhz : NAN;
	usage->speed += ns * step->speed;
	if (ns > usage->longest_ns) {
		usage->longest_ns = ns;
		effort->cpu = step->cpu;
	}
}

static void read_threads(struct scene *scene)
{
	const struct gpuprof_frame *boundary = &scene->frame->boundary;
	const struct span whole = { scene->window.begin_ns, boundary->end_ns };
	struct effort *effort = &scene->frame->effort;
	struct usage usage = {};
	bool is_whole = false;
	double wait_ns = 0;

	vec_for_each(thread, &scene->threads->list) {
		is_whole |= thread->steps.items[0].ns <= boundary->begin_ns;
		effort->sees_threads |= thread->steps.items[0].ns <=
					boundary->head.ts;
		track_for_each(step, &thread->steps, whole.begin_ns) {
			const struct span all = {
				step->ns, track_until(&thread->steps, step)
			};
			const struct span span = span_clip(all, whole);

			if (step->ns >= whole.end_ns)
				break;
			if (is_active(scene, step, all))
				add(scene, SET_ACTIVE, span);
			else if (all.end_ns + NEAR_NS >= scene->frame->after_ns)
				add(scene, SET_PACED,
				    (struct span){
					    span.begin_ns,
					    MIN(span.end_ns,
						scene->frame->after_ns) });
			if (step->state == THREAD_RUNNING) {
				add(scene, SET_RUNNING, span);
				count_run(effort, &usage, step, span_ns(span));
			} else if (step->state == GPUPROF_PAUSE_PREEMPTED) {
				add(scene, SET_RUNNABLE, span);
				wait_ns += span_ns(span);
			}
		}
	}

	effort->cpu_ns = is_whole ? usage.ns : NAN;
	effort->cpu_wait_ns = is_whole ? wait_ns : NAN;
	effort->cpu_capacity = usage.capacity / usage.ns;
	effort->cpu_mhz = usage.mhz / usage.ns;
	effort->cpu_speed = usage.speed / usage.ns;
}

/* When the threads had done more than glance, since the last frame was shown. */
static uint64_t find_first_effort(const struct scene *scene, uint64_t by_ns)
{
	const struct span since = { scene->frame->after_ns, by_ns };
	double left_ns = fmax(GLANCE_NS,
			      GLANCE_SHARE * within(scene, SET_RUNNING, since));

	vec_for_each(span, &scene->sets[SET_RUNNING].list) {
		/* What follows a boundary without a break belongs to the frame before. */
		if (span->begin_ns > scene->window.begin_ns)
			left_ns -= span_ns(span_clip(*span, since));
		if (left_ns <= 0)
			return span->begin_ns;
	}
	return by_ns;
}

static uint64_t find_begin(const struct scene *scene)
{
	const struct frame *frame = scene->frame;
	uint64_t ns = frame->boundary.end_ns;

	if (!frame->effort.sees_threads && !frame->first_work_ns)
		return 0;
	if (frame->first_work_ns)
		ns = MIN(ns, frame->first_work_ns);
	if (!frame->follows_idle)
		ns = find_first_effort(scene, ns);
	return MAX(spans_reach_back(&scene->sets[SET_ACTIVE], ns),
		   scene->window.begin_ns);
}

/* A driver may power the GPU up in the thread that submits, which then sleeps. */
static void read_powering(struct scene *scene, struct span off)
{
	vec_for_each(thread, &scene->threads->list) {
		const struct step *steps = thread->steps.items;
		uint64_t ns = off.end_ns;

		for (size_t i = track_find(&thread->steps, ns) + 1;
		     i-- && ns > off.begin_ns; ns = steps[i].ns) {
			const struct span span = { steps[i].ns, ns };

			if (steps[i].state == GPUPROF_PAUSE_KERNEL &&
			    is_active(scene, &steps[i], span))
				add(scene, SET_POWERING, span_clip(span, off));
			else if (span_ns(span) > GLANCE_NS ||
				 (steps[i].state != THREAD_RUNNING &&
				  steps[i].state != GPUPROF_PAUSE_PREEMPTED))
				break;
		}
	}
}

/* A GPU that has power may still be starting its cores, until its first job begins. */
static void read_wake_up(struct scene *scene, struct span off)
{
	uint64_t on_ns = off.end_ns;

	read_powering(scene, off);
	off.end_ns = UINT64_MAX;
	for (enum set set = SET_OWN; set <= SET_OTHERS;
	     set += SET_OTHERS - SET_OWN) {
		vec_for_each(span, &scene->sets[set].list) {
			if (span->end_ns > on_ns) {
				off.end_ns = MIN(off.end_ns,
						 MAX(span->begin_ns, on_ns));
				break;
			}
		}
	}
	add(scene, SET_WAKING, off);
}

static void read_conditions(struct scene *scene, struct span work)
{
	const struct timeline *timeline = scene->timeline;
	struct effort *effort = &scene->frame->effort;
	double ns = 0, speed = 0, hot_ns = 0, limited_ns = 0;
	uint64_t off_ns = 0;

	track_for_each(now, &timeline->conditions, work.begin_ns) {
		double own_ns;

		if (now->ns > work.end_ns + RAMP_NS)
			break;
		if (!now->is_off)
			effort->later_speed =
				fmax(effort->later_speed, now->speed);
		if (now->ns > work.end_ns)
			continue;

		if (off_ns && !now->is_off)
			read_wake_up(scene, (struct span){ off_ns, now->ns });
		off_ns = !now->is_off ? 0 : off_ns ? off_ns : now->ns;
		own_ns = within(
			scene, SET_OWN,
			span_clip((struct span){ now->ns,
						 track_until(
							 &timeline->conditions,
							 now) },
				  work));
		ns += own_ns;
		speed += own_ns * now->speed;
		hot_ns += own_ns * now->is_hot;
		limited_ns += own_ns * now->is_limited;
	}
	effort->gpu_speed = speed / ns;
	effort->is_hot = hot_ns > ns / 4;
	effort->is_limited = limited_ns > ns / 4;
}

static void swap(struct scene *scene, enum set a, enum set b)
{
	struct spans spans = scene->sets[a];

	scene->sets[a] = scene->sets[b];
	scene->sets[b] = spans;
}

/* Moves the part of SET_REST that is in @set to SET_INSIDE, and returns its length. */
static double carve(struct scene *scene, enum set set)
{
	struct spans *sets = scene->sets;

	spans_split(&sets[SET_REST], &sets[set], &sets[SET_INSIDE],
		    &sets[SET_OUTSIDE]);
	swap(scene, SET_REST, SET_OUTSIDE);
	return within(scene, SET_INSIDE, scene->window);
}

/* Leaves in @set only the times that are on this @side of @by. */
static void narrow(struct scene *scene, enum set set, enum set side,
		   enum set by)
{
	struct spans *sets = scene->sets;

	spans_split(&sets[set], &sets[by], &sets[SET_INSIDE],
		    &sets[SET_OUTSIDE]);
	swap(scene, set, side);
}

static void divide(struct scene *scene, struct span work)
{
	struct effort *effort = &scene->frame->effort;
	double *parts = effort->parts;

	narrow(scene, SET_OTHERS, SET_INSIDE, SET_WAITING);
	narrow(scene, SET_WAKING, SET_INSIDE, SET_WAITING);
	add(scene, SET_REST, work);

	parts[PART_WAKE] = carve(scene, SET_POWERING);
	parts[PART_GPU] = carve(scene, SET_OWN);
	parts[PART_CPU] = carve(scene, SET_RUNNING);
	parts[PART_OTHER] = carve(scene, SET_OTHERS);
	swap(scene, SET_HELD_UP, SET_INSIDE);
	parts[PART_WAKE] += carve(scene, SET_WAKING);
	parts[PART_STARVED] = carve(scene, SET_RUNNABLE);
	swap(scene, SET_STARVED, SET_INSIDE);
	effort->fence_ns = carve(scene, SET_WAITING);
	parts[PART_BLOCKED] = effort->fence_ns;
	narrow(scene, SET_PACED, SET_OUTSIDE, SET_ACTIVE);
	carve(scene, SET_PACED);
	parts[effort->sees_threads ? PART_BLOCKED : PART_UNSEEN] +=
		within(scene, SET_REST, work);
	swap(scene, SET_ASLEEP, SET_REST);

	effort->overlap_ns = within(scene, SET_RUNNING, work) - parts[PART_CPU];
}

/* With only its counters to go by, the GPU is taken to have worked while it slept. */
static void place_estimate(struct frame *frame)
{
	double *parts = frame->effort.parts;
	enum part from = frame->effort.sees_threads ? PART_BLOCKED :
						      PART_UNSEEN;

	parts[PART_GPU] = fmin(parts[from], frame->gpu_ns);
	parts[from] -= parts[PART_GPU];
}

/* Sets the frame's effort. Its pace has been read, and its GPU's figures settled. */
void effort_measure(struct scene *scene)
{
	struct frame *frame = scene->frame;
	struct effort *effort = &frame->effort;

	for (size_t set = 0; set < SETS; set++)
		spans_clear(&scene->sets[set]);
	*effort = (struct effort){ .cpu = -1,
				   .cpu_ns = NAN,
				   .cpu_wait_ns = NAN,
				   .cpu_capacity = NAN,
				   .cpu_mhz = NAN };
	for (enum call_kind kind = 0; kind < CALL_KINDS; kind++)
		effort->call_ns[kind] = calls_ns(frame->calls, kind);
	if (!frame->boundary.begin_ns ||
	    frame->notes & (NOTE_PARTIAL | NOTE_LOST))
		return;

	scene->window =
		(struct span){ frame->boundary.begin_ns, find_ready(scene) };
	read_stints(scene);
	read_threads(scene);
	effort->work = (struct span){ find_begin(scene), scene->window.end_ns };
	if (!effort->work.begin_ns)
		return;

	read_conditions(scene, effort->work);
	divide(scene, effort->work);
	if (frame->notes & NOTE_ESTIMATED && !scene->timeline->has_spans &&
	    frame->gpu_ns > 0)
		place_estimate(frame);
}

void scene_free(struct scene *scene)
{
	for (size_t set = 0; set < SETS; set++)
		free(scene->sets[set].list.items);
}
