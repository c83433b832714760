// SPDX-License-Identifier: GPL-2.0
/* /dev/gpuprof. The contract is in uapi/gpuprof_stream.h. */
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/poll.h>
#include <linux/slab.h>

#include "cursor.h"
#include "device.h"
#include "netlink.h"
#include "session.h"
#include "stream.h"

/**
 * struct reader - an open file
 * @cursor: set once, under gpuprof_lock
 * @is_drain: set with it
 * @lock: protects the rest, and the use of @cursor
 * @size: bytes in @chunk
 * @given: those that read() has returned
 * @chunk: the current chunk
 */
struct reader {
	struct gpuprof_cursor *cursor;
	bool is_drain;
	struct mutex lock;
	size_t size;
	size_t given;
	struct gpuprof_chunk *chunk;
};

static const struct file_operations device_fops;

static int attach(struct reader *reader, struct gpuprof_stream *stream,
		  bool drain)
{
	struct gpuprof_cursor *cursor = gpuprof_cursor_new(
		stream, drain ? GPUPROF_CURSOR_DRAINS : GPUPROF_CURSOR_LOOKS);

	if (!cursor)
		return -ENOMEM;
	reader->is_drain = drain;
	/* Pairs with get_cursor(). */
	smp_store_release(&reader->cursor, cursor);
	return 0;
}

/* Under gpuprof_lock. */
int gpuprof_device_set_drain(struct file *file, struct gpuprof_stream *stream)
{
	struct reader *reader = file->private_data;

	if (file->f_op != &device_fops || reader->cursor)
		return -EBADF;
	return attach(reader, stream, true);
}

static struct gpuprof_cursor *get_cursor(struct reader *reader)
{
	/* Pairs with attach(). */
	struct gpuprof_cursor *cursor = smp_load_acquire(&reader->cursor);
	int err = 0;

	if (cursor)
		return cursor;

	mutex_lock(&gpuprof_lock);
	if (!reader->cursor)
		err = gpuprof_session.stream ?
			      attach(reader, gpuprof_session.stream, false) :
			      -ENODATA;
	mutex_unlock(&gpuprof_lock);
	return err ? ERR_PTR(err) : reader->cursor;
}

/* Gives what is ready: returns a count of bytes, 0 at the end, or an error. */
static ssize_t give(struct reader *reader, char __user *buf, size_t count)
{
	size_t done = 0;
	int ret = 0;

	while (done < count) {
		size_t len = min(count - done, reader->size - reader->given);

		if (!len) {
			ret = gpuprof_cursor_next(reader->cursor,
						  reader->chunk);
			if (ret <= 0)
				break;
			reader->size = ret;
			reader->given = 0;
			continue;
		}
		if (copy_to_user(buf + done,
				 (void *)reader->chunk + reader->given, len)) {
			ret = -EFAULT;
			break;
		}
		reader->given += len;
		done += len;
	}
	return done ?: ret;
}

static ssize_t device_read(struct file *file, char __user *buf, size_t count,
			   loff_t *pos)
{
	struct reader *reader = file->private_data;
	struct gpuprof_cursor *cursor = get_cursor(reader);
	bool nonblock = file->f_flags & O_NONBLOCK;
	ssize_t ret;

	if (IS_ERR(cursor))
		return PTR_ERR(cursor);

	for (;;) {
		if (mutex_lock_interruptible(&reader->lock))
			return -ERESTARTSYS;
		ret = give(reader, buf, count);
		mutex_unlock(&reader->lock);

		/* A reader that comes back for more has dealt with all before. */
		if (!ret && count && (!nonblock || reader->is_drain))
			gpuprof_stream_set_saved(gpuprof_cursor_stream(cursor));
		if (ret != -EAGAIN || nonblock)
			return ret;

		if (wait_event_interruptible(gpuprof_cursor_stream(cursor)->wait,
					     gpuprof_cursor_is_ready(cursor)))
			return -ERESTARTSYS;
	}
}

static __poll_t device_poll(struct file *file, poll_table *wait)
{
	struct reader *reader = file->private_data;
	struct gpuprof_cursor *cursor = get_cursor(reader);

	if (IS_ERR(cursor))
		return EPOLLERR;

	poll_wait(file, &gpuprof_cursor_stream(cursor)->wait, wait);
	if (READ_ONCE(reader->given) != READ_ONCE(reader->size) ||
	    gpuprof_cursor_is_ready(cursor))
		return EPOLLIN | EPOLLRDNORM;
	return 0;
}

static int device_open(struct inode *inode, struct file *file)
{
	struct reader *reader;

	if (!perfmon_capable())
		return -EPERM;

	reader = kzalloc(sizeof(*reader), GFP_KERNEL);
	if (!reader)
		return -ENOMEM;
	reader->chunk = kvmalloc(GPUPROF_CHUNK_MAX, GFP_KERNEL_ACCOUNT);
	if (!reader->chunk) {
		kfree(reader);
		return -ENOMEM;
	}
	mutex_init(&reader->lock);
	file->private_data = reader;
	return stream_open(inode, file);
}

static int device_release(struct inode *inode, struct file *file)
{
	struct reader *reader = file->private_data;

	if (reader->is_drain) {
		mutex_lock(&gpuprof_lock);
		gpuprof_session_lose_drain(
			gpuprof_cursor_stream(reader->cursor));
		gpuprof_cursor_free(reader->cursor);
		gpuprof_netlink_notify();
		mutex_unlock(&gpuprof_lock);
	} else if (reader->cursor) {
		gpuprof_cursor_free(reader->cursor);
	}
	kvfree(reader->chunk);
	kfree(reader);
	return 0;
}

static const struct file_operations device_fops = {
	.owner = THIS_MODULE,
	.open = device_open,
	.read = device_read,
	.poll = device_poll,
	.release = device_release,
};

static struct miscdevice device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = GPUPROF_DEVICE,
	.fops = &device_fops,
	.mode = 0444, /* CAP_PERFMON is the guard */
};

int gpuprof_device_init(void)
{
	return misc_register(&device);
}

void gpuprof_device_uninit(void)
{
	misc_deregister(&device);
}
