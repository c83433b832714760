/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_LINE_H
#define GPUPROF_VIEWS_LINE_H

#include "base/props.h"
#include "views/cell.h"

/* Every field that a line can have. In CSV, these are the columns. */
enum field {
	FIELD_TS,
	FIELD_TYPE,
	FIELD_PID,
	FIELD_GPU,
	FIELD_DISPLAY,
	FIELD_FRAME,
	FIELD_FLIP,
	FIELD_JOB,
	FIELD_QUEUE,
	FIELD_KIND,
	FIELD_BEGIN,
	FIELD_END,
	FIELD_HZ,
	FIELD_BYTES,
	FIELD_COUNT,
	FIELD_FLAGS,
	FIELD_TEXT,
	FIELDS
};

/*
 * Writes things of many types, one a line: fields, and then perhaps a group of
 * named values. CSV has a row for each of those, in its columns name and value.
 */
struct line {
	FILE *out;
	enum format format;
	bool has_header;
	uint32_t present; /* a bit for each field */
	struct cell cells[FIELDS];
	size_t values;
	bool has_values;
	bool is_plain; /* @row has the fields, as CSV */
	char row[128];
	size_t row_size;
	size_t used;
	char buffer[1 << 14];
};

static inline void line_set(struct line *line, enum field field,
			    struct cell cell)
{
	line->present |= 1U << field;
	line->cells[field] = cell;
}

void line_put_value(struct line *line, const char *name, struct cell value);
void line_put_props(struct line *line, const struct props *props);
void line_end(struct line *line);
void line_flush(struct line *line);

#endif
