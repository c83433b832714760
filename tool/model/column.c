// SPDX-License-Identifier: GPL-2.0
/* The figures that every frame has, whatever its GPU. */
#include <math.h>

#include "model/column.h"

#define ENTRY(called, in, text)                                       \
	{                                                             \
		.name = (called), .unit = (in), .description = (text) \
	}

const struct entry column_entries[COLUMN_METRIC] = {
	[COLUMN_FRAME] =
		ENTRY("frame", NULL, "Its number, for its process and display"),
	[COLUMN_TS] = ENTRY("ts", "ns", "When it was submitted, since boot"),
	[COLUMN_PID] = ENTRY("pid", NULL, "Its process"),
	[COLUMN_PROCESS] = ENTRY("process", NULL, "That process's name"),
	[COLUMN_DISPLAY] =
		ENTRY("display", NULL, "The display whose flip ended it"),
	[COLUMN_GPU] = ENTRY("gpu", NULL, "The GPU that its figures are for"),
	[COLUMN_LATE] = ENTRY("late", NULL,
			      "Its work had begun, and it missed its refresh"),
	[COLUMN_IDLE] = ENTRY("idle", NULL,
			      "The screen had been standing still before it"),
	[COLUMN_CAUSE] = ENTRY("cause", NULL, "Why it was late"),
	[COLUMN_DETAIL] =
		ENTRY("detail", NULL, "A word that narrows the cause"),
	[COLUMN_CULPRIT] = ENTRY("culprit", NULL,
				 "The process or thread that it waited for"),
	[COLUMN_EVIDENCE] =
		ENTRY("evidence", NULL, "The figures behind the cause"),
	[COLUMN_ADVICE] = ENTRY("advice", NULL, "What to try"),
	[COLUMN_NOTES] =
		ENTRY("notes", NULL, "Why figures are missing or not exact"),

	[COLUMN_FRAME_TIME] = ENTRY("frame_time", "ms",
				    "From the boundary before it to its own"),
	[COLUMN_FPS] = ENTRY("fps", "fps", "The inverse of that"),
	[COLUMN_INTERVAL] =
		ENTRY("interval", "ms",
		      "From when the last frame was shown until it was"),
	[COLUMN_BUDGET] = ENTRY("budget", "ms", "What that may be"),
	[COLUMN_WORK_TIME] =
		ENTRY("work_time", "ms",
		      "From when work on it began until it was ready"),
	[COLUMN_PRESENT_TIME] =
		ENTRY("present_time", "ms", "From submitted to shown"),

	[COLUMN_SPENT + PART_CPU] = ENTRY(
		"spent_cpu", "ms", "Of its work: running, and the GPU not"),
	[COLUMN_SPENT + PART_STARVED] =
		ENTRY("spent_starved", "ms", "Waiting for a CPU"),
	[COLUMN_SPENT + PART_BLOCKED] =
		ENTRY("spent_blocked", "ms",
		      "Asleep, or a job waiting on an idle GPU"),
	[COLUMN_SPENT + PART_GPU] =
		ENTRY("spent_gpu", "ms", "Its process's jobs running"),
	[COLUMN_SPENT + PART_OTHER] =
		ENTRY("spent_other", "ms", "Waiting for other processes' jobs"),
	[COLUMN_SPENT + PART_WAKE] =
		ENTRY("spent_wake", "ms", "Waiting for the GPU to power up"),
	[COLUMN_SPENT + PART_UNSEEN] = ENTRY(
		"spent_unseen", "ms", "In threads that were not followed"),
	[COLUMN_SPENT + PART_DISPLAY] =
		ENTRY("spent_display", "ms",
		      "After its work: refreshes that passed it by"),

	[COLUMN_CPU_TIME] =
		ENTRY("cpu_time", "ms",
		      "Its process's submitting and presenting threads ran"),
	[COLUMN_CPU_WAIT] =
		ENTRY("cpu_wait", "ms", "They were runnable, and did not"),
	[COLUMN_CPU_CORE] =
		ENTRY("cpu_core", NULL, "The CPU of their longest run"),
	[COLUMN_CPU_CAPACITY] =
		ENTRY("cpu_capacity", NULL,
		      "The mean of their CPUs'; the fastest has 1024"),
	[COLUMN_CPU_CLOCK] =
		ENTRY("cpu_clock", "MHz", "Their CPUs' mean clock"),

	[COLUMN_SUM + GPUPROF_SUM_CALLS] =
		ENTRY("api_calls", NULL, "Calls to OpenGL and OpenVG"),
	[COLUMN_SUM + GPUPROF_SUM_STATE_CHANGES] = ENTRY(
		"state_changes", NULL, "Those that bind or set something"),
	[COLUMN_SUM + GPUPROF_SUM_DRAWS] =
		ENTRY("draw_calls", NULL, "Draws, in any API"),
	[COLUMN_SUM + GPUPROF_SUM_POINTS] =
		ENTRY("points", NULL, "Points that its OpenGL draws asked for"),
	[COLUMN_SUM + GPUPROF_SUM_LINES] =
		ENTRY("lines", NULL, "Lines that they asked for"),
	[COLUMN_SUM + GPUPROF_SUM_TRIANGLES] =
		ENTRY("triangles", NULL, "Triangles that they asked for"),
	[COLUMN_SUM + GPUPROF_SUM_TEXTURE_UPLOADS] = ENTRY(
		"texture_uploads", NULL, "Calls that gave a texture data"),
	[COLUMN_SUM + GPUPROF_SUM_TEXTURE_BYTES] =
		ENTRY("texture_upload_bytes", "bytes", "The size of that"),
	[COLUMN_SUM + GPUPROF_SUM_BUFFER_UPLOADS] = ENTRY(
		"buffer_uploads", NULL,
		"Calls that gave a buffer data, or mapped it for writing"),
	[COLUMN_SUM + GPUPROF_SUM_BUFFER_BYTES] =
		ENTRY("buffer_upload_bytes", "bytes", "The size of that"),
	[COLUMN_SUM + GPUPROF_SUM_COMPILES] =
		ENTRY("shader_compiles", NULL, "Shaders that it compiled"),
	[COLUMN_SUM + GPUPROF_SUM_LINKS] =
		ENTRY("program_links", NULL,
		      "Programs that it linked, or loaded as binaries"),
	[COLUMN_SUM + GPUPROF_SUM_SUBMITS] =
		ENTRY("submits", NULL, "Its submits to Vulkan queues"),
	[COLUMN_SUM + GPUPROF_SUM_PIPELINES] = ENTRY(
		"pipeline_builds", NULL, "Vulkan pipelines that it built"),
	[COLUMN_SUM + GPUPROF_SUM_PASSES] =
		ENTRY("render_passes", NULL,
		      "Vulkan render passes that it submitted"),
	[COLUMN_SUM + GPUPROF_SUM_PATHS] =
		ENTRY("vg_paths", NULL, "OpenVG paths that it drew"),
	[COLUMN_SUM + GPUPROF_SUM_FILLS] =
		ENTRY("vg_fills", NULL, "Those that it filled"),
	[COLUMN_SUM + GPUPROF_SUM_STROKES] =
		ENTRY("vg_strokes", NULL, "Those that it stroked"),
	[COLUMN_SUM + GPUPROF_SUM_DRAW_NS] =
		ENTRY("draw_time", "ms", "In its draw and clear calls"),
	[COLUMN_SUM + GPUPROF_SUM_UPLOAD_NS] =
		ENTRY("upload_time", "ms", "In uploads, and in making mipmaps"),
	[COLUMN_SUM + GPUPROF_SUM_COMPILE_NS] =
		ENTRY("compile_time", "ms", "In compiling shaders"),
	[COLUMN_SUM + GPUPROF_SUM_LINK_NS] =
		ENTRY("link_time", "ms",
		      "In linking programs and building pipelines"),
	[COLUMN_SUM + GPUPROF_SUM_SUBMIT_NS] =
		ENTRY("submit_time", "ms", "In submits and flushes"),
	[COLUMN_SUM + GPUPROF_SUM_SWAP_NS] =
		ENTRY("swap_time", "ms",
		      "In swapping, presenting and acquiring images"),
	[COLUMN_SUM + GPUPROF_SUM_FINISH_NS] =
		ENTRY("finish_time", "ms", "In calls that wait for the GPU"),
	[COLUMN_SUM + GPUPROF_SUM_PASS_NS] =
		ENTRY("pass_time", "ms",
		      "Its render passes' time on the GPU; needs --pass-times"),
	[COLUMN_DRIVER_TIME] =
		ENTRY("driver_time", "ms",
		      "In draws, uploads, compiles, links and submits"),
	[COLUMN_PROGRAMS] =
		ENTRY("programs", NULL, "OpenGL programs that it drew with"),

	[COLUMN_GPU_TIME] =
		ENTRY("gpu_time", "ms", "Time in which any of its jobs ran"),
	[COLUMN_QUEUE_TIME] =
		ENTRY("queue0_time", "ms", "Its jobs' time on queue 0"),
	[COLUMN_QUEUE_TIME + 1] = ENTRY("queue1_time", "ms", "On queue 1"),
	[COLUMN_QUEUE_TIME + 2] = ENTRY("queue2_time", "ms", "On queue 2"),
	[COLUMN_QUEUE_TIME + 3] =
		ENTRY("queue3_time", "ms", "On queue 3 and any higher"),
	[COLUMN_QUEUE_OVERLAP] =
		ENTRY("queue_overlap", "ms",
		      "By how much those add up to more than gpu_time"),
	[COLUMN_CPU_OVERLAP] =
		ENTRY("cpu_overlap", "ms",
		      "Of its work: its threads and its jobs both ran"),
	[COLUMN_GPU_WAIT] =
		ENTRY("gpu_wait", "ms",
		      "From its first job's being queued until one ran"),
	[COLUMN_JOBS] = ENTRY("jobs", NULL, "Jobs that were queued in it"),
	[COLUMN_CLOCK] =
		ENTRY("clock", "MHz",
		      "The GPU's mean clock over its jobs, or else at its end"),
	[COLUMN_CLOCK_LIMIT] =
		ENTRY("clock_limit", "MHz",
		      "The most that the GPU was allowed at its end"),
	[COLUMN_TOP_CLOCK] =
		ENTRY("top_clock", "MHz", "The most that the GPU has"),
	[COLUMN_MEMORY] =
		ENTRY("memory", "MiB", "The process's GPU memory at its end"),
};

