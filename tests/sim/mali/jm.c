// SPDX-License-Identifier: GPL-2.0
/*
 * The stand-in's job manager: a Mali-G52. Unlike kbase's model, its jobs take
 * time, which follows the clock, and end in an interrupt.
 */
#include <linux/pm_runtime.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "sim.h"

#define SLOTS 2
#define ATOMS 256

struct atom {
	struct sim_context *context;
	struct list_head link; /* in a slot's queue, or the context's events */
	struct work_struct work;
	struct atom *after;
	u64 chain;
	u32 needs;
	u32 code;
	bool is_live;
};

struct slot {
	struct sim_device *device;
	struct list_head ready;
	struct atom *running;
	struct atom *next;
	struct hrtimer timer;
};

struct scheduler {
	spinlock_t lock; /* kbase's hwaccess_lock: protects the slots */
	struct slot slots[SLOTS];
};

struct queues {
	struct mutex lock; /* protects the atoms that are in no slot */
	struct atom atoms[ATOMS];
	struct list_head events;
	unsigned int live;
	wait_queue_head_t wait;
};

static struct slot *slot_of(const struct atom *atom)
{
	struct scheduler *scheduler = atom->context->device->scheduler;

	return &scheduler->slots[atom->needs != MALI_NEEDS_FRAGMENT];
}

static void run(struct slot *slot)
{
	u64 cycles = slot->running->chain & SIM_CHAIN_CYCLES;

	if (slot->running->chain & SIM_CHAIN_PREEMPT)
		cycles /= 2;
	slot->running->chain -= cycles;
	hrtimer_start(&slot->timer,
		      div_u64(cycles * NSEC_PER_SEC,
			      READ_ONCE(slot->device->hz)),
		      HRTIMER_MODE_REL);
}

__hookable void kbase_job_hw_submit(struct sim_device *device,
				    struct atom *atom, unsigned int index)
{
	struct slot *slot = slot_of(atom);

	if (slot->running) {
		slot->next = atom;
	} else {
		slot->running = atom;
		run(slot);
	}
}

static void refill(struct slot *slot)
{
	while (!slot->next && !list_empty(&slot->ready)) {
		struct atom *atom =
			list_first_entry(&slot->ready, struct atom, link);

		list_del(&atom->link);
		kbase_job_hw_submit(slot->device, atom,
				    atom->needs != MALI_NEEDS_FRAGMENT);
	}
}

__hookable void kbase_jd_done(struct atom *atom, unsigned int index)
{
	queue_work(system_highpri_wq, &atom->work);
}

__hookable void kbase_js_unpull(struct sim_context *context, struct atom *atom)
{
	list_add(&atom->link, &slot_of(atom)->ready);
}

__hookable void kbase_gpu_complete_hw(struct sim_device *device,
				      unsigned int index, u32 code)
{
	struct slot *slot =
		&((struct scheduler *)device->scheduler)->slots[index];
	struct atom *atom = slot->running, *next = slot->next;

	slot->running = NULL;
	slot->next = NULL;
	atom->code = code;
	if (code == MALI_CODE_STOPPED) {
		if (next)
			kbase_js_unpull(next->context, next);
		kbase_js_unpull(atom->context, atom);
	} else {
		kbase_jd_done(atom, index);
		slot->running = code == MALI_CODE_DONE ? next : NULL;
		if (slot->running)
			run(slot);
		else if (next)
			kbase_job_hw_submit(device, next, index);
	}
	refill(slot);
}

static enum hrtimer_restart interrupt(struct hrtimer *timer)
{
	struct slot *slot = container_of(timer, struct slot, timer);
	struct scheduler *scheduler = slot->device->scheduler;
	unsigned long flags;
	u32 code;

	spin_lock_irqsave(&scheduler->lock, flags);
	code = slot->running->chain & SIM_CHAIN_FAULT ? MALI_CODE_FAULT :
							MALI_CODE_DONE;
	if (slot->running->chain & SIM_CHAIN_PREEMPT)
		code = MALI_CODE_STOPPED;
	slot->running->chain &= ~SIM_CHAIN_PREEMPT;
	kbase_gpu_complete_hw(slot->device, slot - scheduler->slots, code);
	spin_unlock_irqrestore(&scheduler->lock, flags);
	return HRTIMER_NORESTART;
}

/* An atom that must wait is left out, and added again when it may run. */
__hookable void kbasep_js_add_job(struct sim_context *context,
				  struct atom *atom)
{
	struct scheduler *scheduler = context->device->scheduler;

	if (atom->after)
		return;
	spin_lock_irq(&scheduler->lock);
	list_add_tail(&atom->link, &slot_of(atom)->ready);
	refill(slot_of(atom));
	spin_unlock_irq(&scheduler->lock);
}

static void release(struct atom *atom)
{
	if (atom->needs != MALI_NEEDS_NOTHING)
		kbasep_js_add_job(atom->context, atom);
	else if (!atom->after)
		queue_work(system_highpri_wq, &atom->work);
}

