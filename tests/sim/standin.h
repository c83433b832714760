/* SPDX-License-Identifier: GPL-2.0 */
/* What the stand-in drivers have in common. */
#ifndef SIM_STANDIN_H
#define SIM_STANDIN_H

#include <linux/uaccess.h>

/* Keeps a function whole, called, and with its arguments where they belong. */
#ifdef __clang__
#define __hookable __weak
#else
#define __hookable __attribute__((__noipa__))
#endif

/* The last member of a struct devfreq_dev_profile. */
#if COMPAT_BEFORE(5, 12)
#define SIM_IS_COOLED
#else
#define SIM_IS_COOLED .is_cooling_device = true
#endif

/* Copies an ioctl's argument in, calls @handler, and copies it back. */
static inline long sim_ioctl(void *owner, unsigned int cmd, unsigned long arg,
			     long (*handler)(void *owner, unsigned int cmd,
					     void *arg))
{
	u64 copy[8] = {};
	long ret;

	if (_IOC_SIZE(cmd) > sizeof(copy))
		return -ENOIOCTLCMD;
	if ((_IOC_DIR(cmd) & _IOC_WRITE) &&
	    copy_from_user(copy, (void __user *)arg, _IOC_SIZE(cmd)))
		return -EFAULT;

	ret = handler(owner, cmd, copy);
	if (ret >= 0 && (_IOC_DIR(cmd) & _IOC_READ) &&
	    copy_to_user((void __user *)arg, copy, _IOC_SIZE(cmd)))
		return -EFAULT;
	return ret;
}

#endif
