// SPDX-License-Identifier: GPL-2.0
/*
 * Serves entry hooks through ftrace. On arm64 a kprobe always traps, and costs
 * several times as much.
 *
 * All hooks share one ftrace_ops. With one each, a kernel that has no per-site
 * trampolines would test every ops on every call, and each would wait out its
 * own grace period when the session ends.
 *
 * ftrace reports the patched instruction, which lies a little way into the
 * function, by an amount that modules cannot ask for. So a hook is found by its
 * range, and then remembered by a hash of the address that was reported.
 */
#include <linux/hash.h>
#include <linux/slab.h>

#include "hook.h"

#ifndef COMPAT_CANNOT_USE_FTRACE

#define MAX_HOOKS 64
#define CACHE_BITS 8
#define PATCH_SITE_RANGE 12

static struct gpuprof_hook nobody;
static struct gpuprof_hook *hooks[MAX_HOOKS];
static struct gpuprof_hook *cache[1 << CACHE_BITS] = { [0 ...(1 << CACHE_BITS) -
							1] = &nobody };

/* Non-NULL while registered. A freed filter cannot be set again. */
static struct ftrace_ops *shared_ops;

static __always_inline bool serves(const struct gpuprof_hook *hook,
				   unsigned long ip)
{
	return ip - READ_ONCE(hook->addr) < PATCH_SITE_RANGE;
}

static noinline struct gpuprof_hook *search(unsigned long ip)
{
	unsigned int i;

	for (i = 0; i < MAX_HOOKS; i++) {
		struct gpuprof_hook *hook = READ_ONCE(hooks[i]);

		if (hook && serves(hook, ip)) {
			WRITE_ONCE(cache[hash_32(ip, CACHE_BITS)], hook);
			return hook;
		}
	}
	return NULL;
}

/* No handler calls a hooked function, so this asks for no recursion guard. */
static void on_ftrace(unsigned long ip, unsigned long parent_ip,
		      struct ftrace_ops *ops, struct ftrace_regs *regs)
{
	struct gpuprof_hook *hook = READ_ONCE(cache[hash_32(ip, CACHE_BITS)]);

	if (unlikely(!serves(hook, ip))) {
		hook = search(ip);
		if (!hook)
			return;
	}
	gpuprof_hook_call(hook, hook->enter, (struct pt_regs *)regs);
}

static struct gpuprof_hook **find_slot(const struct gpuprof_hook *hook)
{
	unsigned int i;

	for (i = 0; i < MAX_HOOKS; i++) {
		if (hooks[i] == hook)
			return &hooks[i];
	}
	return NULL;
}

static int start(unsigned long addr)
{
	struct ftrace_ops *ops = kzalloc(sizeof(*ops), GFP_KERNEL);
	int err;

	if (!ops)
		return -ENOMEM;

	ops->func = on_ftrace;
	ops->flags = COMPAT_FTRACE_ARGS_FLAG;
	err = ftrace_set_filter_ip(ops, addr, 0, 0) ?:
		      register_ftrace_function(ops);
	if (err) {
		ftrace_free_filter(ops);
		kfree(ops);
		return err;
	}
	shared_ops = ops;
	return 0;
}

/* Takes all hooks off at once. Each must still be removed. */
void gpuprof_ftrace_stop(void)
{
	if (!shared_ops)
		return;

	unregister_ftrace_function(shared_ops);
	ftrace_free_filter(shared_ops);
	kfree(shared_ops);
	shared_ops = NULL;
}

int gpuprof_ftrace_add(struct gpuprof_hook *hook, unsigned long addr)
{
	struct gpuprof_hook **slot = find_slot(NULL);
	int err;

	if (!slot)
		return -ENOSPC;

	err = shared_ops ? ftrace_set_filter_ip(shared_ops, addr, 0, 0) :
			   start(addr);
	if (err)
		return err;

	WRITE_ONCE(hook->addr, addr);
	WRITE_ONCE(*slot, hook);
	return 0;
}

void gpuprof_ftrace_remove(struct gpuprof_hook *hook)
{
	WRITE_ONCE(*find_slot(hook), NULL);

	/* An ops with an empty filter would hook every function in the kernel. */
	if (!memchr_inv(hooks, 0, sizeof(hooks)))
		gpuprof_ftrace_stop();
	if (shared_ops)
		ftrace_set_filter_ip(shared_ops, hook->addr, 1, 0);
	WRITE_ONCE(hook->addr, 0);
}

#else

int gpuprof_ftrace_add(struct gpuprof_hook *hook, unsigned long addr)
{
	return -EOPNOTSUPP;
}

void gpuprof_ftrace_remove(struct gpuprof_hook *hook)
{
}

void gpuprof_ftrace_stop(void)
{
}

#endif