static void finish(struct work_struct *work)
{
	struct atom *atom = container_of(work, struct atom, work), *each;
	struct device *dev = atom->context->device->dev;
	struct queues *queues = atom->context->queues;

	mutex_lock(&queues->lock);
	atom->is_live = false;
	for (each = queues->atoms; each < queues->atoms + ATOMS; each++) {
		if (each->after == atom) {
			each->after = NULL;
			release(each);
		}
	}
	list_add_tail(&atom->link, &queues->events);
	pm_runtime_mark_last_busy(dev);
	pm_runtime_put_autosuspend(dev);
	queues->live--;
	wake_up(&queues->wait);
	mutex_unlock(&queues->lock);
}

static int submit_atom(struct sim_context *context,
		       const struct mali_atom *given)
{
	struct queues *queues = context->queues;
	struct atom *atom = &queues->atoms[given->number];
	struct atom *after = &queues->atoms[given->after];

	if (atom->code)
		return -EBUSY;
	pm_runtime_get_sync(context->device->dev);
	atom->chain = given->chain;
	atom->needs = given->needs;
	atom->code = MALI_CODE_DONE;
	atom->after = given->after && after->is_live ? after : NULL;
	atom->is_live = true;
	queues->live++;
	release(atom);
	return 0;
}

static long jm_ioctl(struct sim_context *context, unsigned int cmd, void *arg)
{
	const struct mali_submit *submit = arg;
	const struct mali_atom __user *atoms = u64_to_user_ptr(submit->atoms);
	struct queues *queues = context->queues;
	struct mali_atom atom;
	unsigned int i;
	int err = 0;

	if (cmd != MALI_SUBMIT)
		return -ENOIOCTLCMD;
	if (submit->stride != sizeof(atom))
		return -EINVAL;

	for (i = 0; !err && i < submit->count; i++) {
		if (copy_from_user(&atom, &atoms[i], sizeof(atom)))
			return -EFAULT;
		mutex_lock(&queues->lock);
		err = submit_atom(context, &atom);
		mutex_unlock(&queues->lock);
	}
	return err;
}

static ssize_t jm_read(struct sim_context *context, char __user *buf,
		       size_t count)
{
	struct queues *queues = context->queues;
	struct mali_event event = {};
	struct atom *atom;

	if (count < sizeof(event))
		return -ENOBUFS;
	if (wait_event_interruptible(queues->wait,
				     !list_empty(&queues->events)))
		return -ERESTARTSYS;

	mutex_lock(&queues->lock);
	atom = list_first_entry(&queues->events, struct atom, link);
	list_del(&atom->link);
	event.code = atom->code;
	event.number = atom - queues->atoms;
	atom->code = 0;
	mutex_unlock(&queues->lock);
	return copy_to_user(buf, &event, sizeof(event)) ? -EFAULT :
							  sizeof(event);
}

static int jm_open(struct sim_context *context)
{
	struct queues *queues = kvzalloc(sizeof(*queues), GFP_KERNEL);
	unsigned int i;

	if (!queues)
		return -ENOMEM;
	mutex_init(&queues->lock);
	INIT_LIST_HEAD(&queues->events);
	init_waitqueue_head(&queues->wait);
	for (i = 0; i < ATOMS; i++) {
		queues->atoms[i].context = context;
		INIT_WORK(&queues->atoms[i].work, finish);
	}
	context->queues = queues;
	return 0;
}

static void jm_close(struct sim_context *context)
{
	struct queues *queues = context->queues;
	unsigned int i;

	wait_event(queues->wait, !READ_ONCE(queues->live));
	for (i = 0; i < ATOMS; i++)
		flush_work(&queues->atoms[i].work);
	kvfree(queues);
}

static int jm_add_device(struct sim_device *device)
{
	struct scheduler *scheduler =
		devm_kzalloc(device->dev, sizeof(*scheduler), GFP_KERNEL);
	struct slot *slot;

	if (!scheduler)
		return -ENOMEM;
	spin_lock_init(&scheduler->lock);
	for (slot = scheduler->slots; slot < scheduler->slots + SLOTS; slot++) {
		slot->device = device;
		INIT_LIST_HEAD(&slot->ready);
		hrtimer_setup(&slot->timer, interrupt, CLOCK_MONOTONIC,
			      HRTIMER_MODE_REL);
	}
	device->scheduler = scheduler;
	return 0;
}

const struct sim_frontend sim_frontend = {
	.product = 0x7402,
	.cores = 4,
	.counters = MALI_PLANT_VALUES_JM,
	.version_ioctl = MALI_VERSION_JM,
	.version = 11,
	.add_device = jm_add_device,
	.open = jm_open,
	.close = jm_close,
	.ioctl = jm_ioctl,
	.read = jm_read,
};
