// SPDX-License-Identifier: GPL-2.0
/*
 * The per-CPU rings.
 *
 * Each has one writer, its CPU with interrupts off, and at most one consumer,
 * so there is no lock. Positions count bytes and wrap with unsigned long. A
 * record never straddles the end of the buffer: a zero size means "go on from
 * the start".
 *
 * The writer's fast path has one test, against @limit. That is the nearest of
 * the things that need more thought: the end of the buffer, the half-full mark
 * at which readers are woken, the tail, and a loss that is not yet recorded.
 *
 * A full ring drops the new record. The next one that fits is preceded by a
 * GPUPROF_REC_LOST, and room is held back for a last such record.
 */
#include <linux/cpu.h>
#include <linux/vmalloc.h>

#include "ring.h"
#include "session.h"

/* The last loss record, and the gap that it may have to leave before it. */
#define HELD_BACK (2 * sizeof(struct gpuprof_lost))

struct gpuprof_ring __percpu *gpuprof_live_rings __read_mostly;

struct gpuprof_ring __percpu *gpuprof_rings_alloc(unsigned long bytes)
{
	struct gpuprof_ring __percpu *rings = alloc_percpu(struct gpuprof_ring);
	int cpu;

	if (!rings)
		return NULL;

	for_each_possible_cpu(cpu) {
		struct gpuprof_ring *ring = per_cpu_ptr(rings, cpu);

		ring->mask = bytes - 1;
		ring->data = __vmalloc(bytes, GFP_KERNEL | __GFP_RETRY_MAYFAIL |
						      __GFP_NOWARN);
		if (!ring->data) {
			gpuprof_rings_free(rings);
			return NULL;
		}
	}
	return rings;
}

void gpuprof_rings_free(struct gpuprof_ring __percpu *rings)
{
	int cpu;

	for_each_possible_cpu(cpu)
		vfree(per_cpu_ptr(rings, cpu)->data);
	free_percpu(rings);
}

static unsigned long to_end(const struct gpuprof_ring *ring, unsigned long pos)
{
	return ring->mask + 1 - (pos & ring->mask);
}

/* The gap that must be left at @pos so that @size bytes are contiguous. */
static unsigned long gap(const struct gpuprof_ring *ring, unsigned long pos,
			 unsigned int size)
{
	return size > to_end(ring, pos) ? to_end(ring, pos) : 0;
}

static void leave_gap(struct gpuprof_ring *ring, unsigned int size)
{
	struct gpuprof_record *marker = ring->data + (ring->head & ring->mask);
	unsigned long skip = gap(ring, ring->head, size);

	if (skip) {
		marker->size = 0;
		/* Pairs with gpuprof_ring_head(). */
		smp_store_release(&ring->head, ring->head + skip);
	}
}

static void fill_loss(struct gpuprof_lost *lost, enum gpuprof_loss cause,
		      u64 count, u64 since_ns)
{
	lost->since_ns = since_ns;
	lost->until_ns = gpuprof_now();
	lost->count = count;
	lost->cause = cause;
	lost->pad = 0;
}

static void record_pending(struct gpuprof_ring *ring)
{
	struct gpuprof_lost *lost;

	if (!ring->pending)
		return;

	leave_gap(ring, sizeof(*lost));
	lost = gpuprof_ring_place(ring, GPUPROF_REC_LOST, sizeof(*lost), 0, 0);
	fill_loss(lost, GPUPROF_LOSS_RING, ring->pending, ring->pending_ns);
	lost->head.ts = ring->pending_ns;
	gpuprof_record_end(ring, &lost->head);
	ring->pending = 0;
}

static unsigned long capacity(const struct gpuprof_ring *ring)
{
	return ring->mask + 1 - HELD_BACK;
}

/* The bytes that would be in use after any pending loss and then @size more. */
static unsigned long used_after(const struct gpuprof_ring *ring,
				unsigned int size)
{
	unsigned long end = ring->head;

	if (ring->pending)
		end += gap(ring, end, sizeof(struct gpuprof_lost)) +
		       sizeof(struct gpuprof_lost);
	end += gap(ring, end, size) + size;
	/* Pairs with gpuprof_ring_consume(). */
	return end - smp_load_acquire(&ring->tail);
}

