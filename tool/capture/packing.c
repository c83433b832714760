// SPDX-License-Identifier: GPL-2.0
/*
 * Rearranges a piece of the stream so that zstd can shrink it, and back, byte for byte.
 * Like goes with like, in columns, since zstd gives each block a code of its own.
 *
 * A chunk's header, and all of a head, go to PACKED_BYTES as they are. Other records:
 *
 * - The first 8 bytes are its kind; a sample's leave out its size. PACKED_KINDS has the
 *   kind's slot, or NEW_KIND if that holds another, and PACKED_BYTES then has the kind.
 * - Its time, less the last record's, is a low byte, a middle byte, and a number.
 * - Its first FIELDS_MAX words are numbers: by how much each half differs from the last
 *   of its kind; or for a time, by how much its distance from the record's own does.
 * - What is left goes to PACKED_BYTES. A sample has only the count of its numbers there;
 *   see values.c.
 *
 * A number is LEB128, with the sign in its lowest bit.
 */
#include <stdlib.h>
#include <string.h>

#include "capture/packing.h"
#include "capture/values.h"

#define NEW_KIND 255
#define FIELDS_MAX 4
#define SIZE_BITS 0xffffULL
#define MORE 0x80
#define PLACES 2048

/* A bit for each word after the header that is a time. */
static const uint8_t time_words[UINT8_MAX + 1] = {
	[GPUPROF_REC_FRAME] = 0x3,    [GPUPROF_REC_SHOWN] = 0x1,
	[GPUPROF_REC_JOB_END] = 0x6,  [GPUPROF_REC_BUSY] = 0x3,
	[GPUPROF_REC_COUNTERS] = 0x1, [GPUPROF_REC_RANGE] = 0x3,
};

struct kind {
	uint64_t word;
	uint64_t fields[FIELDS_MAX];
};

/* Both ways keep the same. Only unpacking has @ends. */
struct coder {
	uint8_t *at[PACKED_COLUMNS];
	const uint8_t *ends[PACKED_COLUMNS];
	bool is_damaged;
	uint64_t ns;
	struct kind kinds[NEW_KIND];
	struct value_columns values;
	struct forecasts *forecasts[GPUPROF_MAX_GPUS];
	uint8_t (*tops)[PLACES]; /* for each GPU, if it is by digits */
};

static struct forecasts *forecasts_of(struct coder *coder, uint8_t unit)
{
	struct forecasts **forecasts =
		&coder->forecasts[unit % GPUPROF_MAX_GPUS];

	if (!*forecasts)
		*forecasts = xcalloc(1, sizeof(**forecasts));
	return *forecasts;
}

static void coder_free(struct coder *coder)
{
	for (size_t i = 0; i < GPUPROF_MAX_GPUS; i++)
		free(coder->forecasts[i]);
	free(coder->tops);
}

static uint8_t slot_of(uint64_t word)
{
	return (word * 0x9e3779b97f4a7c15 >> 32) * NEW_KIND >> 32;
}

static unsigned int lane_of(uint8_t type)
{
	bool is_job = type >= GPUPROF_REC_JOB_QUEUED &&
		      type <= GPUPROF_REC_JOB_END;

	return PACKED_LANES +
	       LANE_COLUMNS *
		       (is_job ? LANE_QUEUED + type - GPUPROF_REC_JOB_QUEUED :
				 LANE_OTHER);
}

static size_t fields_of(const struct gpuprof_record *record)
{
	size_t size = record->type == GPUPROF_REC_COUNTERS ?
			      sizeof(struct gpuprof_sample) :
			      record->size;

	return MIN((size - sizeof(*record)) / 8, FIELDS_MAX);
}

static void put_bytes(struct coder *coder, const void *bytes, size_t size)
{
	coder->at[PACKED_BYTES] = mempcpy(coder->at[PACKED_BYTES], bytes, size);
}

