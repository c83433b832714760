// SPDX-License-Identifier: GPL-2.0
/*
 * Turns chunks into records in time order.
 *
 * Descriptors are given as they arrive, ahead of what they describe. Those and
 * state that only repeat what has been given are left out. Where chunks are
 * missing, or the stream is cut, a GPUPROF_REC_LOST says so.
 */
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "capture/reader.h"
#include "capture/record.h"

/* Sound watermarks keep a chunk or two for each CPU waiting, far below this. */
#define WAITING_MAX ((size_t)32 << 20)
#define LANES_MAX 1024
#define REMEMBERED_MAX 8192

/* One ring's records that wait for the watermark. */
struct lane {
	uint16_t ring;
	size_t start;
	DECLARE_VEC(char, bytes);
};

struct reader {
	struct tally *tally;
	record_handler handler;
	void *data;
	DECLARE_VEC(struct lane, lanes);
	size_t waiting;
	struct map remembered; /* the last record given on each subject */
	struct gpuprof_record *end;
	uint64_t watermark_ns;
	bool in_gap;
	bool is_damaged; /* that gap is not the edge of an excerpt */
};

static bool is_state(const struct gpuprof_record *record)
{
	return record->type >= GPUPROF_REC_STATE_FIRST &&
	       record->type <= GPUPROF_REC_STATE_LAST &&
	       record->size >= sizeof(struct gpuprof_value);
}

static bool is_repeat(struct reader *reader,
		      const struct gpuprof_record *record)
{
	uint16_t kind =
		is_state(record) ? record_as(gpuprof_value, record)->kind : 0;
	uint64_t key = (uint64_t)record->pid << 32 | (uint32_t)kind << 16 |
		       record->unit << 8 | record->type;
	const struct gpuprof_record *last = map_get(&reader->remembered, key);

	if (last && last->size == record->size &&
	    !memcmp(last + 1, record + 1, record->size - sizeof(*record)))
		return true;

	if (reader->remembered.count == REMEMBERED_MAX)
		map_free(&reader->remembered, free);
	free(map_put(&reader->remembered, key, xmemdup(record, record->size)));
	return false;
}

/* Another process may get its pid, and its name. */
static void forget(struct reader *reader, uint32_t pid)
{
	DECLARE_VEC(uint64_t, keys) = {};

	map_for_each(slot, &reader->remembered) {
		if (slot->key >> 32 == pid && is_state(slot->value))
			vec_push(&keys, slot->key);
	}
	vec_for_each(key, &keys)
		free(map_take(&reader->remembered, *key));
	free(keys.items);
}

static const struct gpuprof_record *front(const struct lane *lane)
{
	return lane->start < lane->bytes.count ?
		       record_after(lane->bytes.items, lane->start) :
		       NULL;
}

/* Gives the waiting records up to and including @last_ns. */
static int release(struct reader *reader, uint64_t last_ns)
{
	for (;;) {
		const struct gpuprof_record *record;
		struct lane *oldest = NULL;
		uint64_t until_ns = last_ns;

		/* The oldest lane may run on until another's turn comes. */
		vec_for_each(lane, &reader->lanes) {
			record = front(lane);
			if (!record || record->ts > until_ns)
				continue;
			if (oldest && front(oldest)->ts <= record->ts) {
				until_ns = record->ts;
				continue;
			}
			until_ns = oldest ? front(oldest)->ts : until_ns;
			oldest = lane;
		}
		if (!oldest)
			return 0;

		while ((record = front(oldest)) && record->ts <= until_ns) {
			oldest->start += record->size;
			reader->waiting -= record->size;
			if (record->type == GPUPROF_REC_EXIT)
				forget(reader, record->pid);
			if (!(is_state(record) && is_repeat(reader, record)) &&
			    reader->handler(reader->data, record))
				return -1;
		}
	}
}

static struct lane *lane_for(struct reader *reader, uint16_t ring)
{
	ring = ring == GPUPROF_RING_HEAD ? ring : ring % LANES_MAX;
	vec_for_each(lane, &reader->lanes) {
		if (lane->ring == ring)
			return lane;
	}
	vec_push(&reader->lanes, ((struct lane){ .ring = ring }));
	return &reader->lanes.items[reader->lanes.count - 1];
}

