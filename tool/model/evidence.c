// SPDX-License-Identifier: GPL-2.0
/* The figures behind a late frame's cause, in words. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "model/evidence.h"

static const char *const doings[PARTS] = {
	[PART_CPU] = "its thread ran",
	[PART_STARVED] = "its thread waited for a CPU",
	[PART_BLOCKED] = "it was blocked, with the GPU idle,",
	[PART_GPU] = "the GPU worked on it",
	[PART_OTHER] = "its jobs waited behind another process's",
	[PART_WAKE] = "it waited for the GPU to power up",
	[PART_UNSEEN] = "it was off the GPU",
	[PART_DISPLAY] = "it was ready, and passed over by the display,",
};

void evidence_put_figure(FILE *out, const struct figure *figure,
			 const struct frame *frame)
{
	const char *unit = figure_unit(figure);

	fprintf(out, "%s%.*f", figure_is_estimate(figure, frame) ? "~" : "",
		!!figure_decimals(figure), figure_value(figure, frame));
	if (unit && strcmp(unit, "ratio") != 0)
		fprintf(out, "%s%s", *unit == '%' ? "" : " ", unit);
}

/* It begins a sentence unless there is something to put @before it. */
static void put_part(FILE *out, const struct frame *frame, enum part part,
		     const char *before)
{
	const struct figure figure = figure_of(COLUMN_SPENT + part);

	if (before)
		fprintf(out, "%s%s for ", before, doings[part]);
	else
		fprintf(out, "%c%s for ", doings[part][0] - 'a' + 'A',
			doings[part] + 1);
	evidence_put_figure(out, &figure, frame);
	if (frame->usual)
		fprintf(out, " (usually %.1f)",
			frame->usual->parts[part] / NS_PER_MS);
}

static void put_culprit(FILE *out, const char *before,
			const struct finding *finding)
{
	if (finding->culprit_pid)
		fprintf(out, "%s%s (pid %" PRIu32 ")", before,
			finding->culprit ? finding->culprit : "a process",
			finding->culprit_pid);
}

static void put_clock(FILE *out, const struct frame *frame)
{
	const struct effort *effort = &frame->effort;

	if (effort->gpu_speed < 0.95 && frame->top_hz)
		fprintf(out,
			", at %.0f of its %.0f MHz%s. At the top that would be about %.1f ms",
			effort->gpu_speed * (double)frame->top_hz / 1e6,
			(double)frame->top_hz / 1e6,
			effort->is_hot	   ? ", held down by heat" :
			effort->is_limited ? ", under a limit" :
					     "",
			effort->parts[PART_GPU] * effort->gpu_speed /
				NS_PER_MS);
}

static void put_slow_core(FILE *out, const struct frame *frame, bool is_little)
{
	const struct effort *effort = &frame->effort, *usual = frame->usual;

	put_part(out, frame, PART_CPU, NULL);
	fprintf(out,
		is_little ? ", on CPU %d, at a capacity of %.0f" :
			    ", on CPU %d, at %.0f MHz",
		effort->cpu,
		is_little ? effort->cpu_capacity : effort->cpu_mhz);
	if (usual)
		fprintf(out, " (usually %.0f)",
			is_little ? usual->cpu_capacity : usual->cpu_mhz);
}

static void put_queues(FILE *out, const struct frame *frame)
{
	put_part(out, frame, PART_GPU, NULL);
	for (size_t queue = 0; queue < FRAME_QUEUES; queue++) {
		if (frame->queue_ns[queue] > 0)
			fprintf(out, ", %.1f on queue %zu",
				frame->queue_ns[queue] / NS_PER_MS, queue);
	}
	fprintf(out, ", and only %.1f on two at once",
		frame_queue_overlap_ns(frame) / NS_PER_MS);
}

/* Each that is a tenth of the budget or more. */
static void put_all_parts(FILE *out, const struct frame *frame)
{
	const char *before = NULL;

	for (enum part part = 0; part < PARTS; part++) {
		if (frame->effort.parts[part] >= frame->budget_ns / 10 &&
		    effort_knows(frame, part)) {
			put_part(out, frame, part, before);
			before = "; ";
		}
	}
	if (!before)
		fprintf(out, "Its work took %.1f ms",
			effort_ns(&frame->effort) / NS_PER_MS);
}

