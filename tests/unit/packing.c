// SPDX-License-Identifier: GPL-2.0
/* Pieces of random records, which need not make sense. */
#include "capture/packing.h"
#include "capture/record.h"
#include "unit.h"

#define ROOM (PIECE_MAX + PACKING_SLACK)

static uint8_t piece[ROOM] __attribute__((aligned(8)));

/* Mostly near the last, as real ones are. */
static uint64_t random_word(uint64_t last)
{
	return pick(4) ? last + pick(1U << pick(24)) - pick(9) :
			 (uint64_t)mrand48() << 32 ^ (uint32_t)mrand48();
}

/* With numbers of every width in LEB128, and zeros. */
static void fill_sample(uint8_t *at, const uint8_t *end)
{
	memset(at, 0, end - at);
	while (end - at >= 10) {
		uint64_t number = pick(5) ? random_word(999) >> pick(64) : 0;

		for (; number > 0x7f; number >>= 7)
			*at++ = number | 0x80;
		*at++ = number;
	}
}

static size_t add_record(size_t at)
{
	static uint64_t words[64];
	struct gpuprof_record *record = (void *)(piece + at);

	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		words[i] = random_word(words[i]);
	do {
		memcpy(record, words, sizeof(words));
		*record = (struct gpuprof_record){
			8 * (2 + pick(pick(4) ? 5 : 60)),
			pick(2) ? GPUPROF_REC_LOST + pick(10) : pick(256),
			pick(3), pick(pick(9) ? 2 : 999), words[1]
		};
	} while (!record_is_sound(record, sizeof(words)));
	if (record->type == GPUPROF_REC_COUNTERS)
		fill_sample(((struct gpuprof_sample *)record)->values,
			    piece + at + record->size);
	return at + record->size;
}

static size_t make_piece(void)
{
	size_t at = 0;

	for (unsigned int chunks = 1 + pick(5); chunks; chunks--) {
		struct gpuprof_chunk *chunk = (void *)(piece + at);

		at += sizeof(*chunk);
		for (unsigned int records = pick(100); records; records--)
			at = add_record(at);
		*chunk = (struct gpuprof_chunk){ GPUPROF_STREAM_MAGIC,
						 GPUPROF_STREAM_VERSION,
						 pick(5) ? pick(4) :
							   GPUPROF_RING_HEAD,
						 piece + at - (uint8_t *)chunk,
						 pick(99),
						 pick(3),
						 random_word(0) };
	}
	return at;
}

/* Returns its size. *@bytes has just the room that unpacking is allowed. */
static size_t pack(size_t size, uint8_t **bytes)
{
	static uint8_t columns[PACKED_COLUMNS][PACKED_COLUMN_MAX];
	struct packed packed;
	uint8_t *to;

	for (size_t i = 0; i < PACKED_COLUMNS; i++)
		packed.columns[i] = columns[i];
	size = packing_pack(&packed, piece, size);
	ck_assert_uint_gt(size, 0);
	*bytes = xcalloc(1, size + PACKING_SLACK);
	to = mempcpy(*bytes, &packed.head, sizeof(packed.head));
	for (size_t i = 0; i < PACKED_COLUMNS; i++)
		to = mempcpy(to, columns[i], packed.head.sizes[i]);
	return size;
}

START_TEST(any_piece_comes_back_byte_for_byte)
{
	static uint8_t back[ROOM];

	for (int round = 0; round < 300; round++) {
		uint8_t *bytes;
		size_t size = make_piece(), packed_size = pack(size, &bytes);

		ck_assert(packing_is_packed(bytes, packed_size));
		ck_assert_uint_eq(packing_unpack(back, bytes, packed_size),
				  size);
		ck_assert(!memcmp(back, piece, size));
		free(bytes);
	}
}
END_TEST

/* The sanitizers watch its bounds. */
START_TEST(a_forged_piece_is_refused_or_stays_in_bounds)
{
	static uint8_t back[ROOM];
	unsigned int refused = 0;

	for (int round = 0; round < 2000; round++) {
		uint8_t *bytes;
		size_t size = pack(make_piece(), &bytes), unpacked;

		for (unsigned int changes = 1 + pick(8); changes; changes--)
			bytes[pick(size)] = pick(256);
		unpacked = packing_unpack(back, bytes, size);
		ck_assert_uint_le(unpacked, PIECE_MAX);
		refused += !unpacked;
		free(bytes);
	}
	ck_assert_uint_gt(refused, 200);
}
END_TEST

void add_packing_tests(Suite *suite)
{
	ADD_TESTS(suite, "packing", any_piece_comes_back_byte_for_byte,
		  a_forged_piece_is_refused_or_stays_in_bounds);
}
