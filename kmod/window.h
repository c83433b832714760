/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_WINDOW_H
#define _GPUPROF_WINDOW_H

#include <linux/types.h>

#include "gpuprof_netlink.h"

/* For the session. */
void gpuprof_window_init(void);
void gpuprof_window_reset(void);
void gpuprof_window_arm(void);
bool gpuprof_window_is_done(void);
void gpuprof_window_shut(void);
const char *gpuprof_window_close_reason(void);

/* From any context but NMI. */
enum gpuprof_state gpuprof_window_state(void);
u64 gpuprof_window_armed_ns(void);
u64 gpuprof_window_opened_ns(void);
void gpuprof_window_open(u64 now);
void gpuprof_window_close(const char *reason);
bool gpuprof_window_hold(void);
void gpuprof_window_release(void);

/* Whether frames are counted. With interrupts off, the session's tables stay. */
static inline bool gpuprof_window_is_counting(void)
{
	enum gpuprof_state state = gpuprof_window_state();

	return state == GPUPROF_STATE_ARMED || state == GPUPROF_STATE_OPEN;
}

#endif
