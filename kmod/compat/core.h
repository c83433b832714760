/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's core, newest change first. See compat.h. */
#ifndef _GPUPROF_COMPAT_CORE_H
#define _GPUPROF_COMPAT_CORE_H

#include <linux/capability.h>
#include <linux/delay.h>
#include <linux/fdtable.h>
#include <linux/file.h>
#include <linux/hrtimer.h>
#include <linux/irq_work.h>
#include <linux/kprobes.h>
#include <linux/kthread.h>
#include <linux/mm.h>
#include <linux/poll.h>
#include <linux/string.h>
#include <linux/uaccess.h>
#include <linux/vmalloc.h>
#include <linux/workqueue.h>
#include <net/genetlink.h>

#if COMPAT_BEFORE(6, 17)
#define system_dfl_wq system_unbound_wq
#endif

#if COMPAT_BEFORE(6, 13)
#define hrtimer_setup(timer, handler, clock, mode)  \
	({                                          \
		struct hrtimer *__timer = (timer);  \
		hrtimer_init(__timer, clock, mode); \
		__timer->function = (handler);      \
	})
#endif

#ifdef COMPAT_HAS_ALLNS_FLAGS
#define genlmsg_multicast_allns(family, skb, port, group)                      \
	({                                                                     \
		rcu_read_lock();                                               \
		genlmsg_multicast_allns(family, skb, port, group, GFP_ATOMIC); \
		rcu_read_unlock();                                             \
	})
#endif

#if COMPAT_BEFORE(6, 3)
#define vm_flags_set(vma, flags) ((vma)->vm_flags |= (flags))
#endif

/* The last argument of the event sched_switch, and the state that it gives. */
#if COMPAT_BEFORE(5, 14)
#define COMPAT_SWITCH_STATE_ARGUMENT
#define compat_switch_state(prev) READ_ONCE((prev)->state)
#elif COMPAT_BEFORE(5, 18)
#define COMPAT_SWITCH_STATE_ARGUMENT
#define compat_switch_state(prev) READ_ONCE((prev)->__state)
#else
#define COMPAT_SWITCH_STATE_ARGUMENT , unsigned int prev_state
#define compat_switch_state(prev) prev_state
#endif

#if COMPAT_BEFORE(5, 18) && !defined(COMPAT_HAS_FPUT_SYNC)
/* A kernel thread's last reference is put a jiffy later, by the system's workqueue. */
#define __fput_sync(file)                                 \
	(fput(file), schedule_timeout_uninterruptible(3), \
	 flush_scheduled_work())
#endif

#ifndef memset_after
#define memset_after(object, byte, member)                                    \
	memset((u8 *)(object) + offsetofend(typeof(*(object)), member), byte, \
	       sizeof(*(object)) - offsetofend(typeof(*(object)), member))
#endif

#if COMPAT_BEFORE(5, 14)
/* The address is known to be mapped. */
#define vma_lookup find_vma
#endif

#if COMPAT_BEFORE(5, 11)
#define get_kretprobe(instance) ((instance)->rp)
#define nla_strscpy nla_strlcpy
#undef IRQ_WORK_INIT_HARD
#define IRQ_WORK_INIT_HARD(function) \
	{                            \
		.func = (function)   \
	}
#endif

#if COMPAT_BEFORE(4, 17)
#include <linux/syscalls.h>
#define close_fd sys_close
#elif COMPAT_BEFORE(5, 11) && !defined(COMPAT_HAS_CLOSE_FD)
#define close_fd(fd) __close_fd(current->files, fd)
#endif

#if COMPAT_BEFORE(5, 10)
/* kernel_read() serves any file, and generic netlink has one policy for all commands. */
#define COMPAT_READS_ANY_FILE 1
#define COMPAT_CANNOT_USE_COMMAND_POLICIES
#endif

#if COMPAT_BEFORE(5, 8)
#include <linux/mmu_context.h>
#define kthread_use_mm(mm) (use_mm(mm), set_fs(USER_DS))
#define kthread_unuse_mm(mm) (set_fs(KERNEL_DS), unuse_mm(mm))
#define mmap_write_lock(mm) down_write(&(mm)->mmap_sem)
#define mmap_write_unlock(mm) up_write(&(mm)->mmap_sem)
#define copy_from_kernel_nofault probe_kernel_read
#define __vmalloc(size, gfp) __vmalloc(size, gfp, PAGE_KERNEL)
#endif

#ifndef CAP_PERFMON
#define CAP_PERFMON CAP_SYS_ADMIN
#define perfmon_capable() capable(CAP_SYS_ADMIN)
#endif

#if COMPAT_BEFORE(5, 5)
#define start_boottime real_start_time
#endif

#ifndef rcu_replace_pointer
#define rcu_replace_pointer(pointer, new, condition)                   \
	({                                                             \
		typeof(pointer) __old =                                \
			rcu_dereference_protected(pointer, condition); \
		rcu_assign_pointer(pointer, new);                      \
		__old;                                                 \
	})
#endif

#if COMPAT_BEFORE(5, 4)
#define HRTIMER_MODE_ABS_HARD HRTIMER_MODE_ABS
#endif

#ifndef fallthrough
#define fallthrough ((void)0)
#endif

#if COMPAT_BEFORE(5, 2)
#define strscpy_pad(to, from, size) \
	(memset(to, 0, size), strncpy(to, from, (size)-1))
#endif

#if COMPAT_BEFORE(5, 1)
#define stream_open nonseekable_open
#define str_has_prefix(text, prefix) (!strncmp(text, prefix, strlen(prefix)))
#endif

#if COMPAT_BEFORE(4, 20)
/* Only this kind of grace period waits for code that has interrupts off. */
#define synchronize_rcu synchronize_sched
/* Zero is then taken for "not given". */
#define NLA_POLICY_MIN(kind, least) \
	{                           \
		.type = (kind)      \
	}
#define NLA_POLICY_NESTED(policy)  \
	{                          \
		.type = NLA_NESTED \
	}
#define NLA_REJECT NLA_UNSPEC
#endif

#if COMPAT_BEFORE(4, 19)
#define PIDTYPE_TGID PIDTYPE_PID
#endif

#ifndef struct_size
#define struct_size(pointer, member, count) \
	(sizeof(*(pointer)) + (count) * sizeof(*(pointer)->member))
#endif

#if COMPAT_BEFORE(4, 16)
#include <uapi/linux/eventpoll.h>
#define __poll_t unsigned int
#endif

#ifndef lockdep_assert_irqs_disabled
#define lockdep_assert_irqs_disabled() ((void)0)
#endif

#endif
