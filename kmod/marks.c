// SPDX-License-Identifier: GPL-2.0
/*
 * /dev/gpuprof-marks. The contract is in uapi/gpuprof_marks.h. Anyone may write
 * here, so nothing that arrives is trusted.
 */
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "frame.h"
#include "gpuprof_marks.h"
#include "marks.h"
#include "process.h"
#include "ring.h"
#include "session.h"
#include "window.h"

#define MARK_COST_NS (NSEC_PER_SEC / GPUPROF_MARKS_PER_SECOND)

/* The time up to which the quota is spent. It may run a second ahead. */
static atomic64_t spent_until_ns;

static bool take_quota(void)
{
	s64 now = gpuprof_now();
	s64 old = atomic64_read(&spent_until_ns);

	do {
		if (old > now + NSEC_PER_SEC)
			return false;
	} while (!atomic64_try_cmpxchg(&spent_until_ns, &old,
				       max(old, now) + MARK_COST_NS));
	return true;
}

/* Interrupts are off. */
void gpuprof_mark_text(u32 pid, const char *text, size_t len)
{
	size_t padded = ALIGN(len + 1, 8);
	struct gpuprof_record *record;
	struct gpuprof_ring *ring;

	record = gpuprof_record_begin(&ring, GPUPROF_REC_MARK,
				      sizeof(*record) + padded, 0, pid);
	if (record) {
		memcpy_and_pad(record + 1, padded, text, len, 0);
		gpuprof_record_end(ring, record);
	}
}

/* Interrupts are off, which keeps the session's tables in place. */
static void apply(const struct gpuprof_mark *mark)
{
	bool is_control = mark->kind == GPUPROF_MARK_OPEN ||
			  mark->kind == GPUPROF_MARK_CLOSE;

	if (!gpuprof_window_is_counting() || !gpuprof_process_may_mark())
		return;
	if ((!is_control && gpuprof_ring_is_crowded()) || !take_quota()) {
		gpuprof_session_lose(GPUPROF_LOSS_MARKS, 1);
		return;
	}

	if (is_control) {
		gpuprof_frame_control(mark->kind == GPUPROF_MARK_OPEN);
	} else if (mark->kind == GPUPROF_MARK_FRAME) {
		gpuprof_frame_mark(GPUPROF_BOUNDARY_APP);
	} else if (mark->kind == GPUPROF_MARK_TEXT) {
		gpuprof_process_note_name();
		gpuprof_mark_text(current->tgid, mark->data, mark->length);
	}
}

static size_t size_of(const struct gpuprof_mark *mark)
{
	return sizeof(*mark) + ALIGN(mark->length, 4);
}

static bool is_well_formed(const void *batch, size_t count)
{
	const struct gpuprof_mark *mark;
	size_t at;

	for (at = 0; at < count; at += size_of(mark)) {
		mark = batch + at;
		if (count - at < sizeof(*mark) ||
		    count - at < sizeof(*mark) + mark->length)
			return false;
		if (mark->kind == GPUPROF_MARK_TEXT &&
		    (mark->length > GPUPROF_MARK_TEXT_MAX ||
		     memchr(mark->data, 0, mark->length)))
			return false;
	}
	return true;
}

static ssize_t marks_write(struct file *file, const char __user *buf,
			   size_t count, loff_t *pos)
{
	ssize_t ret = count;
	void *batch;
	size_t at;

	if (count > GPUPROF_MARKS_BATCH_MAX)
		return -EINVAL;
	batch = memdup_user(buf, count);
	if (IS_ERR(batch))
		return PTR_ERR(batch);

	if (is_well_formed(batch, count)) {
		for (at = 0; at < count; at += size_of(batch + at)) {
			local_irq_disable();
			apply(batch + at);
			local_irq_enable();
		}
	} else {
		ret = -EINVAL;
	}
	kfree(batch);
	return ret;
}

static const struct file_operations marks_fops = {
	.owner = THIS_MODULE,
	.open = stream_open,
	.write = marks_write,
};

static struct miscdevice device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = GPUPROF_MARKS_DEVICE,
	.fops = &marks_fops,
	.mode = 0222,
};

int gpuprof_marks_init(void)
{
	return misc_register(&device);
}

void gpuprof_marks_uninit(void)
{
	misc_deregister(&device);
}
