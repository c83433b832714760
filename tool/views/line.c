// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdlib.h>

#include "views/line.h"
#include "views/text.h"

static const char *const names[FIELDS] = {
	[FIELD_TS] = "ts",	     [FIELD_TYPE] = "type",
	[FIELD_PID] = "pid",	     [FIELD_GPU] = "gpu",
	[FIELD_DISPLAY] = "display", [FIELD_FRAME] = "frame",
	[FIELD_FLIP] = "flip",	     [FIELD_JOB] = "job",
	[FIELD_QUEUE] = "queue",     [FIELD_KIND] = "kind",
	[FIELD_BEGIN] = "begin",     [FIELD_END] = "end",
	[FIELD_HZ] = "hz",	     [FIELD_BYTES] = "bytes",
	[FIELD_COUNT] = "count",     [FIELD_FLAGS] = "flags",
	[FIELD_TEXT] = "text",
};

/* As seconds, which keeps every digit. */
static void put_time(FILE *out, uint64_t ns)
{
	struct cell seconds = cell_count(ns / NS_PER_S);
	struct cell fraction = cell_count(ns % NS_PER_S);

	cell_put(out, FORMAT_TEXT, &seconds);
	putc_unlocked('.', out);
	for (uint64_t place = NS_PER_S / 10;
	     place > 1 && place > fraction.count; place /= 10)
		putc_unlocked('0', out);
	cell_put(out, FORMAT_TEXT, &fraction);
}

static void put_cell(const struct line *line, const struct cell *cell)
{
	if (line->format == FORMAT_TEXT && cell->kind == CELL_TEXT)
		text_put_quoted(line->out, cell->text);
	else
		cell_put(line->out, line->format, cell);
}

static void put_text_field(const struct line *line, enum field field)
{
	const struct cell *cell = &line->cells[field];

	if (field == FIELD_TYPE) {
		putc_unlocked(' ', line->out);
	} else if (field != FIELD_TS) {
		putc_unlocked(' ', line->out);
		text_put_raw(line->out, names[field]);
		putc_unlocked('=', line->out);
	}

	if (cell->kind == CELL_COUNT &&
	    (field == FIELD_TS || field == FIELD_BEGIN || field == FIELD_END))
		put_time(line->out, cell->count);
	else
		put_cell(line, cell);
}

static void put_csv_fields(const struct line *line, FILE *out)
{
	for (size_t field = 0; field < FIELDS; field++) {
		if (line->present >> field & 1)
			cell_put(out, FORMAT_CSV, &line->cells[field]);
		putc_unlocked(',', out);
	}
}

static void put_csv_header(struct line *line)
{
	for (size_t field = 0; field < FIELDS; field++)
		fprintf(line->out, "%s,", names[field]);
	text_put_raw(line->out, "name,value\n");
	line->has_header = true;
}

/* A sample has hundreds of rows, so their fields are spelled only once. */
static void repeat_csv_fields(struct line *line)
{
	if (!line->row) {
		FILE *out = open_memstream(&line->row, &line->row_size);

		if (!out)
			err(EXIT_ERROR, NULL);
		put_csv_fields(line, out);
		fclose(out);
	}
	fwrite_unlocked(line->row, 1, line->row_size, line->out);
}

static void put_fields(struct line *line)
{
	if (line->format == FORMAT_CSV) {
		if (!line->has_header)
			put_csv_header(line);
		put_csv_fields(line, line->out);
		return;
	}

	for (uint32_t left = line->present; left; left &= left - 1) {
		enum field field = __builtin_ctz(left);

		if (line->format == FORMAT_TEXT) {
			put_text_field(line, field);
			continue;
		}
		text_put_raw(line->out, left == line->present ? "{\"" : ",\"");
		text_put_raw(line->out, names[field]);
		text_put_raw(line->out, "\":");
		cell_put(line->out, FORMAT_JSON, &line->cells[field]);
	}
}

static void put_pair(struct line *line, struct cell name, struct cell value)
{
	static const char *const openings[][2] = {
		[FORMAT_TEXT] = { " ", " " },
		[FORMAT_JSON] = { ",\"values\":{", "," },
		[FORMAT_CSV] = { "", "" },
	};
	static const char separators[] = {
		[FORMAT_TEXT] = '=', [FORMAT_JSON] = ':', [FORMAT_CSV] = ','
	};

	if (!line->values)
		put_fields(line);
	else if (line->format == FORMAT_CSV)
		repeat_csv_fields(line);

	text_put_raw(line->out, openings[line->format][line->values++ > 0]);
	put_cell(line, &name);
	putc_unlocked(separators[line->format], line->out);
	put_cell(line, &value);
	if (line->format == FORMAT_CSV)
		putc_unlocked('\n', line->out);
}

/* Call it when all fields are set. @name is one of the program's own words. */
void line_put_value(struct line *line, const char *name, struct cell value)
{
	put_pair(line, cell_word(name), value);
}

void line_put_props(struct line *line, const struct props *props)
{
	props_for_each(prop, props)
		put_pair(line, cell_text(prop->key), cell_text(prop->value));
}

void line_end(struct line *line)
{
	static const char *const ends[][2] = {
		[FORMAT_TEXT] = { "\n", "\n" },
		[FORMAT_JSON] = { "}\n", "}}\n" },
		[FORMAT_CSV] = { ",\n", "" },
	};

	if (!line->values)
		put_fields(line);
	text_put_raw(line->out, ends[line->format][line->values > 0]);
	line->present = 0;
	line->values = 0;
	free(line->row);
	line->row = NULL;
}
