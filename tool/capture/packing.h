/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_PACKING_H
#define GPUPROF_CAPTURE_PACKING_H

#include "capture/chunks.h"

/* In place of GPUPROF_STREAM_VERSION, in a piece that is packed. */
#define PACKING_VERSION 3
/* The first such. Its samples are packed by their digits. */
#define PACKING_BY_DIGITS 2

/* The records of a kind have their columns in one of these lanes. */
enum lane_id {
	LANE_OTHER,
	LANE_QUEUED,
	LANE_START,
	LANE_END,
	LANES
};

enum lane_column {
	LANE_TIME_LOW,
	LANE_TIME_MIDDLE,
	LANE_TIME_HIGH,
	LANE_FIELDS,
	LANE_COLUMNS
};

enum packed_column {
	PACKED_BYTES,
	PACKED_KINDS,
	PACKED_SYMBOLS,
	PACKED_BITS,
	PACKED_TOP_DIGITS, /* only by digits */
	PACKED_LANES,
	PACKED_COLUMNS = PACKED_LANES + LANES * LANE_COLUMNS
};

/* It begins as a chunk does. The columns follow it, with no padding. */
struct packed_head {
	uint32_t magic;
	uint16_t version;
	uint16_t zero;
	uint32_t sizes[PACKED_COLUMNS];
};

struct packed {
	struct packed_head head;
	uint8_t *columns[PACKED_COLUMNS];
};

/* No column of a piece is longer than this. */
#define PACKED_COLUMN_MAX (2 * PIECE_MAX)

/* Unpacking may touch this much past the end of its input and its output. */
#define PACKING_SLACK 16

size_t packing_pack(struct packed *packed, const void *piece, size_t size);
bool packing_is_packed(const void *bytes, size_t size);
size_t packing_unpack(void *piece, const void *bytes, size_t size);

#endif
