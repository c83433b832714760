/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_CELL_H
#define GPUPROF_VIEWS_CELL_H

#include <math.h>
#include <stdio.h>

#include "base/util.h"

enum format {
	FORMAT_TEXT,
	FORMAT_JSON,
	FORMAT_CSV
};

enum cell_kind {
	CELL_MISSING,
	CELL_COUNT,
	CELL_SIGNED,
	CELL_REAL,
	CELL_BOOL,
	CELL_WORD,
	CELL_TEXT
};

/* One value of a table or a record. All zeros is a missing one. */
struct cell {
	enum cell_kind kind;
	uint8_t decimals;
	bool is_estimate; /* text shows it with a tilde */
	union {
		uint64_t count;
		int64_t number;
		double real;
		const char *text;
	};
};

#define CELL_NONE ((struct cell){})

static inline struct cell cell_count(uint64_t count)
{
	return (struct cell){ .kind = CELL_COUNT, .count = count };
}

/* For times, ids and rates, where the stream has 0 for "not known". */
static inline struct cell cell_nonzero(uint64_t count)
{
	return count ? cell_count(count) : CELL_NONE;
}

static inline struct cell cell_signed(int64_t number)
{
	return (struct cell){ .kind = CELL_SIGNED, .number = number };
}

static inline struct cell cell_real(double real, uint8_t decimals)
{
	return isfinite(real) ? (struct cell){ .kind = CELL_REAL,
					       .decimals = decimals,
					       .real = real } :
				CELL_NONE;
}

static inline struct cell cell_bool(bool value)
{
	return (struct cell){ .kind = CELL_BOOL, .count = value };
}

static inline struct cell cell_text(const char *text)
{
	return text ? (struct cell){ .kind = CELL_TEXT, .text = text } :
		      CELL_NONE;
}

/* Text of the program's own, which no format needs to escape. */
static inline struct cell cell_word(const char *word)
{
	return (struct cell){ .kind = CELL_WORD, .text = word };
}

/* The most bytes that one of the writers below takes. */
#define CELL_MAX 48

char *cell_write_count(char *at, uint64_t count);
char *cell_write_time(char *at, uint64_t ns);
char *cell_write(char at[CELL_MAX], enum format format,
		 const struct cell *cell);
void cell_put(FILE *out, enum format format, const struct cell *cell);
size_t cell_width(const struct cell *cell);
const char *cell_flag_names(char *buffer, size_t size, unsigned int flags,
			    const char *const *names, size_t count);

#endif
