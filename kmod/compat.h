/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The code is written for the newest kernel that it supports. This header is
 * included before every file, and makes up for what older kernels lack.
 */
#ifndef _GPUPROF_COMPAT_H
#define _GPUPROF_COMPAT_H

#include <linux/version.h>

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 1, 0)
#error "gpuprof needs Linux 6.1 or newer."
#endif

#if !defined(CONFIG_ARM64) && !defined(CONFIG_X86_64)
#error "gpuprof runs on arm64 and x86-64."
#endif

#if defined(CONFIG_X86) && \
	(!defined(CONFIG_DYNAMIC_FTRACE) || defined(GPUPROF_NO_TRACING))
#error "On x86, gpuprof needs ftrace: CONFIG_DYNAMIC_FTRACE=y, and no GPUPROF_TRACING=n."
#endif

#ifdef CONFIG_CPU_BIG_ENDIAN
#error "gpuprof needs a little-endian kernel."
#endif

#include <linux/device.h>
#include <linux/ftrace.h>
#include <linux/hrtimer.h>
#include <linux/mm.h>
#include <linux/pm_runtime.h>

#if !defined(CONFIG_TRACEPOINTS) || defined(GPUPROF_NO_TRACING)
#define COMPAT_CANNOT_USE_TRACEPOINTS
#endif

/*
 * With WITH_ARGS, an ftrace callback gets only the argument registers, but on
 * both architectures they lie where struct pt_regs has them.
 */
#if defined(GPUPROF_NO_TRACING)
#define COMPAT_CANNOT_USE_FTRACE
#elif defined(CONFIG_DYNAMIC_FTRACE_WITH_ARGS)
#define COMPAT_FTRACE_ARGS_FLAG 0
#elif defined(CONFIG_DYNAMIC_FTRACE_WITH_REGS)
#define COMPAT_FTRACE_ARGS_FLAG FTRACE_OPS_FL_SAVE_REGS
#else
#define COMPAT_CANNOT_USE_FTRACE
#endif

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 3, 0)
#define vm_flags_set(vma, flags) ((vma)->vm_flags |= (flags))
#endif

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 9, 0)
#define pm_runtime_get_if_active(dev) pm_runtime_get_if_active(dev, true)
#define __pm_runtime_put_autosuspend pm_runtime_put_autosuspend
#endif

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 11, 0)
#define device_is_bound(dev) (!!(dev)->driver)
#endif

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 13, 0)
static inline void
compat_hrtimer_setup(struct hrtimer *timer,
		     enum hrtimer_restart (*function)(struct hrtimer *),
		     clockid_t clock, enum hrtimer_mode mode)
{
	hrtimer_init(timer, clock, mode);
	timer->function = function;
}

#define hrtimer_setup compat_hrtimer_setup
#endif

#endif
