// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "views/cell.h"
#include "views/text.h"

#define NUMBER_MAX 48

static char *digits_before(char *end, uint64_t value, unsigned int least)
{
	for (unsigned int count = 0; value || count < least;
	     count++, value /= 10)
		*--end = (char)('0' + value % 10);
	return end;
}

static char *real_before(char *end, const struct cell *cell)
{
	uint64_t scale = 1, scaled;
	char *start = end;

	for (unsigned int i = 0; i < cell->decimals; i++)
		scale *= 10;
	if (fabs(cell->real) * (double)scale >= 0x1p63) {
		char wide[NUMBER_MAX];
		int len = snprintf(wide, sizeof(wide), "%.17g", cell->real);

		return memcpy(end - len, wide, len);
	}

	scaled = (uint64_t)llround(fabs(cell->real) * (double)scale);
	if (cell->decimals) {
		start = digits_before(start, scaled % scale, cell->decimals);
		*--start = '.';
	}
	start = digits_before(start, scaled / scale, 1);
	if (cell->real < 0 && scaled)
		*--start = '-';
	return start;
}

/* Any cell but text. A dump is mostly numbers, and printf is too slow for it. */
static const char *spell(char buffer[NUMBER_MAX], enum format format,
			 const struct cell *cell)
{
	static const char *const missing[] = {
		[FORMAT_TEXT] = "-", [FORMAT_JSON] = "null", [FORMAT_CSV] = ""
	};
	char *start = buffer + NUMBER_MAX - 1;

	*start = '\0';
	switch (cell->kind) {
	case CELL_COUNT:
		start = digits_before(start, cell->count, 1);
		break;
	case CELL_SIGNED:
		start = digits_before(
			start, cell->number < 0 ? -cell->count : cell->count,
			1);
		if (cell->number < 0)
			*--start = '-';
		break;
	case CELL_REAL:
		start = real_before(start, cell);
		break;
	case CELL_WORD:
		return cell->text;
	case CELL_BOOL:
		if (format == FORMAT_TEXT)
			return cell->count ? "yes" : "no";
		return cell->count ? "true" : "false";
	default:
		return missing[format];
	}
	if (cell->is_estimate && format == FORMAT_TEXT)
		*--start = '~';
	return start;
}

void cell_put(FILE *out, enum format format, const struct cell *cell)
{
	char buffer[NUMBER_MAX];

	if (cell->kind == CELL_WORD && format == FORMAT_JSON) {
		putc_unlocked('"', out);
		text_put_raw(out, cell->text);
		putc_unlocked('"', out);
		return;
	}

	if (cell->kind != CELL_TEXT)
		text_put_raw(out, spell(buffer, format, cell));
	else if (format == FORMAT_JSON)
		text_put_json(out, cell->text);
	else if (format == FORMAT_CSV)
		text_put_csv(out, cell->text);
	else
		text_put(out, cell->text);
}

/* The columns that it takes on a terminal. */
size_t cell_width(const struct cell *cell)
{
	char buffer[NUMBER_MAX];

	return cell->kind == CELL_TEXT ?
		       text_put(NULL, cell->text) :
		       strlen(spell(buffer, FORMAT_TEXT, cell));
}

/* The names of the set bits, with "+" between them; NULL if there are none. */
const char *cell_flag_names(char *buffer, size_t size, unsigned int flags,
			    const char *const *names, size_t count)
{
	size_t len = 0;

	for (size_t bit = 0; bit < count && flags >> bit; bit++) {
		if (flags >> bit & 1 && len < size)
			len += snprintf(buffer + len, size - len, "%s%s",
					len ? "+" : "", names[bit]);
	}
	return len ? buffer : NULL;
}
