// SPDX-License-Identifier: GPL-2.0
/*
 * Makes one allocation or registration fail. A test renames gpuprof's imports to these,
 * so that no other code is touched, and every task of gpuprof's is.
 */
#include <linux/clk.h>
#include <linux/devfreq.h>
#include <linux/io.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/pm_qos.h>
#include <linux/slab.h>
#include <linux/suspend.h>
#include <linux/tracepoint.h>
#include <net/genetlink.h>

static DEFINE_SPINLOCK(lock);

static int countdown;
module_param(countdown, int, 0644);
MODULE_PARM_DESC(countdown,
		 "Which call fails, from 1. It falls with each, to 0");

static char victim[64];
module_param_string(victim, victim, sizeof(victim), 0444);
MODULE_PARM_DESC(victim, "The function that last failed");

static bool is_due(const char *name)
{
	unsigned long flags;
	bool fails;

	spin_lock_irqsave(&lock, flags);
	fails = countdown && !--countdown;
	if (fails)
		strscpy(victim, name, sizeof(victim));
	spin_unlock_irqrestore(&lock, flags);
	return fails;
}

/* All take up to six words, and return one. */
typedef long any_function(long a, long b, long c, long d, long e, long f);

#define MAY_FAIL(name, failure)                                            \
	any_function faulty_##name;                                        \
	long faulty_##name(long a, long b, long c, long d, long e, long f) \
	{                                                                  \
		any_function *real = (void *)name;                         \
		OPTIMIZER_HIDE_VAR(real);                                  \
		return is_due(#name) ? (failure) : real(a, b, c, d, e, f); \
	}                                                                  \
	EXPORT_SYMBOL_GPL(faulty_##name)

MAY_FAIL(__alloc_skb, 0);
MAY_FAIL(__ioremap_prot, 0);
MAY_FAIL(__kmalloc_cache_noprof, 0);
MAY_FAIL(__kmalloc_noprof, 0);
MAY_FAIL(__kvmalloc_node_noprof, 0);
MAY_FAIL(__vmalloc_noprof, 0);
MAY_FAIL(alloc_workqueue, 0);
MAY_FAIL(memremap, 0);
MAY_FAIL(nla_strdup, 0);
MAY_FAIL(pcpu_alloc_noprof, 0);
MAY_FAIL(vmalloc_noprof, 0);
MAY_FAIL(bus_register_notifier, -ENOMEM);
MAY_FAIL(clk_notifier_register, -ENOMEM);
MAY_FAIL(dentry_open, -ENOMEM);
MAY_FAIL(dev_pm_qos_add_notifier, -ENOMEM);
MAY_FAIL(dev_pm_qos_add_request, -ENOMEM);
MAY_FAIL(devfreq_register_notifier, -ENOMEM);
MAY_FAIL(enable_kprobe, -ENOMEM);
MAY_FAIL(ftrace_set_filter_ip, -ENOMEM);
MAY_FAIL(genl_register_family, -ENOMEM);
MAY_FAIL(memdup_user, -ENOMEM);
MAY_FAIL(misc_register, -ENOMEM);
MAY_FAIL(register_ftrace_function, -ENOMEM);
MAY_FAIL(register_kprobe, -ENOMEM);
MAY_FAIL(register_kretprobe, -ENOMEM);
MAY_FAIL(register_module_notifier, -ENOMEM);
MAY_FAIL(register_pm_notifier, -ENOMEM);
MAY_FAIL(tracepoint_probe_register, -ENOMEM);
MAY_FAIL(vm_mmap, -ENOMEM);

MODULE_DESCRIPTION("gpuprof's fault injector");
MODULE_LICENSE("GPL");
