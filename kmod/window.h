/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_WINDOW_H
#define _GPUPROF_WINDOW_H

#include <linux/types.h>

#include "session.h"

/* Only window.c and this header use it. */
struct gpuprof_window {
	enum gpuprof_state state;
	u64 armed_ns;
	u64 opened_ns;
	u64 closed_ns;
	const char *reason;
	atomic_t holds;
};

extern struct gpuprof_window gpuprof_window;

/* For the session. */
void gpuprof_window_init(void);
void gpuprof_window_reset(void);
void gpuprof_window_arm(void);
bool gpuprof_window_is_done(void);
void gpuprof_window_shut(void);
const char *gpuprof_window_close_reason(void);

/* From any context but NMI. */
u64 gpuprof_window_armed_ns(void);
u64 gpuprof_window_opened_ns(void);
void gpuprof_window_open(u64 now);
void gpuprof_window_close(const char *reason);

static inline enum gpuprof_state gpuprof_window_state(void)
{
	/* Pairs with set_state(): what a state implies is in place. */
	return smp_load_acquire(&gpuprof_window.state);
}

/* If the window is open, asks it to wait for something, and returns true. */
static inline bool gpuprof_window_hold(void)
{
	if (gpuprof_window_state() != GPUPROF_STATE_OPEN)
		return false;

	atomic_inc(&gpuprof_window.holds);
	return true;
}

static inline void gpuprof_window_release(void)
{
	if (atomic_dec_and_test(&gpuprof_window.holds) &&
	    gpuprof_window_state() == GPUPROF_STATE_CLOSING)
		gpuprof_session_hurry();
}

/* Whether frames are counted. With interrupts off, the session's tables stay. */
static inline bool gpuprof_window_is_counting(void)
{
	enum gpuprof_state state = gpuprof_window_state();

	return state == GPUPROF_STATE_ARMED || state == GPUPROF_STATE_OPEN;
}

#endif