static uint8_t *put_number(uint8_t *at, int64_t number)
{
	uint64_t bits = (uint64_t)number << 1 ^ -(uint64_t)(number < 0);

	for (; bits >= MORE; bits >>= 7)
		*at++ = bits | MORE;
	*at++ = bits;
	return at;
}

static bool put_values(struct coder *coder, const struct gpuprof_sample *sample)
{
	const uint8_t *first = coder->values.symbols;

	if (!values_pack(&coder->values, forecasts_of(coder, sample->head.unit),
			 sample->values,
			 (const uint8_t *)sample + sample->head.size))
		return false;

	coder->at[PACKED_BYTES] = put_number(coder->at[PACKED_BYTES],
					     coder->values.symbols - first);
	return true;
}

static struct kind *put_kind(struct coder *coder, uint64_t word)
{
	uint8_t slot = slot_of(word);
	struct kind *kind = &coder->kinds[slot];

	*coder->at[PACKED_KINDS]++ = kind->word == word ? slot : NEW_KIND;
	if (kind->word != word) {
		*kind = (struct kind){ .word = word };
		put_bytes(coder, &word, sizeof(word));
	}
	return kind;
}

static bool put_record(struct coder *coder, const struct gpuprof_record *record)
{
	const struct gpuprof_record head = *record;
	bool is_sample = head.type == GPUPROF_REC_COUNTERS;
	const char *rest = (const char *)(record + 1);
	uint8_t **lane = &coder->at[lane_of(head.type)],
		*at = lane[LANE_FIELDS];
	int64_t ns = (int64_t)(head.ts - coder->ns);
	size_t fields = fields_of(&head);
	struct kind *kind;
	uint64_t word;

	memcpy(&word, &head, sizeof(word));
	kind = put_kind(coder, is_sample ? word & ~SIZE_BITS : word);
	coder->ns = head.ts;
	*lane[LANE_TIME_LOW]++ = ns;
	*lane[LANE_TIME_MIDDLE]++ = ns >> 8;
	lane[LANE_TIME_HIGH] = put_number(lane[LANE_TIME_HIGH], ns >> 16);

	for (size_t i = 0; i < fields; i++, rest += sizeof(word)) {
		uint64_t last = kind->fields[i];

		memcpy(&word, rest, sizeof(word));
		if (time_words[head.type] >> i & 1) {
			word -= head.ts;
			at = put_number(at, (int64_t)(word - last));
		} else {
			at = put_number(at, (int32_t)(word - last));
			at = put_number(at,
					(int32_t)((word >> 32) - (last >> 32)));
		}
		kind->fields[i] = word;
	}
	lane[LANE_FIELDS] = at;

	if (is_sample)
		return put_values(coder, (const struct gpuprof_sample *)record);
	if (rest < (const char *)record + head.size)
		put_bytes(coder, rest, (const char *)record + head.size - rest);
	return true;
}

static bool put_chunks(struct coder *coder, const void *piece, size_t size)
{
	for (size_t at = 0; at < size;) {
		const struct gpuprof_chunk *chunk =
			(const void *)((const char *)piece + at);
		const struct gpuprof_record *record = NULL;
		bool is_head = chunk->ring == GPUPROF_RING_HEAD;

		put_bytes(coder, chunk, is_head ? chunk->size : sizeof(*chunk));
		while (!is_head &&
		       (record = chunk_next_record(chunk, record))) {
			if (!put_record(coder, record))
				return false;
		}
		at += chunk->size;
	}
	return true;
}

/* @piece is sound chunks. Returns the size of all of @packed, or 0 if it should stay as it is. */
size_t packing_pack(struct packed *packed, const void *piece, size_t size)
{
	struct coder coder = { .values.symbols =
				       packed->columns[PACKED_SYMBOLS],
			       .values.bits = packed->columns[PACKED_BITS],
			       .values.bit_count = 8 * PACKED_COLUMN_MAX };
	size_t total = sizeof(packed->head);
	bool is_whole;

	memcpy(coder.at, packed->columns, sizeof(coder.at));
	is_whole = put_chunks(&coder, piece, size);
	coder_free(&coder);
	if (!is_whole)
		return 0;

	coder.at[PACKED_SYMBOLS] = coder.values.symbols;
	coder.at[PACKED_BITS] += howmany(coder.values.bit, 8);

	packed->head = (struct packed_head){ .magic = GPUPROF_STREAM_MAGIC,
					     .version = PACKING_VERSION };
	for (size_t i = 0; i < PACKED_COLUMNS; i++) {
		packed->head.sizes[i] = coder.at[i] - packed->columns[i];
		total += packed->head.sizes[i];
	}
	return total <= PIECE_MAX ? total : 0;
}

