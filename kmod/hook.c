// SPDX-License-Identifier: GPL-2.0
/*
 * Attaches the sources' hooks, and follows modules as they come and go.
 *
 * A session arms every hook, and attaches those that it has a use for. One that
 * is not attached is tried in each module that loads, before that module's init
 * runs. One whose module is leaving is taken off while the code is still there.
 *
 * Only the plain name is looked up. A clone such as "name.isra.0" may have lost
 * or moved arguments, so it counts as missing.
 */
#include <linux/module.h>
#include <linux/tracepoint.h>

#include "call.h"
#include "hook.h"
#include "params.h"

/* Protects the list, and the private members of every hook on it. */
static DEFINE_MUTEX(hook_lock);
static LIST_HEAD(armed);

static int on_kprobe(struct kprobe *kp, struct pt_regs *regs)
{
	struct gpuprof_hook *hook =
		container_of(kp, struct gpuprof_hook, probe.kp);

	gpuprof_hook_call(hook, hook->enter, regs);
	return 0;
}

static int on_kretprobe(struct kretprobe_instance *instance,
			struct pt_regs *regs)
{
	struct kretprobe *probe = get_kretprobe(instance);
	struct gpuprof_hook *hook =
		container_of(probe, struct gpuprof_hook, probe);

	if (probe)
		gpuprof_hook_call(hook, hook->leave, regs);
	return 0;
}

/* Each of these returns the method that it used, or an error. */

static int attach_entry(struct gpuprof_hook *hook, bool use_ftrace)
{
	struct kprobe *kp = &hook->probe.kp;
	int err;

	kp->pre_handler = on_kprobe;
	kp->flags = KPROBE_FLAG_DISABLED;
	err = register_kprobe(kp);
	if (err)
		return err;

	err = -EOPNOTSUPP;
	if (use_ftrace || IS_ENABLED(CONFIG_X86))
		err = gpuprof_ftrace_add(hook, (unsigned long)kp->addr);
	if (!err)
		return GPUPROF_HOOK_FTRACE;

	/*
	 * An x86 kprobe is either a call from ftrace, during which it misses any
	 * other that an interrupt reaches, or a breakpoint, which is an NMI.
	 */
	if (!IS_ENABLED(CONFIG_X86))
		err = enable_kprobe(kp);
	if (err)
		unregister_kprobe(kp);
	return err ?: GPUPROF_HOOK_KPROBE;
}

static int attach_return(struct gpuprof_hook *hook)
{
	hook->probe.handler = on_kretprobe;
	return register_kretprobe(&hook->probe) ?: GPUPROF_HOOK_KRETPROBE;
}

#ifndef COMPAT_CANNOT_USE_TRACEPOINTS
static void match_tracepoint(struct tracepoint *tracepoint, void *data)
{
	struct gpuprof_hook *hook = data;

	if (!strcmp(tracepoint->name, hook->name))
		hook->tracepoint = tracepoint;
}

static int attach_tracepoint(struct gpuprof_hook *hook)
{
	for_each_kernel_tracepoint(match_tracepoint, hook);
	if (!hook->tracepoint)
		return -ENOENT;
	return tracepoint_probe_register(hook->tracepoint, hook->trace, hook) ?:
		       GPUPROF_HOOK_TRACEPOINT;
}

static void detach_tracepoint(struct gpuprof_hook *hook)
{
	tracepoint_probe_unregister(hook->tracepoint, hook->trace, hook);
}

static void wait_for_tracepoints(void)
{
	tracepoint_synchronize_unregister();
}
#else
static int attach_tracepoint(struct gpuprof_hook *hook)
{
	return -ENOENT;
}

static void detach_tracepoint(struct gpuprof_hook *hook)
{
}

static void wait_for_tracepoints(void)
{
}
#endif

static void attach(struct gpuprof_hook *hook, const struct module *mod,
		   bool use_ftrace)
{
	char symbol[GPUPROF_SYMBOL_MAX];
	int ret;

	if (hook->method || (hook->needs && !hook->needs->method))
		return;

	memset(&hook->probe, 0, sizeof(hook->probe));
	hook->probe.kp.symbol_name = gpuprof_symbol_in(symbol, mod, hook->name);
	hook->missed = 0;

	if (hook->enter)
		ret = attach_entry(hook, use_ftrace);
	else if (hook->leave)
		ret = attach_return(hook);
	else
		ret = attach_tracepoint(hook);
	hook->probe.kp.symbol_name = NULL;

	if (ret > 0) {
		WRITE_ONCE(hook->method, ret);
		WRITE_ONCE(hook->used, ret);
	}
	if (ret != -ENOENT)
		WRITE_ONCE(hook->err, min(ret, 0));
}

static void detach(struct gpuprof_hook *hook)
{
	switch (hook->method) {
	case GPUPROF_HOOK_FTRACE:
		gpuprof_ftrace_remove(hook);
		fallthrough;
	case GPUPROF_HOOK_KPROBE:
		unregister_kprobe(&hook->probe.kp);
		break;
	case GPUPROF_HOOK_KRETPROBE:
		unregister_kretprobe(&hook->probe);
		break;
	case GPUPROF_HOOK_TRACEPOINT:
		detach_tracepoint(hook);
		break;
	case GPUPROF_HOOK_NONE:
		break;
	}
	WRITE_ONCE(hook->method, GPUPROF_HOOK_NONE);
}

