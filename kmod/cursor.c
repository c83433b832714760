// SPDX-License-Identifier: GPL-2.0
/*
 * One reader's place in a stream: cuts the rings into chunks.
 *
 * It works in rounds. A round begins when the stream has news, and serves what
 * the rings held then, so a busy writer cannot keep a reader spinning on tiny
 * chunks. Each chunk comes from the ring with the oldest unread record. That
 * keeps what a reader must buffer, to merge the rings, to a chunk for each.
 */
#include <linux/slab.h>
#include <linux/sizes.h>

#include "cursor.h"
#include "ring.h"
#include "stream.h"

#define CHUNK_ROOM (GPUPROF_CHUNK_MAX - sizeof(struct gpuprof_chunk))
#define HEAD_EVERY_BYTES (SZ_256K - GPUPROF_CHUNK_MAX)
#define HEAD_EVERY_NS (850 * NSEC_PER_MSEC)

struct place {
	unsigned long pos;
	unsigned long end; /* of this round */
};

/**
 * struct gpuprof_cursor - see above; the reader serialises its use
 * @stream: holds a reference
 * @news: the stream's, when the round began
 * @whole_ns: likewise; U64_MAX in the last round
 * @began_ns: no record of the round is later
 * @in_round: chunks of the round are left
 * @finished: the last chunk has been given
 * @is_alone: no other CPU runs, so it takes no lock
 * @sequence: of the next chunk
 * @generation: the stream's, at the last head
 * @head_ns: the watermark at the last head
 * @since_head: bytes since then
 * @places: for each CPU
 */
struct gpuprof_cursor {
	struct gpuprof_stream *stream;
	int news;
	u64 whole_ns;
	u64 began_ns;
	bool in_round;
	bool finished;
	bool is_alone;
	u32 sequence;
	unsigned int generation;
	u64 head_ns;
	size_t since_head;
	struct place places[];
};

struct gpuprof_cursor *gpuprof_cursor_new(struct gpuprof_stream *stream,
					  enum gpuprof_cursor_role role)
{
	struct gpuprof_cursor *cursor =
		kzalloc(struct_size(cursor, places, nr_cpu_ids), GFP_KERNEL);
	int cpu;

	if (!cursor)
		return NULL;

	kref_get(&stream->refs);
	cursor->stream = stream;

	mutex_lock(&stream->lock);
	for_each_possible_cpu(cpu)
		cursor->places[cpu].pos = per_cpu_ptr(stream->rings, cpu)->tail;
	cursor->sequence = stream->consumed;
	/* The others are made before the session has anything to say. */
	cursor->news =
		atomic_read(&stream->news) - (role == GPUPROF_CURSOR_LOOKS);
	if (role == GPUPROF_CURSOR_DRAINS)
		WRITE_ONCE(stream->drain, cursor);
	else if (role == GPUPROF_CURSOR_MIRRORS)
		stream->mirror = cursor;
	mutex_unlock(&stream->lock);
	return cursor;
}

void gpuprof_cursor_free(struct gpuprof_cursor *cursor)
{
	struct gpuprof_stream *stream = cursor->stream;

	mutex_lock(&stream->lock);
	if (stream->drain == cursor)
		WRITE_ONCE(stream->drain, NULL);
	if (stream->mirror == cursor)
		stream->mirror = NULL;
	mutex_unlock(&stream->lock);
	gpuprof_stream_put(stream);
	kfree(cursor);
}

struct gpuprof_stream *
gpuprof_cursor_stream(const struct gpuprof_cursor *cursor)
{
	return cursor->stream;
}

/* Whether gpuprof_cursor_next() would give anything but -EAGAIN. */
bool gpuprof_cursor_is_ready(const struct gpuprof_cursor *cursor)
{
	return READ_ONCE(cursor->in_round) || READ_ONCE(cursor->finished) ||
	       READ_ONCE(cursor->news) != atomic_read(&cursor->stream->news);
}

static void begin_round(struct gpuprof_cursor *cursor)
{
	struct gpuprof_stream *stream = cursor->stream;
	int cpu;

	cursor->in_round = true;
	cursor->news = atomic_read(&stream->news);
	cursor->whole_ns = stream->whole_ns;
	for_each_possible_cpu(cpu)
		cursor->places[cpu].end =
			gpuprof_ring_head(per_cpu_ptr(stream->rings, cpu));
	cursor->began_ns = gpuprof_now();
}

/* In a panic: makes all that the rings hold ready, whoever had the lock. */
void gpuprof_cursor_go_alone(struct gpuprof_cursor *cursor)
{
	cursor->is_alone = true;
	begin_round(cursor);
	cursor->whole_ns = cursor->began_ns;
}

/* Skips what the drain took first, and leaves a jump in the sequence for it. */
static void catch_up(struct gpuprof_cursor *cursor)
{
	bool skipped = false;
	int cpu;

	for_each_possible_cpu(cpu) {
		unsigned long tail =
			per_cpu_ptr(cursor->stream->rings, cpu)->tail;
		struct place *place = &cursor->places[cpu];

		if ((long)(tail - place->pos) > 0) {
			place->pos = tail;
			skipped = true;
		}
		if ((long)(tail - place->end) > 0)
			place->end = tail;
	}
	cursor->sequence += skipped;
}