/* The next @size bytes of a column; NULL, for good, if it has run out. */
static const uint8_t *take(struct coder *coder, unsigned int column,
			   size_t size)
{
	coder->is_damaged |= size >
			     (size_t)(coder->ends[column] - coder->at[column]);
	if (coder->is_damaged)
		return NULL;
	coder->at[column] += size;
	return coder->at[column] - size;
}

static bool take_bytes(struct coder *coder, void *to, size_t size)
{
	const uint8_t *bytes = take(coder, PACKED_BYTES, size);

	return bytes && memcpy(to, bytes, size);
}

static inline uint8_t take_byte(struct coder *coder, unsigned int column)
{
	if (coder->at[column] < coder->ends[column])
		return *coder->at[column]++;
	coder->is_damaged = true;
	return 0;
}

static inline uint64_t take_number(struct coder *coder, unsigned int column)
{
	uint64_t bits = take_byte(coder, column);

	if (bits & MORE) {
		uint8_t byte = MORE;

		bits -= MORE;
		for (unsigned int shift = 7; byte & MORE && shift < 64;
		     shift += 7) {
			byte = take_byte(coder, column);
			bits |= (uint64_t)(byte & ~MORE) << shift;
		}
	}
	return bits >> 1 ^ -(bits & 1);
}

/*
 * In format version 2, the first two columns have each number's count of low digits, and
 * those. The third has by how much its top one differs from the last sample's at that place.
 */
static char *take_digits(struct coder *coder, uint8_t unit, char *to,
			 const char *end)
{
	size_t count = take_number(coder, PACKED_BYTES), low_count = 0;
	const uint8_t *lengths = take(coder, PACKED_SYMBOLS, count);
	const uint8_t *changes = take(coder, PACKED_TOP_DIGITS, count), *lows;
	uint8_t *tops = coder->tops[unit % GPUPROF_MAX_GPUS];

	if (!lengths || !changes)
		return NULL;
	for (size_t place = 0; place < count; place++)
		low_count += lengths[place];
	lows = take(coder, PACKED_BITS, low_count);
	if (!lows || count + low_count > (size_t)(end - to))
		return NULL;

	for (size_t place = 0; place < count; place++) {
		size_t length = lengths[place];
		uint8_t top = tops[place % PLACES] + changes[place];

		memcpy(to, lows, length);
		lows += length;
		to += length;
		*to++ = (char)top;
		tops[place % PLACES] = top;
	}
	return to;
}

static char *take_values(struct coder *coder, uint8_t unit, char *to,
			 const char *end)
{
	size_t count;

	if (coder->tops)
		return take_digits(coder, unit, to, end);

	count = take_number(coder, PACKED_BYTES);
	if (!take(coder, PACKED_SYMBOLS, count))
		return NULL;
	return (char *)values_unpack(&coder->values, forecasts_of(coder, unit),
				     count, (uint8_t *)to,
				     (const uint8_t *)end);
}

static struct kind *take_kind(struct coder *coder)
{
	uint8_t slot = take_byte(coder, PACKED_KINDS);
	uint64_t word = 0;

	if (slot != NEW_KIND)
		return &coder->kinds[slot];
	take_bytes(coder, &word, sizeof(word));
	coder->kinds[slot_of(word)] = (struct kind){ .word = word };
	return &coder->kinds[slot_of(word)];
}

