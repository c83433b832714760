// SPDX-License-Identifier: GPL-2.0
/*
 * Reading the parameter "cost" calls a kernel function 20,000 times, and gives
 * the nanoseconds for each call in the cheapest batch, which has no interrupt in
 * it. Under QEMU's -icount, those are instructions. The function is in the kernel
 * proper, so that BPF has its type, and nothing else calls it.
 *
 * Writing a number to "events" calls it so many times, with noise.
 */
#include <linux/kprobes.h>
#include <linux/lcm.h>
#include <linux/module.h>
#include <linux/prandom.h>
#include <linux/sched.h>
#include <linux/timekeeping.h>

#define BATCHES 20
#define CALLS 1000

static bool calibrate, empty_kprobe;
module_param(calibrate, bool, 0644);
MODULE_PARM_DESC(calibrate, "Add 1000 instructions to each call");
module_param(empty_kprobe, bool, 0644);
MODULE_PARM_DESC(empty_kprobe,
		 "Put a kprobe that does nothing on the function");

static __always_inline u64 cheapest_batch(bool padded)
{
	u64 least = U64_MAX;
	int batch, call;

	for (batch = 0; batch < BATCHES; batch++) {
		u64 start = ktime_get_ns();

		for (call = 0; call < CALLS; call++) {
			unsigned long a = 12, b = 18, result;

			/* It is declared const: keep each call. */
			OPTIMIZER_HIDE_VAR(a);
			barrier_data(&a);
			result = lcm_not_zero(a, b);
			barrier_data(&result);
			if (padded)
				asm volatile(".rept 1000\nnop\n.endr");
		}
		least = min(least, ktime_get_ns() - start);
	}
	return DIV_ROUND_CLOSEST_ULL(least, CALLS);
}

static int do_nothing(struct kprobe *probe, struct pt_regs *regs)
{
	return 0;
}

static int get_cost(char *buffer, const struct kernel_param *param)
{
	struct kprobe probe = { .symbol_name = "lcm_not_zero",
				.pre_handler = do_nothing };
	int err = empty_kprobe ? register_kprobe(&probe) : 0;
	u64 cost;

	if (err)
		return err;
	cost = calibrate ? cheapest_batch(true) : cheapest_batch(false);
	if (empty_kprobe)
		unregister_kprobe(&probe);
	return sysfs_emit(buffer, "%llu\n", cost);
}

static const struct kernel_param_ops cost_ops = { .get = get_cost };
module_param_cb(cost, &cost_ops, NULL, 0400);

/* As a driver's calls come: a number that counts, one that is noisy, and uneven gaps. */
static int set_events(const char *text, const struct kernel_param *param)
{
	unsigned int count, event, spin;
	struct rnd_state noise;
	int err = kstrtouint(text, 0, &count);

	prandom_seed_state(&noise, 8);
	for (event = 1; !err && event <= count; event++) {
		unsigned long result = lcm_not_zero(
			event, 1000 + prandom_u32_state(&noise) % 100);

		barrier_data(&result);
		for (spin = prandom_u32_state(&noise) % 2048; spin; spin--)
			barrier();
		cond_resched();
	}
	return err;
}

static const struct kernel_param_ops events_ops = { .set = set_events };
module_param_cb(events, &events_ops, NULL, 0200);

MODULE_DESCRIPTION("Counts what a probe adds to a call");
MODULE_LICENSE("GPL");