static double if_known(bool is_known, double value)
{
	return is_known ? value : NAN;
}

/* Of a column that is in ms. */
static double time_ns(enum column_id id, const struct frame *frame)
{
	const struct effort *effort = &frame->effort;
	bool has_jobs = !isnan(frame->gpu_ns) && !isnan(frame->jobs);

	switch ((int)id) {
	case COLUMN_FRAME_TIME:
		return frame_time_ns(frame);
	case COLUMN_INTERVAL:
		return frame->delay_ns;
	case COLUMN_BUDGET:
		return frame->budget_ns;
	case COLUMN_WORK_TIME:
		return if_known(effort->work.begin_ns, effort_ns(effort));
	case COLUMN_PRESENT_TIME:
		return if_known(frame->shown_ns,
				(double)frame->shown_ns -
					(double)frame->boundary.end_ns);
	case COLUMN_SPENT ... COLUMN_SPENT + PARTS - 1:
		return if_known(effort_knows(frame, id - COLUMN_SPENT),
				effort->parts[id - COLUMN_SPENT]);
	case COLUMN_CPU_TIME:
		return effort->cpu_ns;
	case COLUMN_CPU_WAIT:
		return effort->cpu_wait_ns;
	case COLUMN_SUM + GPUPROF_SUM_DRAW_NS... COLUMN_DRIVER_TIME - 1:
		return calls_sum(frame->calls, id - COLUMN_SUM);
	case COLUMN_DRIVER_TIME:
		return calls_driver_ns(frame->calls);
	case COLUMN_GPU_TIME:
		return frame->gpu_ns;
	case COLUMN_QUEUE_TIME ... COLUMN_QUEUE_TIME + FRAME_QUEUES - 1:
		return if_known(has_jobs,
				frame->queue_ns[id - COLUMN_QUEUE_TIME]);
	case COLUMN_QUEUE_OVERLAP:
		return if_known(has_jobs, frame_queue_overlap_ns(frame));
	case COLUMN_CPU_OVERLAP:
		return if_known(has_jobs && effort_knows(frame, PART_CPU),
				effort->overlap_ns);
	case COLUMN_GPU_WAIT:
		return if_known(
			has_jobs && frame->first_start_ns,
			span_ns((struct span){ frame->first_work_ns,
					       frame->first_start_ns }));
	default:
		return NAN;
	}
}

