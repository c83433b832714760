// SPDX-License-Identifier: GPL-2.0
/*
 * Puts a job's GPU ticks on the CPU's clock, and finds how long it was preempted.
 *
 * The driver reads both clocks together at each submission, which is the anchor.
 *
 * A job that preempts another lies within it, and is retired first. So the time
 * that a job lost is that of the latest jobs, of a more urgent level, within its
 * span. That needs no hook in the code that switches rings, which differs with
 * each generation and is the firmware's on the newest.
 */
#include <linux/math64.h>
#include <linux/sched/clock.h>

#include "kgsl.h"
#include "ring.h"

#define SPANS 128
#define ANCHOR_AGE_MAX_NS NSEC_PER_SEC

/* How the driver's struct adreno_submit_time begins. */
struct clock_pair {
	u64 ticks;
	u64 local_ns;
};

/* In ticks. Of a job that was preempted too, @own is less than the whole. */
struct span {
	u64 begin;
	u64 end;
	u64 own;
	u16 level;
};

/* Protects all of these. */
static DEFINE_RAW_SPINLOCK(ticks_lock);
static u64 anchor_ticks, anchor_ns;
static struct span spans[SPANS];
static unsigned int next_span;

/* While no hook can find the GPU. */
void gpuprof_kgsl_ticks_reset(void)
{
	anchor_ns = 0;
	memset(spans, 0, sizeof(spans));
}

/* adreno_profile_submit_time(pair); NULL for the driver's own commands */
static void on_clock_pair(struct pt_regs *regs)
{
	const struct clock_pair *pair = gpuprof_arg(void *, regs, 0);
	s64 age_ns;

	if (!pair || !pair->ticks || !gpuprof_kgsl_gpu())
		return;

	/* If this is not the time that it should be, the structure has changed. */
	age_ns = local_clock() - pair->local_ns;
	if (abs(age_ns) > ANCHOR_AGE_MAX_NS)
		return;

	raw_spin_lock(&ticks_lock);
	anchor_ticks = pair->ticks;
	anchor_ns = gpuprof_now() - age_ns;
	raw_spin_unlock(&ticks_lock);
}

struct gpuprof_hook gpuprof_kgsl_clock_pair = {
	.name = "adreno_profile_submit_time",
	.enter = on_clock_pair,
	.witness = &gpuprof_kgsl_submit,
};

static s64 to_ns(s64 ticks)
{
	return div_s64(ticks * 625, KGSL_TICKS_PER_625_NS);
}

/* Remembers a job's span, and returns the ticks that others took from it. */
static u64 add_span(u16 level, u64 begin, u64 end)
{
	unsigned int back;
	u64 taken = 0;

	for (back = 1; level && back <= SPANS; back++) {
		const struct span *span = &spans[(next_span - back) % SPANS];

		if (span->level >= level && span->end <= begin)
			break;
		if (span->level < level && span->begin >= begin &&
		    span->end <= end)
			taken += span->own;
	}
	taken = min(taken, end - begin);
	spans[next_span++ % SPANS] =
		(struct span){ begin, end, end - begin - taken, level };
	return taken;
}

/* For a job that has just been retired. Returns false if its ticks are of no use. */
bool gpuprof_kgsl_place(struct gpuprof_job_times *times, u16 level, u64 begin,
			u64 end)
{
	bool is_known;

	raw_spin_lock(&ticks_lock);
	is_known = anchor_ns && begin && begin <= end;
	if (is_known) {
		times->end_ns = min(anchor_ns + to_ns(end - anchor_ticks),
				    gpuprof_now());
		times->begin_ns = times->end_ns - to_ns(end - begin);
		times->preempted_ns = to_ns(add_span(level, begin, end));
		is_known = times->begin_ns <= times->end_ns;
	}
	raw_spin_unlock(&ticks_lock);
	return is_known;
}
