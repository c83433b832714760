// SPDX-License-Identifier: GPL-2.0
/* Submits and retires jobs, and plays the GPU: the most urgent one runs. */
#include <linux/sched/clock.h>
#include <linux/slab.h>

#include "sim.h"

#define STEP_NS (500 * NSEC_PER_USEC)
#define HANG_NS (2 * NSEC_PER_SEC)
#define TYPE_COMMAND BIT(0)
#define TYPE_MARKER BIT(1)
#define PRIORITIES_PER_RING 4

static struct hrtimer timer;
static struct work_struct retire_work;
static DECLARE_WAIT_QUEUE_HEAD(retirements);

/* Protects these, and the jobs on them. */
static DEFINE_RAW_SPINLOCK(job_lock);
static struct list_head rings[SIM_LEVELS];
static LIST_HEAD(finished);
static u64 stepped_ns;

__hookable int adreno_verify_cmdobj(void *file, struct context *context,
				    struct drawobj **objects, u32 count)
{
	return objects[0]->type == TYPE_COMMAND && objects[0]->left < 0 ?
		       -EINVAL :
		       0;
}

__hookable void adreno_profile_submit_time(struct clock_pair *pair)
{
}

__hookable void log_kgsl_cmdbatch_submitted_event(u32 context, u32 timestamp,
						  u32 priority, u64 flags)
{
}

__hookable void log_kgsl_cmdbatch_retired_event(u32 context, u32 timestamp,
						u32 priority, u64 flags,
						u64 begin, u64 end)
{
}

__hookable void kgsl_drawobj_destroy(struct drawobj *object)
{
	kfree(object);
}

__hookable void adreno_drawctxt_set_guilty(struct sim_device *device,
					   struct context *context)
{
	context->is_guilty = true;
}

static struct drawobj *most_urgent(void)
{
	unsigned int ring;

	for (ring = 0; ring < SIM_LEVELS; ring++) {
		if (!list_empty(&rings[ring]))
			return list_first_entry(&rings[ring], struct drawobj,
						link);
	}
	return NULL;
}

/* A job that is given up has no end, and neither have those behind it. */
static enum hrtimer_restart step(struct hrtimer *unused)
{
	static struct drawobj *running;
	u64 now = ktime_get_ns();
	struct drawobj *job;

	raw_spin_lock(&job_lock);
	if (running) {
		running->left -=
			sim_adreno_job_done(running->time, now - stepped_ns);
		if (running->left <= 0) {
			sim_adreno_count(running->weight);
			running->end_ticks = adreno_ticks();
			list_move_tail(&running->link, &finished);
		} else if (div_u64((adreno_ticks() - running->begin_ticks) *
					   625,
				   KGSL_TICKS_PER_625_NS) > HANG_NS) {
			list_splice_tail_init(
				&rings[running->context->priority /
				       PRIORITIES_PER_RING],
				&finished);
		}
	}
	stepped_ns = now;
	job = most_urgent();
	running = job;
	if (job) {
		job->begin_ticks = job->begin_ticks ?: adreno_ticks();
		hrtimer_start(&timer, STEP_NS, HRTIMER_MODE_REL_HARD);
	}
	if (!list_empty(&finished))
		schedule_work(&retire_work);
	raw_spin_unlock(&job_lock);
	return HRTIMER_NORESTART;
}

static void retire(struct drawobj *job)
{
	struct context *context = job->context;
	u32 timestamp = job->timestamp;

	if (job->end_ticks || job->type == TYPE_MARKER)
		log_kgsl_cmdbatch_retired_event(context->id, timestamp,
						context->priority, job->flags,
						job->begin_ticks,
						job->end_ticks);
	else if (!context->is_guilty)
		adreno_drawctxt_set_guilty(job->device, context);
	kgsl_drawobj_destroy(job);
	WRITE_ONCE(context->retired, timestamp);
	wake_up_all(&retirements);
}

static void retire_finished(struct work_struct *work)
{
	struct drawobj *job, *next;
	LIST_HEAD(list);

	mutex_lock(&sim_device.lock);
	raw_spin_lock_irq(&job_lock);
	list_splice_init(&finished, &list);
	raw_spin_unlock_irq(&job_lock);

	list_for_each_entry_safe(job, next, &list, link) {
		retire(job);
		sim_release();
	}
	mutex_unlock(&sim_device.lock);
}

static void submit(struct drawobj *job)
{
	const struct context *context = job->context;
	struct clock_pair pair;

	sim_hold();
	local_irq_disable();
	pair = (struct clock_pair){ adreno_ticks(), local_clock() };
	local_irq_enable();
	adreno_profile_submit_time(&pair);

	raw_spin_lock_irq(&job_lock);
	if (!most_urgent())
		hrtimer_start(&timer, 0, HRTIMER_MODE_REL_HARD);
	list_add_tail(&job->link,
		      &rings[context->priority / PRIORITIES_PER_RING]);
	raw_spin_unlock_irq(&job_lock);
	log_kgsl_cmdbatch_submitted_event(context->id, job->timestamp,
					  context->priority, job->flags);
}

/* With no @words, the buffer is one that kgsl refuses. */
long sim_queue(struct context *context, struct kgsl_command *command,
	       const u32 *words)
{
	struct drawobj *job = kzalloc(sizeof(*job), GFP_KERNEL);
	int err;

	if (!job)
		return -ENOMEM;
	job->device = &sim_device;
	job->context = context;
	job->type = command->flags & KGSL_MARKER ? TYPE_MARKER : TYPE_COMMAND;
	job->flags = command->flags;
	job->weight = words ? words[1] : 0;
	job->time = words ? words[2] : 0;
	job->left = words ? sim_adreno_job_size(job->time) : -1;
	err = adreno_verify_cmdobj(NULL, context, &job, 1);
	if (err) {
		kgsl_drawobj_destroy(job);
		return err;
	}

	mutex_lock(&sim_device.lock);
	job->timestamp = ++context->queued;
	command->timestamp = job->timestamp;
	if (job->type == TYPE_MARKER)
		retire(job);
	else
		submit(job);
	mutex_unlock(&sim_device.lock);
	return 0;
}

long sim_wait(const struct context *context, u32 timestamp)
{
	wait_event(retirements, READ_ONCE(context->retired) >= timestamp);
	return context->is_guilty ? -EDEADLK : 0;
}

void sim_dispatch_init(void)
{
	unsigned int ring;

	for (ring = 0; ring < SIM_LEVELS; ring++)
		INIT_LIST_HEAD(&rings[ring]);
	hrtimer_setup(&timer, step, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
	INIT_WORK(&retire_work, retire_finished);
}

void sim_dispatch_uninit(void)
{
	hrtimer_cancel(&timer);
	cancel_work_sync(&retire_work);
}
