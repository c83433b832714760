// SPDX-License-Identifier: GPL-2.0
/*
 * Writing a number to the parameter "events" makes the writer's CPU call the function that
 * the benchmark's source hooks so many times: from the task, and from soft and hard
 * interrupts that nest inside it. The first argument counts each context's calls from 1.
 * The second has the context in its lowest 5 bits, and above them the count modulo 2039.
 */
#include <linux/hrtimer.h>
#include <linux/lcm.h>
#include <linux/module.h>
#include <linux/sched.h>

#define BURST 16
#define PERIOD_NS 200000

enum level {
	TASK,
	SOFT,
	HARD,
	LEVELS
};

struct context {
	struct hrtimer timer;
	unsigned int id;
	unsigned long calls;
	atomic_t *left;
};

static bool call(struct context *context)
{
	unsigned long result;

	if (atomic_dec_if_positive(context->left) < 0)
		return false;

	context->calls++;
	result = lcm_not_zero(context->calls,
			      context->calls % 2039 << 5 | context->id);
	barrier_data(&result);
	return true;
}

static enum hrtimer_restart on_timer(struct hrtimer *timer)
{
	unsigned int i;

	for (i = 0; i < BURST; i++)
		call(container_of(timer, struct context, timer));
	hrtimer_forward_now(timer, PERIOD_NS);
	return HRTIMER_RESTART;
}

static void start(struct context *context, enum hrtimer_mode mode)
{
	hrtimer_setup(&context->timer, on_timer, CLOCK_MONOTONIC, mode);
	hrtimer_start(&context->timer, PERIOD_NS, mode);
}

static int set_events(const char *text, const struct kernel_param *param)
{
	struct context contexts[LEVELS] = {};
	unsigned int level;
	atomic_t left;
	int count, err = kstrtoint(text, 0, &count);

	if (err)
		return err;

	/* So that other CPUs can do the same meanwhile. */
	kernel_param_unlock(THIS_MODULE);
	atomic_set(&left, count);
	for (level = 0; level < LEVELS; level++) {
		contexts[level].id = raw_smp_processor_id() * LEVELS + level;
		contexts[level].left = &left;
	}
	start(&contexts[SOFT], HRTIMER_MODE_REL_PINNED_SOFT);
	start(&contexts[HARD], HRTIMER_MODE_REL_PINNED_HARD);
	while (call(&contexts[TASK]))
		cond_resched();
	hrtimer_cancel(&contexts[SOFT].timer);
	hrtimer_cancel(&contexts[HARD].timer);
	kernel_param_lock(THIS_MODULE);
	return 0;
}

static const struct kernel_param_ops events_ops = { .set = set_events };
module_param_cb(events, &events_ops, NULL, 0200);

MODULE_DESCRIPTION("Numbered events from nested contexts");
MODULE_LICENSE("GPL");
