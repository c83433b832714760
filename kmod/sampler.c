// SPDX-License-Identifier: GPL-2.0
/*
 * Samples each GPU's counters: at boundaries, when it goes idle, and on a timer.
 *
 * A sample is the dearest thing that a session does, so none is taken that would
 * say nothing new: at a boundary that finds the GPU still idle, or on the timer
 * just after another.
 *
 * Reading counters sleeps, so hooks and the timer only queue work. Requests
 * that come faster than the driver answers are merged, and no count is lost,
 * since each sample is the increase since the last.
 *
 * A driver's user ABI copies from user addresses. For that, the work borrows the
 * address space of whoever started the session.
 */
#include <linux/hrtimer.h>
#include <linux/jhash.h>
#include <linux/kthread.h>
#include <linux/sched/mm.h>
#include <linux/slab.h>

#include "cost.h"
#include "describe.h"
#include "job.h"
#include "ring.h"
#include "sampler.h"
#include "session.h"
#include "source.h"
#include "stream.h"
#include "window.h"
#include "worker.h"

#define LEB128_MAX_BYTES 10
/* So that rings which nobody drains last, however often the GPU goes idle. */
#define UNDRAINED_IDLE_NS (NSEC_PER_SEC / 60)

enum phase {
	WAITING,
	COUNTING,
	OVER
};

/**
 * struct sampler - one GPU's; its work changes all but @stopping, @idle_ns and @asked_ns
 * @gpu: whose
 * @ops: its driver's
 * @mm: the address space to borrow, if they need one
 * @work: opens the counters, or takes a sample
 * @timer: queues @work
 * @phase: WAITING until the driver lets it in
 * @stopping: take the last sample, and close
 * @only_identify: do not count
 * @was_off: the GPU was suspended at the last sample
 * @last_ns: when that was
 * @idle_ns: when the GPU's going idle last asked for one
 * @asked_ns: when that or a boundary did
 * @layout: the number of @counters' descriptor
 * @counters: those being counted
 * @values: the sample being taken
 * @record: and its record
 * @record_room: for the encoded values, or for the layout
 */
struct sampler {
	struct gpuprof_gpu *gpu;
	const struct gpuprof_counter_ops *ops;
	struct mm_struct *mm;
	struct work_struct work;
	struct hrtimer timer;
	enum phase phase;
	bool stopping;
	bool only_identify;
	bool was_off;
	u64 last_ns;
	u64 idle_ns;
	u64 asked_ns;
	u32 layout;
	struct gpuprof_counters counters;
	u64 values[GPUPROF_MAX_COUNTERS];
	struct gpuprof_sample record;
	u8 record_room[GPUPROF_MAX_COUNTERS * LEB128_MAX_BYTES];
};

static struct sampler __rcu *samplers[GPUPROF_MAX_GPUS];

static u8 *put_leb128(u8 *out, u64 value)
{
	for (; value >= 0x80; value >>= 7)
		*out++ = value | 0x80;
	*out++ = value;
	return out;
}

static size_t encode(u8 *start, const u64 *values, unsigned int count)
{
	const u64 *end = values + count;
	u8 *out = start;

	while (values < end) {
		const u64 *first = values++;

		out = put_leb128(out, *first);
		if (*first)
			continue;
		while (values < end && !*values)
			values++;
		out = put_leb128(out, values - first - 1);
	}
	while ((out - start) % 8)
		*out++ = 0;
	return out - start;
}

static void take_sample(struct sampler *sampler)
{
	struct gpuprof_sample *record = &sampler->record;
	size_t bytes = sampler->counters.count * sizeof(u64);
	struct gpuprof_gpu *gpu = sampler->gpu;
	u64 began_ns = gpuprof_now();
	bool is_off;

	memset(sampler->values, 0, bytes);
	record->flags = sampler->ops->read(gpu, sampler->values);

	is_off = gpuprof_gpu_is_off(gpu);
	if (is_off && sampler->was_off && !record->flags &&
	    !memchr_inv(sampler->values, 0, bytes))
		record->flags |= GPUPROF_SAMPLE_OFF;
	sampler->was_off = is_off;

	record->head.type = GPUPROF_REC_COUNTERS;
	record->head.unit = gpu->index;
	record->head.size = sizeof(*record);
	if (!(record->flags & GPUPROF_SAMPLE_FAILED))
		record->head.size += encode(sampler->record_room,
					    sampler->values,
					    sampler->counters.count);
	record->begin_ns = sampler->last_ns;
	record->layout = sampler->layout;
	sampler->last_ns = gpuprof_record_copy(&record->head);
	gpuprof_cost_add_sample(sampler->last_ns - began_ns);
}

