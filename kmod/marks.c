// SPDX-License-Identifier: GPL-2.0
/*
 * /dev/gpuprof-marks. The contract is in uapi/gpuprof_marks.h. Anyone may write
 * here, so nothing that arrives is trusted.
 */
#include <linux/cred.h>
#include <linux/hash.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "frame.h"
#include "gpuprof_marks.h"
#include "marks.h"
#include "process.h"
#include "ring.h"
#include "seat.h"
#include "session.h"
#include "window.h"

#define MARK_COST_NS (NSEC_PER_SEC / GPUPROF_MARKS_PER_SECOND)

#define QUOTA_BITS 6

/* For each user, by a hash: the time up to which its quota is spent. It may run a second ahead. */
static atomic64_t spent_until_ns[1 << QUOTA_BITS];

static bool take_quota(const struct gpuprof_mark *mark)
{
	s64 cost_ns = MARK_COST_NS * (1 + mark->length / 256);
	s64 now = gpuprof_now();
	atomic64_t *spent =
		&spent_until_ns[hash_32(__kuid_val(current_uid()), QUOTA_BITS)];
	s64 old = atomic64_read(spent);

	do {
		if (old > now + NSEC_PER_SEC)
			return false;
	} while (!atomic64_try_cmpxchg(spent, &old, max(old, now) + cost_ns));
	return true;
}

/* Interrupts are off. The record has @len bytes, and then zeros up to @least. */
static void record_bytes(u8 type, u32 pid, const void *bytes, size_t len,
			 size_t least)
{
	size_t padded = ALIGN(least, 8);
	struct gpuprof_record *record;
	struct gpuprof_ring *ring;

	record = gpuprof_record_begin(&ring, type, sizeof(*record) + padded, 0,
				      pid);
	if (record) {
		memcpy_and_pad(record + 1, padded, bytes, len, 0);
		gpuprof_record_end(ring, record);
	}
}

/* Interrupts are off. */
void gpuprof_mark_text(u32 pid, const char *text, size_t len)
{
	record_bytes(GPUPROF_REC_MARK, pid, text, len, len + 1);
}

/* A time of 0 would mean "not known". */
static u64 before(u64 ns, u64 by_ns)
{
	return ns - min(by_ns, ns - 1);
}

static void record_range(const struct gpuprof_mark *mark)
{
	struct gpuprof_mark_range times;
	size_t len = mark->length - sizeof(times), padded = ALIGN(len + 1, 8);
	struct gpuprof_range *range;
	struct gpuprof_ring *ring;

	range = gpuprof_record_begin(&ring, GPUPROF_REC_RANGE,
				     sizeof(*range) + padded, 0, current->tgid);
	if (!range)
		return;

	memcpy(&times, mark->data, sizeof(times));
	range->span.end_ns = before(range->span.head.ts, times.age_ns);
	range->span.begin_ns = before(range->span.end_ns, times.length_ns);
	memcpy_and_pad(range->name, padded, mark->data + sizeof(times), len, 0);
	gpuprof_record_end(ring, &range->span.head);
}

/* Interrupts are off, which keeps the session's tables in place. */
static void apply(const struct gpuprof_mark *mark, bool holds_seat)
{
	bool is_control = mark->kind == GPUPROF_MARK_OPEN ||
			  mark->kind == GPUPROF_MARK_CLOSE;

	if (!gpuprof_window_is_counting() || !gpuprof_process_may_mark())
		return;
	if (mark->kind == GPUPROF_MARK_CLIENT ||
	    mark->kind == GPUPROF_MARK_OFFSCREEN) {
		gpuprof_process_note_marker(holds_seat);
		return;
	}
	if ((!is_control && gpuprof_ring_is_crowded()) || !take_quota(mark)) {
		gpuprof_session_lose(GPUPROF_LOSS_MARKS, 1);
		return;
	}

	switch (mark->kind) {
	case GPUPROF_MARK_OPEN:
	case GPUPROF_MARK_CLOSE:
		gpuprof_frame_control(mark->kind == GPUPROF_MARK_OPEN);
		break;
	case GPUPROF_MARK_FRAME:
		gpuprof_frame_mark(GPUPROF_BOUNDARY_APP);
		break;
	case GPUPROF_MARK_TEXT:
		gpuprof_process_note_name();
		gpuprof_mark_text(current->tgid, mark->data, mark->length);
		break;
	case GPUPROF_MARK_RANGE:
		gpuprof_process_note_name();
		record_range(mark);
		break;
	case GPUPROF_MARK_CALLS:
		record_bytes(GPUPROF_REC_CALLS, current->tgid, mark->data,
			     mark->length, mark->length);
		break;
	}
}

/* Each file remembers the answer, and the process that it is for. */
static bool writer_holds_seat(struct file *file)
{
	unsigned long known = (unsigned long)READ_ONCE(file->private_data);

	if (known >> 1 != current->tgid) {
		known = current->tgid << 1 | gpuprof_seat_is_held();
		WRITE_ONCE(file->private_data, (void *)known);
	}
	return known & 1;
}

static size_t size_of(const struct gpuprof_mark *mark)
{
	return sizeof(*mark) + ALIGN(mark->length, 4);
}

/* Whether its data is text from @start on. */
static bool ends_in_text(const struct gpuprof_mark *mark, size_t start)
{
	return mark->length >= start &&
	       mark->length - start <= GPUPROF_MARK_TEXT_MAX &&
	       !memchr(mark->data + start, 0, mark->length - start);
}

static bool suits_its_kind(const struct gpuprof_mark *mark)
{
	switch (mark->kind) {
	case GPUPROF_MARK_TEXT:
		return ends_in_text(mark, 0);
	case GPUPROF_MARK_RANGE:
		return ends_in_text(mark, sizeof(struct gpuprof_mark_range));
	case GPUPROF_MARK_CALLS:
		return mark->length >= sizeof(struct gpuprof_mark_calls);
	default:
		return true;
	}
}

static bool is_well_formed(const void *batch, size_t count)
{
	const struct gpuprof_mark *mark;
	size_t at;

	for (at = 0; at < count; at += size_of(mark)) {
		mark = batch + at;
		if (count - at < sizeof(*mark) ||
		    count - at < sizeof(*mark) + mark->length ||
		    !suits_its_kind(mark))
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
			const struct gpuprof_mark *mark = batch + at;
			bool holds_seat = mark->kind == GPUPROF_MARK_CLIENT &&
					  writer_holds_seat(file);

			local_irq_disable();
			apply(mark, holds_seat);
			local_irq_enable();
		}
	} else {
		ret = -EINVAL;
	}
	kfree(batch);
	return ret;
}

static int marks_open(struct inode *inode, struct file *file)
{
	file->private_data = NULL;
	return stream_open(inode, file);
}

static const struct file_operations marks_fops = {
	.owner = THIS_MODULE,
	.open = marks_open,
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
