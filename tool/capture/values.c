// SPDX-License-Identifier: GPL-2.0
/*
 * Packs the numbers in a sample: the counters' values, and the lengths of runs of zeros.
 *
 * A counter is noisy about a level that drifts. So each number is told by its distance
 * from a forecast, with the sign in the lowest bit. A symbol says how many more bits
 * that has than expected, which zstd codes well. Its bits below the top one are noise,
 * and are kept as they are.
 */
#include <string.h>

#include "capture/values.h"

/* The number is zero, which says nothing of the counter's level. */
#define SYMBOL_ZERO 0x80
#define MORE 0x80

/* Where a sample's numbers have got to. */
struct place {
	struct forecasts *forecasts;
	size_t counter;
	bool is_run;
};

static inline struct forecast *forecast_at(const struct place *place)
{
	return place->is_run ?
		       &place->forecasts->runs :
		       &place->forecasts->counters[place->counter %
						   GPUPROF_MAX_COUNTERS];
}

static inline void move_past(struct place *place, uint64_t number)
{
	place->counter += place->is_run ? (size_t)number : 1;
	place->is_run = !place->is_run && !number;
}

/* In bits. */
static inline unsigned int width(uint64_t number)
{
	return number ? 64 - __builtin_clzll(number) : 0;
}

static inline void learn(struct forecast *forecast, uint64_t number,
			 uint64_t distance)
{
	if (forecast->value) {
		forecast->value += (int64_t)(number - forecast->value) >> 1;
		forecast->spread += (int64_t)(distance - forecast->spread) >> 2;
	} else {
		*forecast = (struct forecast){ number, number / 16 };
	}
}

/* @count is at most 32. */
static inline void put_bits(struct value_columns *columns, uint64_t bits,
			    unsigned int count)
{
	uint8_t *at = columns->bits + columns->bit / 8;
	uint64_t word = (bits & ((1ULL << count) - 1)) << columns->bit % 8 |
			*at;

	memcpy(at, &word, sizeof(word));
	columns->bit += count;
}

static inline void put_number(struct value_columns *columns,
			      struct forecast *forecast, uint64_t number)
{
	uint64_t distance = number - forecast->value;
	unsigned int bits;

	distance = distance << 1 ^ -(distance >> 63);
	bits = width(distance);
	*columns->symbols++ = bits - width(forecast->spread);
	if (bits > 33) {
		put_bits(columns, distance, 32);
		put_bits(columns, distance >> 32, bits - 33);
	} else if (bits) {
		put_bits(columns, distance, bits - 1);
	}
	learn(forecast, number, distance);
}

/* Fails unless the numbers are as the module writes them: whole, and in the fewest digits. */
bool values_pack(struct value_columns *columns, struct forecasts *forecasts,
		 const uint8_t *from, const uint8_t *end)
{
	struct place place = { .forecasts = forecasts };
	struct value_columns out = *columns;

	if ((from < end && end[-1] & MORE) ||
	    64 * (size_t)(end - from + 1) > out.bit_count - out.bit)
		return false;
	if (!out.bit)
		*out.bits = 0;

	while (from < end) {
		uint64_t number = *from & ~MORE;

		for (unsigned int shift = 7; *from++ & MORE; shift += 7) {
			if (!*from || (shift == 63 && *from > 1))
				return false;
			number |= (uint64_t)(*from & ~MORE) << shift;
		}
		if (number)
			put_number(&out, forecast_at(&place), number);
		else
			*out.symbols++ = SYMBOL_ZERO;
		move_past(&place, number);
	}
	*columns = out;
	return true;
}

static inline uint64_t take_bits(struct value_columns *columns,
				 unsigned int count)
{
	uint64_t word;

	memcpy(&word, columns->bits + columns->bit / 8, sizeof(word));
	word = word >> columns->bit % 8 & ((1ULL << count) - 1);
	columns->bit += count;
	return word;
}

static inline bool take_number(struct value_columns *columns,
			       struct forecast *forecast, uint8_t symbol,
			       uint64_t *number)
{
	uint8_t bits = symbol + width(forecast->spread);
	uint64_t distance = 0;

	if (bits > 64 || columns->bit + bits > columns->bit_count + 1)
		return false;

	if (bits > 33) {
		distance = take_bits(columns, 32);
		distance |= take_bits(columns, bits - 33) << 32 |
			    1ULL << (bits - 1);
	} else if (bits) {
		distance = take_bits(columns, bits - 1) | 1ULL << (bits - 1);
	}
	*number = forecast->value + (distance >> 1 ^ -(distance & 1));
	learn(forecast, *number, distance);
	return true;
}

/* Returns the end of @count numbers, or NULL. It may write PACKING_SLACK bytes past @end. */
uint8_t *values_unpack(struct value_columns *columns,
		       struct forecasts *forecasts, size_t count, uint8_t *to,
		       const uint8_t *end)
{
	struct place place = { .forecasts = forecasts };
	struct value_columns in = *columns;

	while (count--) {
		uint8_t symbol = *in.symbols++;
		uint64_t number = 0;

		if (symbol != SYMBOL_ZERO &&
		    !take_number(&in, forecast_at(&place), symbol, &number))
			return NULL;
		move_past(&place, number);
		for (; number >= MORE; number >>= 7)
			*to++ = number | MORE;
		*to++ = number;
		if (to > end)
			return NULL;
	}
	*columns = in;
	return to;
}
