// SPDX-License-Identifier: GPL-2.0
/*
 * Why a frame was late.
 *
 * Each part of its time is set against the same part of the process's last frames
 * that were on time, and the one that grew most is blamed if it stands out. If none
 * grew, or none was on time, the parts are taken as they are.
 */
#include <math.h>

#include "model/blame.h"
#include "model/cause.h"

/* The share of all growth at which one part stands out. */
#define CLEAR_SHARE 0.6
/* Growth that is under this share of the budget is none. */
#define SLIGHT_SHARE 0.125
/* Two things take turns if each has this share, and they overlap by under a tenth. */
#define TURN_SHARE 0.25
#define QUEUE_TURN_SHARE 0.35
#define OVERLAP_SHARE 0.1

/**
 * struct growth - how a frame differs from the usual
 * @usual: NULL if its parts are taken as they are
 * @ns: for each part
 * @total_ns: of those
 * @top: the part that grew most
 * @second_ns: the next one's growth
 * @overrun_ns: by how much it would have had to be quicker
 */
struct growth {
	const struct effort *usual;
	double ns[PARTS];
	double total_ns;
	enum part top;
	double second_ns;
	double overrun_ns;
};

static void compare(struct growth *growth, const struct frame *frame,
		    const struct effort *usual)
{
	const struct effort *effort = &frame->effort;
	double *ns = growth->ns;

	*growth = (struct growth){ .usual = usual };
	for (enum part part = 0; part < PARTS; part++)
		ns[part] = fmax(effort->parts[part] -
					(usual ? usual->parts[part] : 0),
				0);
	/* A frame that is ready later than usual may just miss the display's deadline. */
	if (effort_ns(effort) >
	    (usual ? effort_ns(usual) + frame->budget_ns / 4 :
		     frame->budget_ns))
		ns[PART_DISPLAY] = fmax(
			ns[PART_DISPLAY] - (double)frame->display.refresh_ns,
			0);

	for (enum part part = 0; part < PARTS; part++) {
		growth->total_ns += ns[part];
		if (ns[part] > ns[growth->top])
			growth->top = part;
	}
	for (enum part part = 0; part < PARTS; part++) {
		if (part != growth->top)
			growth->second_ns = fmax(growth->second_ns, ns[part]);
	}
	growth->overrun_ns =
		(double)effort->work.end_ns -
		(double)MAX(frame->after_ns, effort->work.begin_ns) -
		frame->budget_ns;
}

static bool stands_out(const struct growth *growth)
{
	double top_ns = growth->ns[growth->top];

	return top_ns >= CLEAR_SHARE * growth->total_ns ||
	       (top_ns >= growth->overrun_ns &&
		growth->second_ns < growth->overrun_ns &&
		growth->second_ns < CLEAR_SHARE * top_ns);
}

/* Side by side, they would have been in time. */
static bool cpu_and_gpu_took_turns(const struct frame *frame,
				   const struct growth *growth)
{
	const struct effort *effort = &frame->effort;
	double cpu_ns = effort->parts[PART_CPU],
	       gpu_ns = effort->parts[PART_GPU];
	double grown_ns = growth->ns[PART_CPU] + growth->ns[PART_GPU];
	double lost_overlap_ns =
		growth->usual ? growth->usual->overlap_ns - effort->overlap_ns :
				0;

	return fmax(cpu_ns, gpu_ns) <= frame->budget_ns &&
	       grown_ns >= (1 - TURN_SHARE) * growth->total_ns &&
	       fmin(cpu_ns, gpu_ns) >= TURN_SHARE * (cpu_ns + gpu_ns) &&
	       effort->overlap_ns < OVERLAP_SHARE * (cpu_ns + gpu_ns) &&
	       (fmin(growth->ns[PART_CPU], growth->ns[PART_GPU]) >=
			TURN_SHARE * grown_ns ||
		lost_overlap_ns >= grown_ns / 2);
}

static bool queues_took_turns(const struct frame *frame)
{
	double most_ns = 0;

	for (size_t queue = 0; queue < FRAME_QUEUES; queue++)
		most_ns = fmax(most_ns, frame->queue_ns[queue]);
	return most_ns > 0 && most_ns <= frame->budget_ns &&
	       most_ns <= (1 - QUEUE_TURN_SHARE) * frame->gpu_ns &&
	       frame_queue_overlap_ns(frame) < OVERLAP_SHARE * frame->gpu_ns;
}

/* Whether a @part that ran at @speed would have done at @could. */
static bool was_too_slow(const struct frame *frame, const struct growth *growth,
			 enum part part, double speed, double could)
{
	double saved_ns = frame->effort.parts[part] * (1 - speed / could);

	return saved_ns >= CLEAR_SHARE * growth->ns[part] ||
	       saved_ns >= fmax(growth->overrun_ns,
				SLIGHT_SHARE * frame->budget_ns);
}

