// SPDX-License-Identifier: GPL-2.0
/*
 * A session's life, from start to end.
 *
 * Hooks cannot sleep, so they only move the window. Everything that follows
 * from that is done by the tick, which runs ten times a second, and at once
 * when hurried.
 */
#include <linux/irq_work.h>
#include <linux/sched/mm.h>

#include "cost.h"
#include "describe.h"
#include "device.h"
#include "frame.h"
#include "governor.h"
#include "gpu.h"
#include "hook.h"
#include "job.h"
#include "memory.h"
#include "netlink.h"
#include "process.h"
#include "region.h"
#include "ring.h"
#include "sampler.h"
#include "session.h"
#include "source.h"
#include "state.h"
#include "stream.h"
#include "window.h"

#define TICK_JIFFIES (HZ / 10)
/* With the wait for a tick, this is under a second. */
#define REPEAT_NS (800 * NSEC_PER_MSEC)

DEFINE_MUTEX(gpuprof_lock);
struct gpuprof_session gpuprof_session;

static void tick(struct work_struct *work);
static DECLARE_DELAYED_WORK(tick_work, tick);
static struct irq_work hurry_work;

/* Losses that the tick has yet to record. */
static atomic_long_t unrecorded[GPUPROF_LOSS_STREAM];

/* Under gpuprof_lock. */
static u64 losses_recorded_ns, repeated_ns, ring_losses_seen;

static void hurry(struct irq_work *work)
{
	gpuprof_stream_wake(gpuprof_session.stream);
	gpuprof_region_kick();
	mod_delayed_work(system_dfl_wq, &tick_work, 0);
}

void gpuprof_session_hurry(void)
{
	irq_work_queue(&hurry_work);
}

void gpuprof_session_lose(enum gpuprof_loss cause, unsigned long count)
{
	atomic_long_add(count, &unrecorded[cause]);
}

u64 gpuprof_session_lost(void)
{
	return gpuprof_session.lost +
	       gpuprof_rings_lost(gpuprof_session.stream->rings);
}

static void record_losses(void)
{
	u64 now = gpuprof_now();
	unsigned int cause;

	/* A flip that was missed before the window opened still matters. */
	if (!READ_ONCE(gpuprof_live_rings))
		return;

	gpuprof_session_lose(GPUPROF_LOSS_PROBE, gpuprof_hooks_take_missed());
	for (cause = 0; cause < ARRAY_SIZE(unrecorded); cause++) {
		unsigned long count = atomic_long_xchg(&unrecorded[cause], 0);

		if (count)
			gpuprof_record_loss(cause, count, losses_recorded_ns);
		gpuprof_session.lost += count;
	}
	losses_recorded_ns = now;
}

static void set_anchors(void)
{
	u64 boot = ktime_mono_to_any(0, TK_OFFS_BOOT);
	u64 real = ktime_mono_to_any(0, TK_OFFS_REAL);

	gpuprof_state_set_value(GPUPROF_REC_ANCHOR, 0, 0,
				GPUPROF_ANCHOR_REALTIME, 0, real - boot);
	gpuprof_state_set_value(GPUPROF_REC_ANCHOR, 0, 0,
				GPUPROF_ANCHOR_MONOTONIC, 0, -boot);
}

static void announce(enum gpuprof_state state)
{
	if (gpuprof_session.state != state) {
		gpuprof_session.state = state;
		gpuprof_netlink_notify();
	}
}

static void free_tables(void)
{
	gpuprof_jobs_uninit();
	gpuprof_processes_uninit();
	gpuprof_state_uninit();
}

static void finish(void)
{
	struct gpuprof_session *session = &gpuprof_session;
	struct gpuprof_gpu *gpu;

	gpuprof_for_each_gpu(gpu)
		gpuprof_sampler_stop(gpu);
	gpuprof_memory_poll(true);
	record_losses();
	gpuprof_cost_record();
	gpuprof_window_shut();

	gpuprof_for_each_gpu(gpu)
		gpuprof_gpu_leave_session(gpu);
	gpuprof_hooks_disarm();
	/* Whoever still saw the window open had interrupts off. */
	synchronize_rcu();
	irq_work_sync(&hurry_work);
	gpuprof_region_stop();

	gpuprof_describe();
	gpuprof_sources_stop();
	free_tables();
	if (session->mm)
		mmput(session->mm);
	session->mm = NULL;

	gpuprof_rings_seal(session->stream->rings);
	gpuprof_describe_end();
	gpuprof_stream_end(session->stream);
	announce(GPUPROF_STATE_ENDED);
}

/* A session that nobody drains ends when a ring is full. */
static bool has_overflowed(void)
{
	u64 before = ring_losses_seen;

	ring_losses_seen = gpuprof_rings_lost(gpuprof_session.stream->rings);
	return ring_losses_seen != before &&
	       !gpuprof_stream_is_drained(gpuprof_session.stream);
}