/* In its own unit; NAN if it is missing, or is text. A cause is its number. */
double column_value(enum column_id id, const struct frame *frame)
{
	const struct gpuprof_frame *boundary = &frame->boundary;

	switch ((int)id) {
	case COLUMN_FRAME:
		return boundary->number;
	case COLUMN_TS:
		return (double)boundary->end_ns;
	case COLUMN_PID:
		return boundary->head.pid;
	case COLUMN_DISPLAY:
		return if_known(boundary->head.unit != GPUPROF_NO_DISPLAY,
				boundary->head.unit);
	case COLUMN_GPU:
		return if_known(frame->gpu >= 0, frame->gpu);
	case COLUMN_LATE:
		return if_known(frame->verdict != VERDICT_UNKNOWN,
				frame->verdict == VERDICT_LATE);
	case COLUMN_IDLE:
		return frame->follows_idle;
	case COLUMN_CAUSE:
		return if_known(frame->verdict == VERDICT_LATE,
				frame->finding.cause);
	case COLUMN_FPS:
		return frame_time_ns(frame) > 0 ?
			       NS_PER_S / frame_time_ns(frame) :
			       NAN;
	case COLUMN_CPU_CORE:
		return if_known(frame->effort.cpu >= 0, frame->effort.cpu);
	case COLUMN_CPU_CAPACITY:
		return frame->effort.cpu_capacity;
	case COLUMN_CPU_CLOCK:
		return frame->effort.cpu_mhz;
	case COLUMN_SUM ... COLUMN_SUM + GPUPROF_SUM_DRAW_NS - 1:
		return calls_sum(frame->calls, id - COLUMN_SUM);
	case COLUMN_PROGRAMS:
		return calls_programs(frame->calls);
	case COLUMN_JOBS:
		return frame->jobs;
	case COLUMN_CLOCK:
		return frame->clock_hz / 1e6;
	case COLUMN_CLOCK_LIMIT:
		return if_known(frame->ceiling_hz,
				(double)frame->ceiling_hz / 1e6);
	case COLUMN_TOP_CLOCK:
		return if_known(frame->top_hz, (double)frame->top_hz / 1e6);
	case COLUMN_MEMORY:
		return frame->memory / (1 << 20);
	default:
		return time_ns(id, frame) / NS_PER_MS;
	}
}