void gpuprof_hook_arm(struct gpuprof_hook *hook)
{
	int cpu;

	mutex_lock(&hook_lock);
	for_each_possible_cpu(cpu)
		*per_cpu_ptr(hook->hits, cpu) = 0;
	hook->used = GPUPROF_HOOK_NONE;
	hook->err = 0;
	list_add_tail(&hook->link, &armed);
	mutex_unlock(&hook_lock);
}

/* Attaches an armed hook now. With no @mod, it looks in the whole kernel. */
void gpuprof_hook_attach(struct gpuprof_hook *hook, const struct module *mod)
{
	mutex_lock(&hook_lock);
	if (!hook->method)
		WRITE_ONCE(hook->err, -ENOENT);
	attach(hook, mod, gpuprof_params.use_ftrace);
	mutex_unlock(&hook_lock);
}

/*
 * Attaches an entry hook that no source lists, for just as long as @action runs.
 * No session is needed. The caller keeps @mod loaded.
 */
int gpuprof_hook_during(struct gpuprof_hook *hook, const struct module *mod,
			int (*action)(void *data), void *data)
{
	static DEFINE_PER_CPU(unsigned long, hits);
	int err;

	mutex_lock(&hook_lock);
	hook->hits = &hits;
	hook->err = -ENOENT;
	attach(hook, mod, false);
	mutex_unlock(&hook_lock);

	err = hook->err ?: action(data);

	mutex_lock(&hook_lock);
	detach(hook);
	mutex_unlock(&hook_lock);
	return err;
}

/* When this returns, no handler is running. */
void gpuprof_hooks_disarm(void)
{
	struct gpuprof_hook *hook;

	mutex_lock(&hook_lock);
	gpuprof_ftrace_stop();
	list_for_each_entry(hook, &armed, link)
		detach(hook);
	INIT_LIST_HEAD(&armed);
	mutex_unlock(&hook_lock);
	wait_for_tracepoints();
}

/* The calls that kprobes have missed since this was last asked. */
u64 gpuprof_hooks_take_missed(void)
{
	struct gpuprof_hook *hook;
	u64 count = 0;

	mutex_lock(&hook_lock);
	list_for_each_entry(hook, &armed, link) {
		unsigned long missed = READ_ONCE(hook->probe.kp.nmissed) +
				       READ_ONCE(hook->probe.nmissed);

		count += missed - hook->missed;
		hook->missed = missed;
	}
	mutex_unlock(&hook_lock);
	return count;
}

u64 gpuprof_hook_hits(const struct gpuprof_hook *hook)
{
	u64 hits = 0;
	int cpu;

	for_each_possible_cpu(cpu)
		hits += READ_ONCE(*per_cpu_ptr(hook->hits, cpu));
	return hits;
}

/* Of all that the session has armed. */
u64 gpuprof_hooks_hits(void)
{
	struct gpuprof_hook *hook;
	u64 hits = 0;

	mutex_lock(&hook_lock);
	list_for_each_entry(hook, &armed, link)
		hits += gpuprof_hook_hits(hook);
	mutex_unlock(&hook_lock);
	return hits;
}

const char *gpuprof_hook_method(const struct gpuprof_hook *hook)
{
	static const char *const names[] = {
		[GPUPROF_HOOK_NONE] = "none",
		[GPUPROF_HOOK_KPROBE] = "kprobe",
		[GPUPROF_HOOK_FTRACE] = "ftrace",
		[GPUPROF_HOOK_KRETPROBE] = "kretprobe",
		[GPUPROF_HOOK_TRACEPOINT] = "tracepoint",
	};

	return names[READ_ONCE(hook->used)];
}

int gpuprof_hook_init(struct gpuprof_hook *hook)
{
	hook->hits = alloc_percpu(unsigned long);
	return hook->hits ? 0 : -ENOMEM;
}

void gpuprof_hook_uninit(struct gpuprof_hook *hook)
{
	free_percpu(hook->hits);
}

static int on_module(struct notifier_block *block, unsigned long state,
		     void *data)
{
	const struct module *mod = data;
	struct gpuprof_hook *hook;

	mutex_lock(&hook_lock);
	list_for_each_entry(hook, &armed, link) {
		if (state == MODULE_STATE_COMING && !hook->trace)
			attach(hook, mod, gpuprof_params.use_ftrace);
		else if (state == MODULE_STATE_GOING &&
			 within_module((unsigned long)hook->probe.kp.addr, mod))
			detach(hook);
	}
	mutex_unlock(&hook_lock);
	return NOTIFY_DONE;
}

static struct notifier_block module_notifier = {
	.notifier_call = on_module,
};

int gpuprof_hooks_init(void)
{
	return register_module_notifier(&module_notifier);
}

void gpuprof_hooks_uninit(void)
{
	unregister_module_notifier(&module_notifier);
}