/* A clock that is as it was for the frames around, and is not held down, is no cause. */
static enum cause judge_gpu(struct frame *frame, const struct growth *growth)
{
	const struct effort *effort = &frame->effort;
	double could =
		effort->is_limited || !growth->usual ?
			1 :
			fmax(growth->usual->gpu_speed, effort->later_speed);

	if (was_too_slow(frame, growth, PART_GPU, effort->gpu_speed, could)) {
		frame->finding.detail = effort->is_hot	   ? NULL :
					effort->is_limited ? "limit" :
							     "governor";
		return effort->is_hot ? CAUSE_THERMAL : CAUSE_CLOCK;
	}
	if (!queues_took_turns(frame))
		return CAUSE_GPU;
	frame->finding.detail = "queues";
	return CAUSE_SERIALISED;
}

static enum cause judge_cpu(struct frame *frame, const struct growth *growth)
{
	const struct effort *effort = &frame->effort, *usual = growth->usual;
	double capacity = usual ? usual->cpu_capacity : CPU_CAPACITY_FULL;
	double could = usual ? usual->cpu_speed : 1;

	if (!was_too_slow(frame, growth, PART_CPU, effort->cpu_speed, could))
		return CAUSE_APP;

	/* Whichever of the two cost it more. */
	frame->finding.detail = pow(effort->cpu_capacity / capacity, 2) <
						effort->cpu_speed / could ?
					"little-core" :
					"slow-core";
	return CAUSE_CPU_STARVED;
}

static double call_growth_ns(const struct frame *frame,
			     const struct growth *growth, enum call_kind kind)
{
	return fmax(frame->effort.call_ns[kind] -
			    fmax(growth->usual ? growth->usual->call_ns[kind] :
						 0,
				 0),
		    0);
}

/*
 * Whether compiles or uploads account for its growth, whether their thread ran or
 * slept. Many drivers finish compiling in a new program's first draw.
 */
static bool judge_calls(const struct frame *frame, const struct growth *growth,
			enum cause *cause)
{
	double compile_ns = call_growth_ns(frame, growth, CALL_COMPILE);
	double upload_ns = call_growth_ns(frame, growth, CALL_UPLOAD);
	double ns;

	if (calls_sum(frame->calls, GPUPROF_SUM_LINKS) > 0)
		compile_ns += call_growth_ns(frame, growth, CALL_DRAW);
	*cause = compile_ns > upload_ns ? CAUSE_SHADER_COMPILE : CAUSE_UPLOAD;

	/* A call is also long if it waited for a CPU, or for the GPU. */
	ns = fmax(compile_ns, upload_ns) - growth->ns[PART_STARVED] -
	     growth->ns[PART_GPU] - growth->ns[PART_OTHER] -
	     growth->ns[PART_WAKE];
	return ns >= SLIGHT_SHARE * frame->budget_ns &&
	       ns >= CLEAR_SHARE *
			       (growth->total_ns - growth->ns[PART_DISPLAY]);
}

static enum cause undecided(struct frame *frame, const char *why)
{
	frame->finding.detail = why;
	return CAUSE_UNKNOWN;
}

static enum cause judge(const struct scene *scene, const struct growth *growth)
{
	struct frame *frame = scene->frame;
	bool sees_gpu = !isnan(frame->gpu_ns);
	enum cause cause;

	if (judge_calls(frame, growth, &cause))
		return cause;
	if (frame->notes & NOTE_UNFINISHED)
		return undecided(frame, "unfinished");
	if (cpu_and_gpu_took_turns(frame, growth)) {
		frame->finding.detail = "cpu-gpu";
		return CAUSE_SERIALISED;
	}
	if (!stands_out(growth))
		return undecided(frame, "mixed");

	switch (growth->top) {
	case PART_CPU:
		return judge_cpu(frame, growth);
	case PART_STARVED:
		blame_holder(scene);
		return CAUSE_CPU_STARVED;
	case PART_BLOCKED:
		return blame_sleep(scene) || sees_gpu ?
			       CAUSE_BLOCKED :
			       undecided(frame, "no-gpu");
	case PART_GPU:
		return judge_gpu(frame, growth);
	case PART_OTHER:
		blame_other(scene);
		return CAUSE_OTHER_PROCESS;
	case PART_WAKE:
		return CAUSE_WAKE_UP;
	case PART_DISPLAY:
		return sees_gpu ? CAUSE_DISPLAY : undecided(frame, "no-gpu");
	default:
		return undecided(frame, "no-threads");
	}
}

void cause_find(const struct scene *scene)
{
	struct frame *frame = scene->frame;
	struct growth growth;

	compare(&growth, frame, frame->usual);
	if (growth.total_ns < SLIGHT_SHARE * frame->budget_ns)
		compare(&growth, frame, NULL);
	frame->finding.cause = judge(scene, &growth);
}