/* The slow path. If it returns true, @size bytes are free at the head. */
bool gpuprof_ring_make_room(struct gpuprof_ring *ring, unsigned int size)
{
	unsigned long used = used_after(ring, size);
	unsigned long stop = ring->mask / 2 + 1;

	if (used > capacity(ring)) {
		if (!ring->pending++) {
			ring->pending_ns = gpuprof_now();
			gpuprof_session_hurry();
		}
		WRITE_ONCE(ring->lost, ring->lost + 1);
		ring->limit = ring->head;
		return false;
	}

	record_pending(ring);
	leave_gap(ring, size);
	if (used > stop) {
		gpuprof_session_hurry();
		stop = capacity(ring);
	}
	ring->limit =
		ring->head + min(to_end(ring, ring->head), size + stop - used);
	return true;
}

static void settle(void *data)
{
	struct gpuprof_ring *ring = data;

	if (ring->pending && used_after(ring, 0) <= capacity(ring)) {
		record_pending(ring);
		ring->limit = ring->head;
	}
}

/*
 * Records the losses for which there is room now, since the ring's next record
 * may be a long time coming. Returns the time of the oldest that is left.
 */
u64 gpuprof_rings_settle(struct gpuprof_ring __percpu *rings)
{
	u64 oldest_ns = U64_MAX;
	int cpu;

	cpus_read_lock();
	for_each_possible_cpu(cpu) {
		struct gpuprof_ring *ring = per_cpu_ptr(rings, cpu);

		if (!READ_ONCE(ring->pending))
			continue;
		if (smp_call_function_single(cpu, settle, ring, true))
			settle(ring); /* the CPU is offline */
		if (READ_ONCE(ring->pending))
			oldest_ns = min(oldest_ns, READ_ONCE(ring->pending_ns));
	}
	cpus_read_unlock();
	return oldest_ns;
}

/* Records the last losses. No writer may be left. */
void gpuprof_rings_seal(struct gpuprof_ring __percpu *rings)
{
	int cpu;

	for_each_possible_cpu(cpu)
		record_pending(per_cpu_ptr(rings, cpu));
}

u64 gpuprof_rings_lost(const struct gpuprof_ring __percpu *rings)
{
	u64 lost = 0;
	int cpu;

	for_each_possible_cpu(cpu)
		lost += READ_ONCE(per_cpu_ptr(rings, cpu)->lost);
	return lost;
}

u64 gpuprof_rings_written(const struct gpuprof_ring __percpu *rings)
{
	u64 bytes = 0;
	int cpu;

	for_each_possible_cpu(cpu)
		bytes += gpuprof_ring_head(per_cpu_ptr(rings, cpu));
	return bytes;
}

/* Whether half of this CPU's ring is in use. Interrupts are off. */
bool gpuprof_ring_is_crowded(void)
{
	struct gpuprof_ring __percpu *rings = READ_ONCE(gpuprof_live_rings);
	struct gpuprof_ring *ring;

	if (!rings)
		return false;
	ring = this_cpu_ptr(rings);
	return ring->head - READ_ONCE(ring->tail) > ring->mask / 2;
}

/* The record at *@pos, which is moved past any gap; or NULL at @end. */
const struct gpuprof_record *gpuprof_ring_peek(const struct gpuprof_ring *ring,
					       unsigned long *pos,
					       unsigned long end)
{
	while (*pos != end) {
		const struct gpuprof_record *record =
			ring->data + (*pos & ring->mask);

		if (record->size)
			return record;
		*pos += to_end(ring, *pos);
	}
	return NULL;
}

/* Records a copy of @record, and returns its time. Any context but NMI. */
u64 gpuprof_record_copy(const struct gpuprof_record *record)
{
	struct gpuprof_record *copy;
	struct gpuprof_ring *ring;
	unsigned long flags;
	u64 ts;

	local_irq_save(flags);
	copy = gpuprof_record_begin(&ring, record->type, record->size,
				    record->unit, record->pid);
	ts = copy ? copy->ts : gpuprof_now();
	if (copy) {
		memcpy(copy + 1, record + 1, record->size - sizeof(*record));
		gpuprof_record_end(ring, copy);
	}
	local_irq_restore(flags);
	return ts;
}

/* Records a loss that is not a ring's own. Any context but NMI. */
void gpuprof_record_loss(enum gpuprof_loss cause, u64 count, u64 since_ns)
{
	struct gpuprof_lost lost = {
		.head = { .size = sizeof(lost), .type = GPUPROF_REC_LOST },
	};

	fill_loss(&lost, cause, count, since_ns);
	gpuprof_record_copy(&lost.head);
}
