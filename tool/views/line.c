// SPDX-License-Identifier: GPL-2.0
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

static void put_text_value(FILE *out, const struct cell *cell)
{
	if (cell->kind == CELL_TEXT)
		text_put_quoted(out, cell->text);
	else
		cell_put(out, FORMAT_TEXT, cell);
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
	else if (field == FIELD_TYPE)
		text_put_raw(line->out, cell->text);
	else
		put_text_value(line->out, cell);
}

static void put_csv_fields(struct line *line)
{
	for (size_t field = 0; !line->has_header && field < FIELDS; field++)
		fprintf(line->out, "%s,%s", names[field],
			field + 1 < FIELDS ? "" : "name,value\n");
	line->has_header = true;

	for (size_t field = 0; field < FIELDS; field++) {
		if (line->present >> field & 1)
			cell_put(line->out, FORMAT_CSV, &line->cells[field]);
		putc_unlocked(',', line->out);
	}
}

static void put_fields(struct line *line)
{
	if (line->format == FORMAT_CSV) {
		put_csv_fields(line);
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

/* Call it when all fields are set. */
void line_put_value(struct line *line, const char *name, struct cell value)
{
	FILE *out = line->out;

	if (!line->values || line->format == FORMAT_CSV)
		put_fields(line);

	if (line->format == FORMAT_TEXT) {
		putc_unlocked(' ', out);
		text_put_quoted(out, name);
		putc_unlocked('=', out);
		put_text_value(out, &value);
	} else if (line->format == FORMAT_JSON) {
		text_put_raw(out, line->values ? "," : ",\"values\":{");
		text_put_json(out, name);
		putc_unlocked(':', out);
		cell_put(out, FORMAT_JSON, &value);
	} else {
		text_put_csv(out, name);
		putc_unlocked(',', out);
		cell_put(out, FORMAT_CSV, &value);
		putc_unlocked('\n', out);
	}
	line->values++;
}

void line_put_props(struct line *line, const struct props *props)
{
	props_for_each(prop, props)
		line_put_value(line, prop->key, cell_text(prop->value));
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
}
