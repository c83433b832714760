/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The code is written for the newest kernel that it supports. This header is
 * included before every file, and makes up for what older kernels lack. Where
 * nothing can, a COMPAT_CANNOT_USE_* switch turns the feature off.
 *
 * Stable and vendor kernels have many backports. So a function is replaced by a
 * macro, which does no harm if it is there after all; or Kbuild.include looks for
 * it, and defines a COMPAT_HAS_*.
 */
#ifndef _GPUPROF_COMPAT_H
#define _GPUPROF_COMPAT_H

#include <linux/version.h>

#define COMPAT_BEFORE(major, minor) \
	(LINUX_VERSION_CODE < KERNEL_VERSION(major, minor, 0))

#include <linux/ftrace.h>
#include <linux/ptrace.h>

#if !defined(CONFIG_TRACEPOINTS) || defined(GPUPROF_NO_TRACING)
#define COMPAT_CANNOT_USE_TRACEPOINTS
#endif

/*
 * With WITH_ARGS, an ftrace callback gets only the argument registers, but they lie
 * where struct pt_regs has them. On 32-bit ARM it is called after the prologue, when
 * the arguments on the stack can no longer be found; and kprobes there do not trap.
 */
#if defined(GPUPROF_NO_TRACING) || defined(CONFIG_ARM) || COMPAT_BEFORE(6, 1)
#define COMPAT_CANNOT_USE_FTRACE
#elif defined(CONFIG_DYNAMIC_FTRACE_WITH_ARGS)
#define COMPAT_FTRACE_ARGS_FLAG 0
#elif defined(CONFIG_DYNAMIC_FTRACE_WITH_REGS)
#define COMPAT_FTRACE_ARGS_FLAG FTRACE_OPS_FL_SAVE_REGS
#else
#define COMPAT_CANNOT_USE_FTRACE
#endif

#if defined(CONFIG_X86) && defined(COMPAT_CANNOT_USE_FTRACE)
#error "On x86, gpuprof needs ftrace: CONFIG_DYNAMIC_FTRACE=y, and no GPUPROF_TRACING=n."
#endif

#ifdef CONFIG_ARM
/* In words, of which a 64-bit argument takes two. */
#define regs_get_kernel_argument(regs, n) \
	((n) < 4 ? (regs)->uregs[n] : ((unsigned long *)(regs)->ARM_sp)[(n)-4])
#elif COMPAT_BEFORE(5, 2)
#define regs_get_kernel_argument(regs, n) ((regs)->regs[n])
#endif

#include "core.h"
#include "drivers.h"

#endif
