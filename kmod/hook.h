/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_HOOK_H
#define _GPUPROF_HOOK_H

#include <linux/kprobes.h>
#include <linux/ptrace.h>

enum gpuprof_hook_method {
	GPUPROF_HOOK_NONE,
	GPUPROF_HOOK_KPROBE,
	GPUPROF_HOOK_FTRACE,
	GPUPROF_HOOK_KRETPROBE,
	GPUPROF_HOOK_TRACEPOINT,
};

/**
 * struct gpuprof_hook - a place in the kernel, or a driver, that calls a source
 * @name: a function, or for @trace a tracepoint of the kernel proper
 * @enter: called at the function's entry; see gpuprof_arg()
 * @leave: or at its return; see regs_return_value(). This costs far more.
 * @trace: or by the tracepoint, with the hook and then the event's arguments.
 *	It must call gpuprof_hook_hit(), and may have interrupts on.
 * @needs: attach only while this earlier hook of the same array is attached
 * @witness: a hook whose hits imply hits of this one, unless it was inlined
 * @addr: the function, while ftrace serves the hook
 * @hits: calls in this session
 * @link: in the list of hooks that the session wants
 * @method: how it is attached now
 * @used: how it was last attached in this session
 * @err: why it is not attached
 * @missed: missed calls that have been reported
 * @probe: the kprobe. Under ftrace it stays disabled, and only finds @addr.
 * @tracepoint: for @trace
 *
 * A source sets the members up to @witness. @enter and @leave run with interrupts
 * off, in whatever context the function does. They never sleep or allocate.
 */
struct gpuprof_hook {
	const char *name;
	void (*enter)(struct pt_regs *regs);
	void (*leave)(struct pt_regs *regs);
	void *trace;
	const struct gpuprof_hook *needs;
	const struct gpuprof_hook *witness;

	unsigned long addr;
	unsigned long __percpu *hits;
	struct list_head link;
	enum gpuprof_hook_method method;
	enum gpuprof_hook_method used;
	int err;
	unsigned long missed;
	struct kretprobe probe;
	struct tracepoint *tracepoint;
};

/* Argument @n, from 0, of the function that an @enter hook is on. */
#define gpuprof_arg(type, regs, n) ((type)regs_get_kernel_argument(regs, n))

/* One of 64 bits. Of those before it, only the last may be as wide, and only if @n is odd. */
static inline u64 gpuprof_arg64(struct pt_regs *regs, unsigned int n)
{
	if (IS_ENABLED(CONFIG_64BIT))
		return gpuprof_arg(u64, regs, n);

	n = ALIGN(n, 2);
	return gpuprof_arg(u64, regs, n + 1) << 32 | gpuprof_arg(u32, regs, n);
}

/*
 * The function then gets @value as argument @n, of the first three. This is only for
 * our own calls, and for what a user has asked to change.
 */
static inline void gpuprof_set_arg(struct pt_regs *regs, unsigned int n,
				   unsigned long value)
{
#if defined(CONFIG_X86)
	unsigned long *args[] = { &regs->di, &regs->si, &regs->dx };

	*args[n] = value;
#elif defined(CONFIG_ARM)
	regs->uregs[n] = value;
#else
	regs->regs[n] = value;
#endif
}

static __always_inline void gpuprof_hook_hit(struct gpuprof_hook *hook)
{
	/* An interrupt here can cost a hit, which is cheaper than an atomic. */
	raw_cpu_inc(*hook->hits);
}

static __always_inline void gpuprof_hook_call(struct gpuprof_hook *hook,
					      void (*handler)(struct pt_regs *),
					      struct pt_regs *regs)
{
	unsigned long flags;

	local_irq_save(flags);
	gpuprof_hook_hit(hook);
	handler(regs);
	local_irq_restore(flags);
}

int gpuprof_hooks_init(void);
void gpuprof_hooks_uninit(void);
int gpuprof_hook_init(struct gpuprof_hook *hook);
void gpuprof_hook_uninit(struct gpuprof_hook *hook);
void gpuprof_hook_arm(struct gpuprof_hook *hook);
void gpuprof_hook_attach(struct gpuprof_hook *hook, const struct module *mod);
void gpuprof_hooks_disarm(void);
int gpuprof_hook_during(struct gpuprof_hook *hook, const struct module *mod,
			int (*action)(void *data), void *data);
u64 gpuprof_hooks_take_missed(void);
u64 gpuprof_hooks_hits(void);
u64 gpuprof_hook_hits(const struct gpuprof_hook *hook);
const char *gpuprof_hook_method(const struct gpuprof_hook *hook);

/* Whether the current or the last session attached it. */
static inline bool gpuprof_hook_was_used(const struct gpuprof_hook *hook)
{
	return READ_ONCE(hook->used) != GPUPROF_HOOK_NONE;
}

static inline bool gpuprof_hook_is_attached(const struct gpuprof_hook *hook)
{
	return READ_ONCE(hook->method) != GPUPROF_HOOK_NONE;
}

/* Between hook.c and hook_ftrace.c, under the hook lock. */
int gpuprof_ftrace_add(struct gpuprof_hook *hook, unsigned long addr);
void gpuprof_ftrace_remove(struct gpuprof_hook *hook);
void gpuprof_ftrace_stop(void);

#endif