bool column_is_estimate(enum column_id id, const struct frame *frame)
{
	switch ((int)id) {
	case COLUMN_GPU_TIME ... COLUMN_GPU_WAIT:
	case COLUMN_SPENT + PART_GPU:
	case COLUMN_SPENT + PART_OTHER:
		return frame->notes &
		       (NOTE_ESTIMATED | NOTE_INFERRED | NOTE_MERGED);
	case COLUMN_INTERVAL:
	case COLUMN_PRESENT_TIME:
		return frame->shown_is_estimate;
	default:
		return false;
	}
}

/* Whether, after a still screen, it tells of that and not of the frame. */
bool column_spans_idleness(enum column_id id)
{
	return id >= COLUMN_FRAME_TIME && id <= COLUMN_INTERVAL;
}

bool column_is_text(enum column_id id)
{
	return id == COLUMN_PROCESS ||
	       (id >= COLUMN_CAUSE && id <= COLUMN_NOTES);
}

/* NULL if it is missing. The notes are the views' to spell. */
const char *column_text(enum column_id id, const struct frame *frame)
{
	const struct finding *finding = &frame->finding;

	switch (id) {
	case COLUMN_PROCESS:
		return frame->process;
	case COLUMN_CAUSE:
		return frame->verdict == VERDICT_LATE ?
			       cause_names[finding->cause] :
			       NULL;
	case COLUMN_DETAIL:
		return finding->detail;
	case COLUMN_CULPRIT:
		return finding->culprit;
	case COLUMN_EVIDENCE:
		return finding->evidence;
	case COLUMN_ADVICE:
		return finding->advice;
	default:
		return NULL;
	}
}