static void put_call_time(FILE *out, const struct frame *frame,
			  enum call_kind kind)
{
	fprintf(out, " %.1f ms", frame->effort.call_ns[kind] / NS_PER_MS);
	if (frame->usual && !isnan(frame->usual->call_ns[kind]))
		fprintf(out, " (usually %.1f)",
			frame->usual->call_ns[kind] / NS_PER_MS);
}

/* Returns what goes before the next. */
static const char *put_sum(FILE *out, const struct frame *frame,
			   enum gpuprof_sum sum, const char *before,
			   const char *noun)
{
	double count = calls_sum(frame->calls, sum);

	if (!(count > 0))
		return before;
	fprintf(out, "%s%.0f %s%s", before, count, noun, count > 1 ? "s" : "");
	return " and ";
}

static void put_compiles(FILE *out, const struct frame *frame)
{
	const char *before = ", for ";

	fputs("Compiling and linking took", out);
	put_call_time(out, frame, CALL_COMPILE);
	before = put_sum(out, frame, GPUPROF_SUM_COMPILES, before, "shader");
	before = put_sum(out, frame, GPUPROF_SUM_LINKS, before, "program");
	put_sum(out, frame, GPUPROF_SUM_PIPELINES, before, "pipeline");
	if (calls_sum(frame->calls, GPUPROF_SUM_LINKS) > 0) {
		fputs(". Its draws, in which a driver may finish that, took",
		      out);
		put_call_time(out, frame, CALL_DRAW);
	}
}

static void put_uploads(FILE *out, const struct frame *frame)
{
	const char *before = ", for ";
	double bytes =
		fmax(calls_sum(frame->calls, GPUPROF_SUM_TEXTURE_BYTES), 0) +
		fmax(calls_sum(frame->calls, GPUPROF_SUM_BUFFER_BYTES), 0);

	fputs("Uploading took", out);
	put_call_time(out, frame, CALL_UPLOAD);
	before = put_sum(out, frame, GPUPROF_SUM_TEXTURE_UPLOADS, before,
			 "texture");
	put_sum(out, frame, GPUPROF_SUM_BUFFER_UPLOADS, before, "buffer");
	if (bytes > 0)
		fprintf(out, " of %.1f MB", bytes / 1e6);
}

static bool is_detail(const struct frame *frame, const char *detail)
{
	return frame->finding.detail && !strcmp(frame->finding.detail, detail);
}

void evidence_put(FILE *out, const struct frame *frame)
{
	const struct finding *finding = &frame->finding;

	switch (finding->cause) {
	case CAUSE_APP:
		put_part(out, frame, PART_CPU, NULL);
		break;
	case CAUSE_BLOCKED:
		put_part(out, frame, PART_BLOCKED, NULL);
		put_culprit(out, ", until woken by ", finding);
		break;
	case CAUSE_CPU_STARVED:
		if (is_detail(frame, "waiting"))
			put_part(out, frame, PART_STARVED, NULL);
		else
			put_slow_core(out, frame,
				      is_detail(frame, "little-core"));
		put_culprit(out, ", held longest by ", finding);
		break;
	case CAUSE_GPU:
	case CAUSE_CLOCK:
	case CAUSE_THERMAL:
		put_part(out, frame, PART_GPU, NULL);
		put_clock(out, frame);
		break;
	case CAUSE_OTHER_PROCESS:
		put_part(out, frame, PART_OTHER, NULL);
		put_culprit(out, ": most were those of ", finding);
		break;
	case CAUSE_WAKE_UP:
		put_part(out, frame, PART_WAKE, NULL);
		break;
	case CAUSE_DISPLAY:
		put_part(out, frame, PART_DISPLAY, NULL);
		break;
	case CAUSE_SHADER_COMPILE:
		put_compiles(out, frame);
		break;
	case CAUSE_UPLOAD:
		put_uploads(out, frame);
		break;
	default:
		if (is_detail(frame, "queues"))
			put_queues(out, frame);
		else
			put_all_parts(out, frame);
		if (is_detail(frame, "cpu-gpu"))
			fprintf(out, "; both did at once for only %.1f ms",
				frame->effort.overlap_ns / NS_PER_MS);
	}
	fputc('.', out);
}
