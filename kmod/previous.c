// SPDX-License-Identifier: GPL-2.0
/* /dev/gpuprof-previous. The contract is in uapi/gpuprof_stream.h. */
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/vmalloc.h>

#include "gpuprof_stream.h"
#include "region.h"
#include "session.h"

static void *bytes;
static size_t size;

static int previous_open(struct inode *inode, struct file *file)
{
	if (!perfmon_capable())
		return -EPERM;
	return bytes ? nonseekable_open(inode, file) : -ENODATA;
}

static ssize_t previous_read(struct file *file, char __user *buf, size_t count,
			     loff_t *pos)
{
	/* It is saved, so the next boot need not find it again. */
	if (count && *pos == size && !(file->f_flags & O_NONBLOCK)) {
		mutex_lock(&gpuprof_lock);
		gpuprof_region_clear();
		mutex_unlock(&gpuprof_lock);
	}
	return simple_read_from_buffer(buf, count, pos, bytes, size);
}

static const struct file_operations previous_fops = {
	.owner = THIS_MODULE,
	.open = previous_open,
	.read = previous_read,
};

static struct miscdevice device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = GPUPROF_PREVIOUS_DEVICE,
	.fops = &previous_fops,
	.mode = 0444, /* CAP_PERFMON is the guard */
};

int gpuprof_previous_init(void *stream, size_t stream_size)
{
	int err;

	bytes = stream;
	size = stream_size;
	err = misc_register(&device);
	if (err)
		vfree(bytes);
	return err;
}

void gpuprof_previous_uninit(void)
{
	misc_deregister(&device);
	vfree(bytes);
}
