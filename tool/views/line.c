// SPDX-License-Identifier: GPL-2.0
/* A dump has millions of lines, so they are put together in a buffer, and written by the batch. */
#include <string.h>

#include "views/line.h"
#include "views/text.h"

#define KEY_MAX 16
/* What may be added between one check for room and the next. */
#define STEP_MAX ((FIELDS + 4UL) * (KEY_MAX + CELL_MAX))

/* What comes before a field's value in each format. */
static const struct key {
	char text[KEY_MAX - 1];
	uint8_t length;
} keys[][FIELDS] = {
#define KEY(text)                      \
	{                              \
		text, sizeof(text) - 1 \
	}
#define KEYS(ts, type, key)                                                   \
	{                                                                     \
		ts, type, key("pid"), key("gpu"), key("display"),             \
			key("frame"), key("flip"), key("job"), key("queue"),  \
			key("kind"), key("begin"), key("end"), key("hz"),     \
			key("bytes"), key("count"), key("flags"), key("text") \
	}
#define IN_TEXT(name) KEY(" " name "=")
#define IN_JSON(name) KEY(",\"" name "\":")
#define IN_HEADER(name) KEY(name ",")
	[FORMAT_TEXT] = KEYS(KEY(""), KEY(" "), IN_TEXT),
	[FORMAT_JSON] = KEYS(IN_JSON("ts"), IN_JSON("type"), IN_JSON),
	[FORMAT_CSV] = KEYS(IN_HEADER("ts"), IN_HEADER("type"), IN_HEADER),
};

void line_flush(struct line *line)
{
	fwrite_unlocked(line->buffer, 1, line->used, line->out);
	line->used = 0;
}

/* Where to go on, with room for a step. Give the end to line_keep(). */
static char *line_room(struct line *line)
{
	if (line->used > sizeof(line->buffer) - STEP_MAX)
		line_flush(line);
	return line->buffer + line->used;
}

static void line_keep(struct line *line, const char *end)
{
	line->used = end - line->buffer;
}

static char *write_key(char *at, const struct key *key)
{
	memcpy(at, key, sizeof(*key));
	return at + key->length;
}

static void put_text(FILE *out, enum format format, const struct cell *cell)
{
	if (format == FORMAT_TEXT && cell->kind == CELL_TEXT)
		text_put_quoted(out, cell->text);
	else
		cell_put(out, format, cell);
}

/* What may be long, or need escaping, goes straight to the file. */
static char *write_cell(struct line *line, char *at, const struct cell *cell)
{
	size_t length;

	if (cell->kind == CELL_COUNT)
		return cell_write_count(at, cell->count);
	if (cell->kind != CELL_WORD && cell->kind != CELL_TEXT)
		return cell_write(at, line->format, cell);

	length = cell->kind == CELL_WORD ? strlen(cell->text) : SIZE_MAX;
	if (length > CELL_MAX - 2) {
		line_keep(line, at);
		line_flush(line);
		put_text(line->out, line->format, cell);
		line->is_plain = false;
		return line->buffer;
	}
	if (line->format != FORMAT_JSON)
		return mempcpy(at, cell->text, length);
	*at = '"';
	at = mempcpy(at + 1, cell->text, length);
	*at = '"';
	return at + 1;
}

/* Unless it has text, it is spelled once for all of a sample's hundreds of rows. */
static char *write_csv_fields(struct line *line, char *at)
{
	static const char commas[2 * KEY_MAX] =
		",,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,";
	enum field last = 0;
	char *start;

	if (line->values && line->is_plain)
		return mempcpy(at, line->row, line->row_size);
	if (!line->has_header) {
		for (size_t field = 0; field < FIELDS; field++)
			at = write_key(at, &keys[FORMAT_CSV][field]);
		line_keep(line, stpcpy(at, "name,value\n"));
		line->has_header = true;
		at = line_room(line);
	}

	start = at;
	line->is_plain = true;
	for (uint32_t left = line->present; left; left &= left - 1) {
		enum field field = __builtin_ctz(left);

		memcpy(at, commas, sizeof(commas));
		at = write_cell(line, at + field - last, &line->cells[field]);
		last = field;
	}
	memcpy(at, commas, sizeof(commas));
	at += FIELDS - last;
	line->is_plain &= line->has_values &&
			  (size_t)(at - start) <= sizeof(line->row);
	if (line->is_plain) {
		line->row_size = at - start;
		memcpy(line->row, start, line->row_size);
	}
	return at;
}

static char *write_fields(struct line *line, char *at)
{
	if (line->format == FORMAT_CSV)
		return write_csv_fields(line, at);

	for (uint32_t left = line->present; left; left &= left - 1) {
		enum field field = __builtin_ctz(left);
		const struct cell *cell = &line->cells[field];
		char *start = at;

		at = write_key(at, &keys[line->format][field]);
		if (line->format == FORMAT_JSON && left == line->present)
			*start = '{';
		if (line->format == FORMAT_TEXT && cell->kind == CELL_COUNT &&
		    (field == FIELD_TS || field == FIELD_BEGIN ||
		     field == FIELD_END))
			at = cell_write_time(at, cell->count);
		else
			at = write_cell(line, at, cell);
	}
	return at;
}

static void put_pair(struct line *line, const struct cell *name,
		     const struct cell *value)
{
	static const struct key openings[][2] = {
		[FORMAT_TEXT] = { KEY(" "), KEY(" ") },
		[FORMAT_JSON] = { KEY(",\"values\":{"), KEY(",") },
		[FORMAT_CSV] = { KEY(""), KEY("") },
	};
	static const char separators[] = {
		[FORMAT_TEXT] = '=', [FORMAT_JSON] = ':', [FORMAT_CSV] = ','
	};
	char *at = line_room(line);

	line->has_values = true;
	if (!line->values || line->format == FORMAT_CSV)
		at = write_fields(line, at);
	at = write_key(at, &openings[line->format][line->values++ > 0]);
	at = write_cell(line, at, name);
	*at++ = separators[line->format];
	at = write_cell(line, at, value);
	if (line->format == FORMAT_CSV)
		*at++ = '\n';
	line_keep(line, at);
}

/* Call it when all fields are set. @name is one of the program's own words. */
void line_put_value(struct line *line, const char *name, struct cell value)
{
	const struct cell word = cell_word(name);

	put_pair(line, &word, &value);
}

void line_put_props(struct line *line, const struct props *props)
{
	props_for_each(prop, props) {
		const struct cell name = cell_text(prop->key),
				  value = cell_text(prop->value);

		put_pair(line, &name, &value);
	}
}

/* It reaches the file by the next line_flush(). */
void line_end(struct line *line)
{
	static const struct key ends[][2] = {
		[FORMAT_TEXT] = { KEY("\n"), KEY("\n") },
		[FORMAT_JSON] = { KEY("}\n"), KEY("}}\n") },
		[FORMAT_CSV] = { KEY(",\n"), KEY("") },
	};
	char *at = line_room(line);

	if (!line->values)
		at = write_fields(line, at);
	line_keep(line, write_key(at, &ends[line->format][line->values > 0]));
	line->present = 0;
	line->values = 0;
	line->has_values = false;
}