static void tick(struct work_struct *work)
{
	struct gpuprof_stream *stream;
	u64 now = gpuprof_now();
	bool full, repeat, is_eager;
	struct gpuprof_gpu *gpu;

	/* Writers have interrupts off: after this, all before @now is in. */
	synchronize_rcu();

	mutex_lock(&gpuprof_lock);
	if (!gpuprof_session_is_running())
		goto out;

	stream = gpuprof_session.stream;
	gpuprof_stream_advance(stream,
			       min(now, gpuprof_rings_settle(stream->rings)));
	repeat = now > repeated_ns + REPEAT_NS;
	gpuprof_region_kick();
	/* At boot, a GPU's first job can follow hard on its node. */
	is_eager = gpuprof_gpus_probe_again() &&
		   gpuprof_session.settings->at_load;
	gpuprof_sources_poll();
	gpuprof_for_each_gpu(gpu)
		gpuprof_governor_record(gpu);
	gpuprof_memory_poll(repeat);
	record_losses();
	if (repeat) {
		repeated_ns = now;
		gpuprof_processes_prune();
		gpuprof_cost_record();
		set_anchors();
		gpuprof_state_replay();
		gpuprof_describe();
	}

	full = has_overflowed();
	if (full)
		gpuprof_window_close("full");
	announce(gpuprof_window_state());
	if (full) {
		finish();
	} else if (gpuprof_window_is_done()) {
		/* A log's last piece may have begun after the last replay. */
		gpuprof_state_replay();
		finish();
	} else {
		queue_delayed_work(system_dfl_wq, &tick_work,
				   is_eager ? 1 : TICK_JIFFIES);
	}
out:
	mutex_unlock(&gpuprof_lock);
}

static void replace(struct gpuprof_settings *settings,
		    struct gpuprof_stream *stream)
{
	gpuprof_settings_free(gpuprof_session.settings);
	gpuprof_stream_put(gpuprof_session.stream);
	gpuprof_session.settings = settings;
	gpuprof_session.stream = stream;
}

/* Nothing here can fail: what does not attach costs only its own feature. */
static void arm(void)
{
	struct gpuprof_session *session = &gpuprof_session;
	struct gpuprof_gpu *gpu;

	session->id++;
	session->mm = get_task_mm(current);
	session->lost = 0;
	session->snapshots = 0;
	session->answered = 0;
	session->trouble[0] = '\0';
	memset(unrecorded, 0, sizeof(unrecorded));
	ring_losses_seen = 0;

	gpuprof_region_start(session->stream);
	gpuprof_frames_reset();
	gpuprof_window_reset();
	gpuprof_sources_arm();
	gpuprof_for_each_gpu(gpu)
		gpuprof_gpu_join_session(gpu);
	set_anchors();

	gpuprof_cost_reset();
	gpuprof_window_arm();
	losses_recorded_ns = gpuprof_window_armed_ns();
	repeated_ns = losses_recorded_ns;
	gpuprof_describe();
	gpuprof_for_each_gpu(gpu)
		gpuprof_sampler_start(gpu);

	announce(gpuprof_window_state());
	mod_delayed_work(system_dfl_wq, &tick_work, 0);
}

/**
 * gpuprof_session_start() - arm a new session
 * @settings: checked and complete. On success the session owns them.
 * @drain: the open device that will drain it, or NULL
 * @why: on failure, set to a sentence for the user
 *
 * Return: 0, or an error, in which case the last session is as it was.
 */
int gpuprof_session_start(struct gpuprof_settings *settings, struct file *drain,
			  const char **why)
{
	struct gpuprof_stream *stream = gpuprof_session.stream;
	int err;

	if (gpuprof_session_is_running()) {
		*why = "a session is already running";
		return -EBUSY;
	}
	/* A flight recorder is meant to let most of it go. */
	if (stream && !gpuprof_stream_is_saved(stream) && !settings->discard &&
	    !gpuprof_session.settings->flight_ns) {
		*why = "the last session is not saved";
		return -EEXIST;
	}

	*why = "not enough memory for the buffers";
	stream = gpuprof_stream_new((unsigned long)settings->buffer_kb << 10);
	if (!stream)
		return -ENOMEM;

	err = gpuprof_state_init()	       ?:
		      gpuprof_processes_init() ?:
						 gpuprof_jobs_init();
	if (err)
		goto err_tables;

	err = gpuprof_sources_start();
	if (err)
		goto err_tables;

	err = drain ? gpuprof_device_set_drain(drain, stream) : 0;
	if (err) {
		*why = "the drain must be a newly opened /dev/" GPUPROF_DEVICE;
		goto err_sources;
	}

	gpuprof_gpus_probe_again();
	replace(settings, stream);
	arm();
	return 0;

err_sources:
	gpuprof_sources_stop();
err_tables:
	free_tables();
	gpuprof_stream_put(stream);
	return err;
}

/* Starts the counters that have waited for an address space. */
void gpuprof_session_lend(void)
{
	struct gpuprof_gpu *gpu;

	if (!gpuprof_session_is_running() || gpuprof_session.mm)
		return;

	gpuprof_session.mm = get_task_mm(current);
	gpuprof_for_each_gpu(gpu) {
		if (gpu->driver->counters && gpu->driver->counters->needs_mm)
			gpuprof_sampler_start(gpu);
	}
}

/* Nobody may be left to end a session that has changed the GPU, so this does. */
void gpuprof_session_lose_drain(const struct gpuprof_stream *stream)
{
	const struct gpuprof_settings *settings = gpuprof_session.settings;

	if (stream == gpuprof_session.stream &&
	    (settings->pin_clock || settings->lift_guard ||
	     settings->flight_ns))
		gpuprof_window_close("drain");
}

int gpuprof_session_init(void)
{
	init_irq_work(&hurry_work, hurry);
	gpuprof_window_init();
	return 0;
}

void gpuprof_session_uninit(void)
{
	mutex_lock(&gpuprof_lock);
	if (gpuprof_session_is_running()) {
		gpuprof_window_close("stop");
		finish();
	}
	replace(NULL, NULL);
	mutex_unlock(&gpuprof_lock);
	cancel_delayed_work_sync(&tick_work);
}
