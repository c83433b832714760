/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_VALUES_H
#define GPUPROF_CAPTURE_VALUES_H

#include "base/util.h"
#include "gpuprof_stream.h"

/* What is expected of a counter: a value, and a distance from it. */
struct forecast {
	uint64_t value;
	uint64_t spread;
};

/**
 * struct value_columns - where the values of a piece's samples are packed
 * @symbols: a byte for each
 * @bits: packed from the lowest up. It needs PACKING_SLACK past its end.
 * @bit: the next of those
 * @bit_count: how many there are, or there is room for
 */
struct value_columns {
	uint8_t *symbols;
	uint8_t *bits;
	size_t bit;
	size_t bit_count;
};

/* One GPU's. Both ways keep the same, from all zeros. */
struct forecasts {
	struct forecast counters[GPUPROF_MAX_COUNTERS];
	struct forecast runs;
};

bool values_pack(struct value_columns *columns, struct forecasts *forecasts,
		 const uint8_t *from, const uint8_t *end);
uint8_t *values_unpack(struct value_columns *columns,
		       struct forecasts *forecasts, size_t count, uint8_t *to,
		       const uint8_t *end);

#endif
