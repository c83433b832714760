/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_SESSION_H
#define _GPUPROF_SESSION_H

#include <linux/mutex.h>

#include "gpuprof_netlink.h"
#include "settings.h"

/**
 * struct gpuprof_session - the session that runs, or the last that did
 * @id: counts from 1; 0 before the first
 * @state: as last announced; see gpuprof_window_state() for the live one
 * @settings: NULL before the first
 * @stream: what it has recorded; NULL before the first
 * @mm: the starter's address space, for drivers that need one. May be NULL.
 * @lost: losses so far, other than the rings'
 * @snapshots: those that have been asked for
 * @answered: the last of them that the drain has reported on
 * @trouble: why the drain could not write its latest file, or empty
 *
 * @stream and @settings, but for its output, do not change while it runs. So hooks
 * and samplers may use them without gpuprof_lock.
 */
struct gpuprof_session {
	u32 id;
	enum gpuprof_state state;
	struct gpuprof_settings *settings;
	struct gpuprof_stream *stream;
	struct mm_struct *mm;
	u64 lost;
	u32 snapshots;
	u32 answered;
	char trouble[512];
};

/*
 * Protects gpuprof_session and the list of GPUs. It nests inside a GPU's device
 * lock. The sampler's work is flushed under it, and so never takes it.
 */
extern struct mutex gpuprof_lock;
extern struct gpuprof_session gpuprof_session;

int gpuprof_session_init(void);
void gpuprof_session_uninit(void);

/* Under gpuprof_lock. */
int gpuprof_session_start(struct gpuprof_settings *settings, struct file *drain,
			  const char **why);
u64 gpuprof_session_lost(void);
void gpuprof_session_lend(void);
void gpuprof_session_lose_drain(const struct gpuprof_stream *stream);

static inline bool gpuprof_session_is_running(void)
{
	return gpuprof_session.state != GPUPROF_STATE_IDLE &&
	       gpuprof_session.state != GPUPROF_STATE_ENDED;
}

/* From any context. */
void gpuprof_session_hurry(void);
void gpuprof_session_lose(enum gpuprof_loss cause, unsigned long count);

#endif