static void enqueue(struct reader *reader, uint16_t ring, const void *records,
		    size_t size)
{
	struct lane *lane = lane_for(reader, ring);

	if (lane->start > lane->bytes.count / 2) {
		lane->bytes.count -= lane->start;
		memmove(lane->bytes.items, lane->bytes.items + lane->start,
			lane->bytes.count);
		lane->start = 0;
	}
	vec_reserve(&lane->bytes, size);
	memcpy(lane->bytes.items + lane->bytes.count, records, size);
	lane->bytes.count += size;
	reader->waiting += size;
}

static void enqueue_gap(struct reader *reader, uint64_t until_ns)
{
	const struct gpuprof_lost lost = {
		.head = { .size = sizeof(lost),
			  .type = GPUPROF_REC_LOST,
			  .ts = reader->watermark_ns },
		.since_ns = reader->watermark_ns,
		.until_ns = until_ns,
		.cause = reader->is_damaged || !reader->tally->is_excerpt ?
				 GPUPROF_LOSS_STREAM :
				 GPUPROF_LOSS_EDGE,
	};

	enqueue(reader, GPUPROF_RING_HEAD, &lost, sizeof(lost));
	reader->in_gap = false;
	reader->is_damaged = false;
}

static int take_head(struct reader *reader, const struct gpuprof_chunk *chunk)
{
	const struct gpuprof_record *record = NULL;

	while ((record = chunk_next_record(chunk, record))) {
		if (record->type == GPUPROF_REC_END) {
			free(reader->end);
			reader->end = xmemdup(record, record->size);
		} else if (!is_repeat(reader, record) &&
			   reader->handler(reader->data, record)) {
			return -1;
		}
	}
	return 0;
}

int reader_take(struct reader *reader, const struct gpuprof_chunk *chunk)
{
	const struct gpuprof_record *first = chunk_next_record(chunk, NULL);
	uint64_t gaps = reader->tally->gaps;

	reader->in_gap |= chunk->sequence != reader->tally->sequence;
	tally_chunk(reader->tally, chunk);
	reader->is_damaged |= reader->tally->gaps > gaps;

	if (chunk->ring == GPUPROF_RING_HEAD) {
		if (take_head(reader, chunk))
			return -1;
	} else if (first) {
		/* No missing chunk began later than this one. */
		if (reader->in_gap)
			enqueue_gap(reader, first->ts + GPUPROF_CHUNK_SPAN_NS);
		enqueue(reader, chunk->ring, first,
			chunk->size - sizeof(*chunk));
	}

	if (reader->in_gap || !chunk->watermark_ns)
		return 0;
	reader->watermark_ns = chunk->watermark_ns;
	return release(reader, reader->waiting > WAITING_MAX ?
				       UINT64_MAX :
				       chunk->watermark_ns - 1);
}

/* All records from before this have been given. */
uint64_t reader_given_ns(const struct reader *reader)
{
	return reader->watermark_ns;
}

/* At the end of the input, gives the rest. */
int reader_finish(struct reader *reader)
{
	if (reader->in_gap || !reader->end)
		enqueue_gap(reader, 0);
	if (release(reader, UINT64_MAX))
		return -1;
	return reader->end ? reader->handler(reader->data, reader->end) : 0;
}

struct reader *reader_new(struct tally *tally, record_handler handler,
			  void *data)
{
	struct reader *reader = xcalloc(1, sizeof(*reader));

	*reader = (struct reader){ .tally = tally,
				   .handler = handler,
				   .data = data };
	return reader;
}

void reader_free(struct reader *reader)
{
	vec_for_each(lane, &reader->lanes)
		free(lane->bytes.items);
	free(reader->lanes.items);
	free(reader->end);
	map_free(&reader->remembered, free);
	free(reader);
}

/*
 * Calls @handler with each record, until it fails or the input ends. A device
 * that would block counts as ending there.
 */
int reader_run(struct chunks *chunks, struct tally *tally,
	       record_handler handler, void *data)
{
	struct reader *reader = reader_new(tally, handler, data);
	enum chunks_result result = CHUNKS_END;
	const struct gpuprof_chunk *chunk;
	int err = 0;

	while (!err && (result = chunks_next(chunks, &chunk)) == CHUNKS_ONE)
		err = reader_take(reader, chunk);
	if (!err)
		err = result == CHUNKS_ERROR ? -1 : reader_finish(reader);
	reader_free(reader);
	return err;
}