/* Returns its end, or NULL. */
static char *take_record(struct coder *coder, char *start, const char *end)
{
	struct kind *kind = take_kind(coder);
	char *to = start + sizeof(struct gpuprof_record);
	struct gpuprof_record head;
	unsigned int lane;
	size_t fields;

	memcpy(&head, &kind->word, sizeof(kind->word));
	if (head.type == GPUPROF_REC_COUNTERS)
		head.size = sizeof(struct gpuprof_sample);
	if (head.size < sizeof(head) || head.size > end - start)
		return NULL;

	lane = lane_of(head.type);
	coder->ns += take_byte(coder, lane + LANE_TIME_LOW);
	coder->ns += (uint64_t)take_byte(coder, lane + LANE_TIME_MIDDLE) << 8;
	coder->ns += take_number(coder, lane + LANE_TIME_HIGH) << 16;
	head.ts = coder->ns;

	fields = fields_of(&head);
	for (size_t i = 0; i < fields; i++) {
		uint64_t last = kind->fields[i];
		uint64_t word = last + take_number(coder, lane + LANE_FIELDS);

		if (time_words[head.type] >> i & 1) {
			kind->fields[i] = word;
			word += head.ts;
		} else {
			word = (uint32_t)word |
			       ((last >> 32) +
				take_number(coder, lane + LANE_FIELDS))
				       << 32;
			kind->fields[i] = word;
		}
		to = mempcpy(to, &word, sizeof(word));
	}

	if (head.type == GPUPROF_REC_COUNTERS) {
		to = take_values(coder, head.unit, to, end);
		head.size = to ? to - start : 0;
	} else if (to < start + head.size) {
		take_bytes(coder, to, start + head.size - to);
		to = start + head.size;
	}
	memcpy(start, &head, sizeof(head));
	return coder->is_damaged ? NULL : to;
}

static char *take_chunk(struct coder *coder, char *start, size_t room)
{
	char *to = start + sizeof(struct gpuprof_chunk);
	struct gpuprof_chunk head;

	if (!take_bytes(coder, &head, sizeof(head)) ||
	    head.size < sizeof(head) ||
	    head.size > MIN(room, GPUPROF_CHUNK_MAX))
		return NULL;
	memcpy(start, &head, sizeof(head));
	if (head.ring == GPUPROF_RING_HEAD)
		return take_bytes(coder, to, head.size - sizeof(head)) ?
			       start + head.size :
			       NULL;

	while (to && to < start + head.size)
		to = take_record(coder, to, start + head.size);
	return to;
}

bool packing_is_packed(const void *bytes, size_t size)
{
	const struct packed_head *head = bytes;

	return size >= sizeof(*head) && head->magic == GPUPROF_STREAM_MAGIC &&
	       head->version >= PACKING_BY_DIGITS &&
	       head->version <= PACKING_VERSION;
}

/* Returns the size of the @piece; 0 if it is damaged. Each has PIECE_MAX and the slack. */
size_t packing_unpack(void *piece, const void *bytes, size_t size)
{
	const struct packed_head *head = bytes;
	size_t at = sizeof(*head);
	struct coder coder = {};
	char *to = piece;

	for (size_t i = 0; i < PACKED_COLUMNS; i++) {
		if (head->sizes[i] > size - at)
			return 0;
		coder.at[i] = (uint8_t *)bytes + at;
		at += head->sizes[i];
		coder.ends[i] = (const uint8_t *)bytes + at;
	}
	coder.values = (struct value_columns){
		.symbols = coder.at[PACKED_SYMBOLS],
		.bits = coder.at[PACKED_BITS],
		.bit_count = 8 * (size_t)head->sizes[PACKED_BITS]
	};
	if (head->version == PACKING_BY_DIGITS)
		coder.tops = xcalloc(GPUPROF_MAX_GPUS, sizeof(*coder.tops));

	while (to && coder.at[PACKED_BYTES] < coder.ends[PACKED_BYTES])
		to = take_chunk(&coder, to, (char *)piece + PIECE_MAX - to);
	coder_free(&coder);
	return to ? to - (char *)piece : 0;
}
