/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_RING_H
#define _GPUPROF_RING_H

#include <linux/percpu.h>
#include <linux/timekeeping.h>

#include "gpuprof_stream.h"

/**
 * struct gpuprof_ring - one CPU's records; see ring.c
 * @data: @mask + 1 bytes, a power of two
 * @mask: turns a position into an offset in @data
 * @head: position of the next record; only its CPU writes it
 * @limit: @head may reach this with no further check
 * @pending: records dropped since the last GPUPROF_REC_LOST
 * @pending_ns: when the first of them was
 * @lost: records dropped in all
 * @tail: position of the oldest record; only the drain writes it
 */
struct gpuprof_ring {
	void *data;
	unsigned long mask;
	unsigned long head;
	unsigned long limit;
	u64 pending;
	u64 pending_ns;
	u64 lost;
	unsigned long tail ____cacheline_aligned_in_smp;
};

/* The rings that records go to. NULL except while the window lets them in. */
extern struct gpuprof_ring __percpu *gpuprof_live_rings;

struct gpuprof_ring __percpu *gpuprof_rings_alloc(unsigned long bytes);
void gpuprof_rings_free(struct gpuprof_ring __percpu *rings);
u64 gpuprof_rings_settle(struct gpuprof_ring __percpu *rings);
void gpuprof_rings_seal(struct gpuprof_ring __percpu *rings);
u64 gpuprof_rings_lost(const struct gpuprof_ring __percpu *rings);
u64 gpuprof_rings_written(const struct gpuprof_ring __percpu *rings);
bool gpuprof_ring_make_room(struct gpuprof_ring *ring, unsigned int size);
bool gpuprof_ring_is_crowded(void);
const struct gpuprof_record *gpuprof_ring_peek(const struct gpuprof_ring *ring,
					       unsigned long *pos,
					       unsigned long end);
u64 gpuprof_record_copy(const struct gpuprof_record *record);
void gpuprof_record_loss(enum gpuprof_loss cause, u64 count, u64 since_ns);

static __always_inline u64 gpuprof_now(void)
{
	return ktime_get_boot_fast_ns();
}

static __always_inline void *gpuprof_ring_place(struct gpuprof_ring *ring,
						u8 type, unsigned int size,
						u8 unit, u32 pid)
{
	struct gpuprof_record *record = ring->data + (ring->head & ring->mask);

	record->size = size;
	record->type = type;
	record->unit = unit;
	record->pid = pid;
	record->ts = gpuprof_now();
	return record;
}

/**
 * gpuprof_record_begin() - start a record in this CPU's ring
 * @ring: set to what gpuprof_record_end() needs
 * @type: enum gpuprof_record_type
 * @size: bytes, with the header; a multiple of 8
 * @unit: for the header
 * @pid: for the header
 *
 * Interrupts must be off, as they are in a hook, until gpuprof_record_end().
 * The caller writes every byte after the header.
 *
 * Return: the record, or NULL if the window is shut or the ring is full.
 */
static __always_inline void *gpuprof_record_begin(struct gpuprof_ring **ring,
						  u8 type, unsigned int size,
						  u8 unit, u32 pid)
{
	struct gpuprof_ring __percpu *rings = READ_ONCE(gpuprof_live_rings);

	lockdep_assert_irqs_disabled();
	if (!rings)
		return NULL;

	*ring = this_cpu_ptr(rings);
	if (unlikely(size > (*ring)->limit - (*ring)->head) &&
	    !gpuprof_ring_make_room(*ring, size))
		return NULL;
	return gpuprof_ring_place(*ring, type, size, unit, pid);
}

static __always_inline void
gpuprof_record_end(struct gpuprof_ring *ring,
		   const struct gpuprof_record *record)
{
	/* Pairs with gpuprof_ring_head(): a reader sees only whole records. */
	smp_store_release(&ring->head, ring->head + record->size);
}

static inline unsigned long gpuprof_ring_head(const struct gpuprof_ring *ring)
{
	/* Pairs with gpuprof_record_end(). */
	return smp_load_acquire(&ring->head);
}

static inline void gpuprof_ring_consume(struct gpuprof_ring *ring,
					unsigned long pos)
{
	/* Pairs with gpuprof_ring_make_room(): the bytes have been copied out. */
	smp_store_release(&ring->tail, pos);
}

#endif