/* As "block:first-last,...", for a tool that must offer them before a session. */
static void describe_ranges(struct gpuprof_props *props,
			    const struct gpuprof_counters *all)
{
	unsigned int first, last;
	char text[256];
	int len = 0;

	for (first = 0; first < all->count; first = last + 1) {
		last = first;
		while (last + 1 < all->count &&
		       all->ids[last + 1] == all->ids[last] + 1)
			last++;
		len += scnprintf(text + len, sizeof(text) - len, ",%u:%u-%u",
				 GPUPROF_COUNTER_BLOCK(all->ids[first]),
				 GPUPROF_COUNTER_INDEX(all->ids[first]),
				 GPUPROF_COUNTER_INDEX(all->ids[last]));
	}
	if (len)
		gpuprof_props_add(props, "counters=%s", text + 1);
}

static noinline_for_stack int identify(struct sampler *sampler)
{
	struct gpuprof_gpu *gpu = sampler->gpu;
	struct gpuprof_props props = {};
	int err;

	sampler->counters.count = 0;
	err = sampler->ops->identify(gpu, &props, &sampler->counters);
	describe_ranges(&props, &sampler->counters);

	mutex_lock(&gpu->lock);
	gpu->identity = props;
	if (!err)
		gpu->trouble[0] = '\0';
	mutex_unlock(&gpu->lock);
	return err;
}

static void keep_wanted(struct gpuprof_counters *counters, u8 gpu)
{
	unsigned int i, kept = 0;

	for (i = 0; i < counters->count; i++) {
		if (gpuprof_settings_want_counter(gpuprof_session.settings, gpu,
						  counters->ids[i]))
			counters->ids[kept++] = counters->ids[i];
	}
	counters->count = kept;
}

static int describe_layout(struct sampler *sampler)
{
	const struct gpuprof_counters *counters = &sampler->counters;
	struct gpuprof_layout *layout = (void *)sampler->record_room;

	sampler->layout = jhash2(counters->ids, counters->count, 0);
	*layout = (struct gpuprof_layout){
		.head.type = GPUPROF_REC_LAYOUT,
		.head.unit = sampler->gpu->index,
		.head.pid = sampler->layout,
		.head.ts = gpuprof_window_armed_ns(),
		.count = counters->count,
	};
	memcpy(layout->ids, counters->ids, counters->count * sizeof(u32));
	return gpuprof_stream_describe(
		gpuprof_session.stream, &layout->head, &layout->count,
		struct_size(layout, ids, layout->count) - sizeof(layout->head));
}

static int start_counting(struct sampler *sampler)
{
	struct gpuprof_gpu *gpu = sampler->gpu;
	int err;

	keep_wanted(&sampler->counters, gpu->index);
	if (!sampler->counters.count)
		return -ENODATA;

	err = sampler->ops->open(gpu, &sampler->counters);
	if (err)
		return err;
	sampler->was_off = gpuprof_gpu_is_off(gpu);
	sampler->last_ns = gpuprof_now();

	err = describe_layout(sampler);
	if (err) {
		sampler->ops->close(gpu);
		gpuprof_gpu_set_trouble(gpu,
					"their layout cannot be stored (%pe)",
					ERR_PTR(err));
	}
	return err;
}

static void try_to_open(struct sampler *sampler)
{
	int err = identify(sampler);

	sampler->phase = OVER;
	if (sampler->only_identify)
		return;

	err = err ?: start_counting(sampler);
	if (!err || err == -EAGAIN)
		sampler->phase = err ? WAITING : COUNTING;
	gpuprof_describe_gpu(sampler->gpu);
}

static void work(struct work_struct *work)
{
	struct sampler *sampler = container_of(work, struct sampler, work);
	bool stopping = READ_ONCE(sampler->stopping);

	if (sampler->phase == OVER)
		return;

	if (sampler->mm)
		kthread_use_mm(sampler->mm);
	if (sampler->phase == COUNTING) {
		take_sample(sampler);
		if (stopping)
			sampler->ops->close(sampler->gpu);
	} else if (!stopping) {
		try_to_open(sampler);
	}
	if (stopping)
		sampler->phase = OVER;
	if (sampler->mm)
		kthread_unuse_mm(sampler->mm);
}

