// SPDX-License-Identifier: GPL-2.0
/*
 * Counts each process's frames, and moves the window by those of the chosen one.
 *
 * The chosen process is the first that matches the settings and ends a frame.
 * When it dies the next takes over, with its own count.
 */
#include "frame.h"
#include "process.h"
#include "ring.h"
#include "sampler.h"
#include "session.h"
#include "window.h"

/* Under gpuprof_process_lock. */
static u32 chosen_pid;
static u64 chosen_born_ns;

/**
 * struct boundary - an event that ends frames
 * @record: what all of them have in common
 * @now: the time
 * @reached: the frame that it ended on the window's own track, or 0
 */
struct boundary {
	struct gpuprof_frame record;
	u64 now;
	u32 reached;
};

void gpuprof_frames_reset(void)
{
	chosen_pid = 0;
}

static bool choose(const struct gpuprof_process *process)
{
	if (chosen_pid == process->entry.key &&
	    chosen_born_ns == process->born_ns)
		return true;
	if (!process->matches ||
	    (chosen_pid &&
	     gpuprof_process_is_alive(chosen_pid, chosen_born_ns)))
		return false;

	chosen_pid = process->entry.key;
	chosen_born_ns = process->born_ns;
	return true;
}

static bool began_in_window(const struct gpuprof_process *process,
			    const struct gpuprof_track *track)
{
	u64 opened_ns = gpuprof_window_opened_ns();

	if (track->count)
		return track->seen_ns >= opened_ns;
	return process->is_new &&
	       max(process->born_ns, gpuprof_window_armed_ns()) >= opened_ns;
}

static void end_frame(struct boundary *boundary,
		      struct gpuprof_process *process,
		      struct gpuprof_track *track, u32 flags)
{
	struct gpuprof_frame record = boundary->record;
	bool chosen = (record.boundary == gpuprof_session.settings->boundary ||
		       (flags & GPUPROF_FRAME_CLIENT)) &&
		      choose(process);

	record.head.size = sizeof(record);
	record.head.type = GPUPROF_REC_FRAME;
	record.head.pid = process->entry.key;
	record.begin_ns = track->end_ns;
	record.end_ns = max(record.end_ns, track->end_ns);
	record.number = track->count + 1;
	record.flags |=
		flags | (chosen ? GPUPROF_FRAME_CHOSEN : 0) |
		(began_in_window(process, track) ? 0 : GPUPROF_FRAME_PARTIAL);
	if (gpuprof_window_state() == GPUPROF_STATE_OPEN)
		gpuprof_record_copy(&record.head);

	track->count++;
	track->end_ns = record.end_ns;
	track->seen_ns = boundary->now;
	if (chosen && (record.boundary != GPUPROF_BOUNDARY_FLIP ||
		       track == process->flips))
		boundary->reached = track->count;
}

/* Called when all of a boundary's frames are counted, so none is split off. */
static void move_window(const struct boundary *boundary)
{
	const struct gpuprof_settings *settings = gpuprof_session.settings;

	gpuprof_samplers_kick(boundary->now);
	if (!boundary->reached || settings->app_control)
		return;

	if (settings->frame_last && boundary->reached >= settings->frame_last)
		gpuprof_window_close("frames");
	else if (boundary->reached >= settings->frame_first - 1)
		gpuprof_window_open(boundary->now);
}

static struct gpuprof_track *track_for(struct gpuprof_process *process,
				       u8 display)
{
	unsigned int i;

	for (i = 0; i < process->displays; i++) {
		if (process->flips[i].display == display)
			return &process->flips[i];
	}
	process->flips[process->displays++].display = display;
	return &process->flips[i];
}

/*
 * The current process has flipped @display. That also ends a frame for each
 * process that has done GPU work, and neither flips nor marks by itself.
 */
void gpuprof_frame_flip(u8 display, u32 flip, u64 submitted_ns, u32 flags)
{
	struct boundary boundary = {
		.record.head.unit = display,
		.record.boundary = GPUPROF_BOUNDARY_FLIP,
		.record.end_ns = submitted_ns,
		.record.flip = flip,
		.record.flags = flags,
	};
	struct gpuprof_process *process, *next;

	if (!gpuprof_window_is_counting())
		return;

	raw_spin_lock(&gpuprof_process_lock);
	process = gpuprof_process_drawing();
	boundary.now = gpuprof_now();
	if (process)
		end_frame(&boundary, process, track_for(process, display), 0);

	gpuprof_table_for_each(process, next, &gpuprof_processes) {
		if (process->has_work && !process->displays &&
		    !process->is_client)
			end_frame(&boundary, process, process->flips,
				  GPUPROF_FRAME_INDIRECT);
		process->has_work = false;
	}
	move_window(&boundary);
	raw_spin_unlock(&gpuprof_process_lock);
}

static u32 app_flags(const struct gpuprof_process *process)
{
	bool counts_flips = gpuprof_session.settings->boundary ==
			    GPUPROF_BOUNDARY_FLIP;

	return counts_flips && process->is_client && !process->displays ?
		       GPUPROF_FRAME_CLIENT :
		       0;
}

/* The current process says that it has ended a frame: to us, or to its driver. */
void gpuprof_frame_mark(enum gpuprof_boundary kind)
{
	struct boundary boundary = {
		.record.head.unit = GPUPROF_NO_DISPLAY,
		.record.boundary = kind,
	};
	struct gpuprof_process *process;

	if (!gpuprof_window_is_counting())
		return;

	raw_spin_lock(&gpuprof_process_lock);
	process = gpuprof_process_drawing();
	boundary.now = gpuprof_now();
	boundary.record.end_ns = boundary.now;
	if (process) {
		if (kind == GPUPROF_BOUNDARY_APP)
			end_frame(&boundary, process, &process->app,
				  app_flags(process));
		else
			end_frame(&boundary, process, &process->driver, 0);
		/* Sampling at an application's whim would be its to abuse. */
		if (boundary.reached)
			move_window(&boundary);
	}
	raw_spin_unlock(&gpuprof_process_lock);
}

/* The current process asks to open or close the window. */
void gpuprof_frame_control(bool open)
{
	struct gpuprof_process *process;

	if (!gpuprof_session.settings->app_control)
		return;

	raw_spin_lock(&gpuprof_process_lock);
	process = gpuprof_process_current();
	if (process && choose(process)) {
		if (open)
			gpuprof_window_open(gpuprof_now());
		else if (gpuprof_window_state() == GPUPROF_STATE_OPEN)
			gpuprof_window_close("app");
	}
	raw_spin_unlock(&gpuprof_process_lock);
}