/* Returns the CPU with the oldest unread record, or -1, and the watermark. */
static int find_oldest(struct gpuprof_cursor *cursor, u64 *watermark_ns)
{
	u64 oldest_ns = U64_MAX;
	int cpu, oldest = -1;

	for_each_possible_cpu(cpu) {
		struct place *place = &cursor->places[cpu];
		const struct gpuprof_record *record;

		record = gpuprof_ring_peek(per_cpu_ptr(cursor->stream->rings,
						       cpu),
					   &place->pos, place->end);
		if (record && record->ts < oldest_ns) {
			oldest_ns = record->ts;
			oldest = cpu;
		}
	}
	*watermark_ns = min(oldest_ns, cursor->whole_ns);
	return oldest;
}

static void append(struct gpuprof_chunk *chunk, const void *records,
		   size_t size)
{
	memcpy((void *)chunk + chunk->size, records, size);
	chunk->size += size;
}

static void fill_head(struct gpuprof_cursor *cursor,
		      struct gpuprof_chunk *chunk)
{
	struct gpuprof_stream *stream = cursor->stream;
	const struct gpuprof_descriptor *descriptor;

	list_for_each_entry(descriptor, &stream->descriptors, link) {
		if (descriptor->record.type != GPUPROF_REC_END ||
		    cursor->finished)
			append(chunk, &descriptor->record,
			       descriptor->record.size);
	}
	chunk->ring = GPUPROF_RING_HEAD;
	chunk->lost = gpuprof_rings_lost(stream->rings);
	cursor->generation = stream->generation;
	cursor->head_ns = chunk->watermark_ns;
	cursor->since_head = 0;
}

static void consume(struct gpuprof_stream *stream, int cpu)
{
	unsigned long pos = stream->drain->places[cpu].pos;

	if (stream->mirror && (long)(stream->mirror->places[cpu].pos - pos) < 0)
		pos = stream->mirror->places[cpu].pos;
	gpuprof_ring_consume(per_cpu_ptr(stream->rings, cpu), pos);
	stream->consumed |= pos != 0;
}

/* Moves @place over one contiguous run that fits in a chunk, and returns its size. */
static size_t take_run(const struct gpuprof_cursor *cursor,
		       const struct gpuprof_ring *ring, struct place *place,
		       const struct gpuprof_record *first)
{
	const struct gpuprof_record *record;
	size_t size = place->end - place->pos;

	/* Most often that is all that is left, and no record need be looked at. */
	if (size && size <= CHUNK_ROOM &&
	    (place->pos & ring->mask) + size <= ring->mask &&
	    cursor->began_ns <= first->ts + GPUPROF_CHUNK_SPAN_NS) {
		place->pos = place->end;
		return size;
	}

	for (size = 0;; size += record->size, place->pos += record->size) {
		record = gpuprof_ring_peek(ring, &place->pos, place->end);
		if (record != (void *)first + size ||
		    size + record->size > CHUNK_ROOM ||
		    record->ts > first->ts + GPUPROF_CHUNK_SPAN_NS)
			return size;
	}
}

static void fill_from_ring(struct gpuprof_cursor *cursor,
			   struct gpuprof_chunk *chunk, int cpu)
{
	struct gpuprof_stream *stream = cursor->stream;
	struct gpuprof_ring *ring = per_cpu_ptr(stream->rings, cpu);
	struct place *place = &cursor->places[cpu];
	const struct gpuprof_record *first =
		ring->data + (place->pos & ring->mask);
	size_t size = take_run(cursor, ring, place, first);

	append(chunk, first, size);
	chunk->ring = cpu;
	chunk->lost = READ_ONCE(ring->lost);
	cursor->since_head += chunk->size;

	if (stream->drain && size)
		consume(stream, cpu);
}

static bool head_is_due(const struct gpuprof_cursor *cursor, u64 watermark_ns)
{
	return cursor->generation != cursor->stream->generation ||
	       cursor->since_head > HEAD_EVERY_BYTES ||
	       watermark_ns > cursor->head_ns + HEAD_EVERY_NS;
}

/**
 * gpuprof_cursor_next() - make the next chunk
 * @cursor: the reader's place
 * @chunk: room for GPUPROF_CHUNK_MAX bytes
 *
 * Return: the chunk's size, 0 after the last, or -EAGAIN.
 */
int gpuprof_cursor_next(struct gpuprof_cursor *cursor,
			struct gpuprof_chunk *chunk)
{
	struct gpuprof_stream *stream = cursor->stream;
	int cpu;

	if (cursor->finished)
		return 0;
	if (!gpuprof_cursor_is_ready(cursor))
		return -EAGAIN;

	if (!cursor->is_alone)
		mutex_lock(&stream->lock);
	if (!cursor->in_round)
		begin_round(cursor);
	catch_up(cursor);

	*chunk = (struct gpuprof_chunk){
		.magic = GPUPROF_STREAM_MAGIC,
		.version = GPUPROF_STREAM_VERSION,
		.size = sizeof(*chunk),
		.sequence = cursor->sequence++,
	};
	cpu = find_oldest(cursor, &chunk->watermark_ns);

	if (chunk->watermark_ns == U64_MAX) {
		cursor->finished = true;
		fill_head(cursor, chunk);
	} else if (head_is_due(cursor, chunk->watermark_ns)) {
		fill_head(cursor, chunk);
	} else {
		/* With no record left, an empty chunk carries the watermark. */
		fill_from_ring(cursor, chunk,
			       cpu < 0 ? cpumask_first(cpu_possible_mask) :
					 cpu);
		cpu = find_oldest(cursor, &chunk->watermark_ns);
		cursor->in_round = cpu >= 0 || cursor->whole_ns == U64_MAX;
	}
	if (!cursor->is_alone)
		mutex_unlock(&stream->lock);
	return chunk->size;
}