static void run(struct sampler *sampler)
{
	gpuprof_worker_queue(&sampler->work);
	flush_work(&sampler->work);
}

static ktime_t period(void)
{
	return NSEC_PER_SEC / gpuprof_session.settings->sample_hz;
}

static enum hrtimer_restart on_timer(struct hrtimer *timer)
{
	struct sampler *sampler = container_of(timer, struct sampler, timer);

	if (READ_ONCE(sampler->phase) == OVER)
		return HRTIMER_NORESTART;

	if (gpuprof_now() - READ_ONCE(sampler->asked_ns) > period() / 2)
		gpuprof_worker_queue(&sampler->work);
	hrtimer_forward_now(timer, period());
	return HRTIMER_RESTART;
}

static void ask(struct sampler *sampler, u64 now)
{
	WRITE_ONCE(sampler->asked_ns, now);
	gpuprof_worker_queue(&sampler->work);
}

/* The GPU has gone idle. Returns whether a sample will follow. */
bool gpuprof_sampler_kick(u8 gpu)
{
	struct sampler *sampler = rcu_dereference_sched(samplers[gpu]);
	u64 now;

	if (!sampler)
		return false;

	now = gpuprof_now();
	if (!gpuprof_stream_is_drained(gpuprof_session.stream) &&
	    now < READ_ONCE(sampler->idle_ns) + UNDRAINED_IDLE_NS)
		return false;

	WRITE_ONCE(sampler->idle_ns, now);
	ask(sampler, now);
	return true;
}

/* A frame has ended, or the window has opened. */
void gpuprof_samplers_kick(u64 now)
{
	u8 gpu;

	for (gpu = 0; gpu < GPUPROF_MAX_GPUS; gpu++) {
		struct sampler *sampler = rcu_dereference_sched(samplers[gpu]);

		if (sampler && !gpuprof_jobs_are_sampled(gpu))
			ask(sampler, now);
	}
}

static struct sampler *sampler_new(struct gpuprof_gpu *gpu,
				   struct mm_struct *mm)
{
	struct sampler *sampler;

	if (!gpu->dev || !gpu->driver->counters)
		return NULL;
	if (gpu->driver->counters->needs_mm && !mm) {
		gpuprof_gpu_set_trouble(
			gpu,
			"no process started the session: 'gpuprofctl save' starts them");
		return NULL;
	}

	sampler = kvzalloc(sizeof(*sampler), GFP_KERNEL);
	if (!sampler) {
		gpuprof_gpu_set_trouble(gpu, "out of memory");
		return NULL;
	}
	sampler->gpu = gpu;
	sampler->ops = gpu->driver->counters;
	sampler->mm = sampler->ops->needs_mm ? mm : NULL;
	INIT_WORK(&sampler->work, work);
	return sampler;
}

/* Counting has begun when this returns, if the driver allows it yet. */
void gpuprof_sampler_start(struct gpuprof_gpu *gpu)
{
	struct sampler *sampler = sampler_new(gpu, gpuprof_session.mm);

	if (!sampler) {
		gpuprof_describe_gpu(gpu);
		return;
	}

	run(sampler);
	if (sampler->phase == OVER) {
		kvfree(sampler);
		return;
	}
	hrtimer_setup(&sampler->timer, on_timer, CLOCK_MONOTONIC,
		      HRTIMER_MODE_REL);
	hrtimer_start(&sampler->timer, period(), HRTIMER_MODE_REL);
	rcu_assign_pointer(samplers[gpu->index], sampler);
}

/* Takes a last sample. The driver is not in use when this returns. */
void gpuprof_sampler_stop(struct gpuprof_gpu *gpu)
{
	struct sampler *sampler;

	sampler = rcu_replace_pointer(samplers[gpu->index], NULL,
				      lockdep_is_held(&gpuprof_lock));
	if (!sampler)
		return;

	hrtimer_cancel(&sampler->timer);
	WRITE_ONCE(sampler->stopping, true);
	run(sampler);
	synchronize_rcu();
	cancel_work_sync(&sampler->work);
	kvfree(sampler);
}

/* Reads the hardware's properties, if that has not been done, for the caller. */
void gpuprof_sampler_identify(struct gpuprof_gpu *gpu)
{
	struct sampler *sampler;

	if (READ_ONCE(gpu->identity.size))
		return;

	sampler = sampler_new(gpu, current->mm);
	if (sampler) {
		sampler->only_identify = true;
		run(sampler);
		kvfree(sampler);
	}
}
