// SPDX-License-Identifier: GPL-2.0
/* Tells a process that drives a display from a client, before either has drawn. */
#include <drm/drm_file.h>
#include <drm/drm_ioctl.h>
#include <linux/fdtable.h>
#include <linux/fs.h>
#include <linux/major.h>
#include <linux/sched.h>

#include "seat.h"

static int can_flip(const void *unused, struct file *file, unsigned int fd)
{
	const struct inode *inode = file_inode(file);
	const struct drm_file *drm = file->private_data;

	if (!S_ISCHR(inode->i_mode) || (file->f_mode & FMODE_PATH))
		return false;
	return imajor(inode) == FB_MAJOR ||
	       (imajor(inode) == DRM_MAJOR && drm && drm->is_master);
}

/* Whether the current task is a DRM master, or has an fbdev open. It may sleep. */
bool gpuprof_seat_is_held(void)
{
	return iterate_fd(current->files, 0, can_flip, NULL);
}
