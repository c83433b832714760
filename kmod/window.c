// SPDX-License-Identifier: GPL-2.0
/*
 * The window: when records are let into the rings.
 *
 *   IDLE -> ARMED -> OPEN -> CLOSING -> ENDED
 *
 * It opens and closes in the hook that sees the deciding frame, so that it is
 * exact. While CLOSING it takes no new frames or jobs, but lets in all else
 * until the jobs and flips that hold it are finished, for at most a second.
 */
#include <linux/hrtimer.h>

#include "ring.h"
#include "sampler.h"
#include "session.h"
#include "state.h"
#include "stream.h"
#include "window.h"

#define TAIL_NS NSEC_PER_SEC

/* Serialises changes of state. It nests inside gpuprof_process_lock. */
static DEFINE_RAW_SPINLOCK(window_lock);

struct gpuprof_window gpuprof_window;
static struct hrtimer duration_timer;

static void set_state(enum gpuprof_state state)
{
	/* Pairs with gpuprof_window_state(). */
	smp_store_release(&gpuprof_window.state, state);
}

/* U64_MAX until it is armed. */
u64 gpuprof_window_armed_ns(void)
{
	return READ_ONCE(gpuprof_window.armed_ns);
}

u64 gpuprof_window_opened_ns(void)
{
	return READ_ONCE(gpuprof_window.opened_ns);
}

const char *gpuprof_window_close_reason(void)
{
	return gpuprof_window.reason;
}

void gpuprof_window_open(u64 now)
{
	u64 duration_ns = gpuprof_session.settings->duration_ns;
	unsigned long flags;

	raw_spin_lock_irqsave(&window_lock, flags);
	if (gpuprof_window.state == GPUPROF_STATE_ARMED) {
		WRITE_ONCE(gpuprof_window.opened_ns, now);
		gpuprof_state_set_value(GPUPROF_REC_WINDOW, 0, 0,
					GPUPROF_WINDOW_OPENED, 0, now);
		WRITE_ONCE(gpuprof_live_rings, gpuprof_session.stream->rings);
		gpuprof_state_replay();
		set_state(GPUPROF_STATE_OPEN);

		if (duration_ns)
			hrtimer_start(&duration_timer, now + duration_ns,
				      HRTIMER_MODE_ABS_HARD);
		gpuprof_samplers_kick(now);
		gpuprof_session_hurry();
	}
	raw_spin_unlock_irqrestore(&window_lock, flags);
}

void gpuprof_window_close(const char *reason)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&window_lock, flags);
	if (gpuprof_window_is_counting()) {
		gpuprof_window.reason = reason;
		gpuprof_window.closed_ns = gpuprof_now();
		set_state(GPUPROF_STATE_CLOSING);
		gpuprof_state_set_value(GPUPROF_REC_WINDOW, 0, 0,
					GPUPROF_WINDOW_CLOSED, 0,
					gpuprof_window.closed_ns);
		gpuprof_session_hurry();
	}
	raw_spin_unlock_irqrestore(&window_lock, flags);
}

bool gpuprof_window_is_done(void)
{
	return gpuprof_window_state() == GPUPROF_STATE_CLOSING &&
	       (!atomic_read(&gpuprof_window.holds) ||
		gpuprof_now() > gpuprof_window.closed_ns + TAIL_NS);
}

static enum hrtimer_restart on_duration(struct hrtimer *timer)
{
	gpuprof_window_close("duration");
	return HRTIMER_NORESTART;
}

void gpuprof_window_init(void)
{
	hrtimer_setup(&duration_timer, on_duration, CLOCK_BOOTTIME,
		      HRTIMER_MODE_ABS_HARD);
}

void gpuprof_window_reset(void)
{
	set_state(GPUPROF_STATE_IDLE);
	gpuprof_window.armed_ns = U64_MAX;
	gpuprof_window.opened_ns = 0;
	atomic_set(&gpuprof_window.holds, 0);
}

void gpuprof_window_arm(void)
{
	const struct gpuprof_settings *settings = gpuprof_session.settings;

	WRITE_ONCE(gpuprof_window.armed_ns, gpuprof_now());
	set_state(GPUPROF_STATE_ARMED);
	if (settings->frame_first == 1 && !settings->app_control)
		gpuprof_window_open(gpuprof_window.armed_ns);
}

/* It is closing. Writers that have begun may go on until a grace period ends. */
void gpuprof_window_shut(void)
{
	hrtimer_cancel(&duration_timer);
	WRITE_ONCE(gpuprof_live_rings, NULL);
	set_state(GPUPROF_STATE_ENDED);
}
