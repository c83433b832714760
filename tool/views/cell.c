// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "views/cell.h"
#include "views/text.h"

#define TEN(d) d "0" d "1" d "2" d "3" d "4" d "5" d "6" d "7" d "8" d "9"

/* Exactly so many digits. A dump is mostly numbers, and printf is too slow for it. */
static char *write_digits(char *at, uint64_t value, unsigned int count)
{
	static const char pairs[] = TEN("0") TEN("1") TEN("2") TEN("3") TEN("4")
		TEN("5") TEN("6") TEN("7") TEN("8") TEN("9");
	char *end = at + count, *to = end;

	for (; to - at >= 2; value /= 100) {
		to -= 2;
		memcpy(to, pairs + 2 * (value % 100), 2);
	}
	if (to > at)
		*at = (char)('0' + value);
	return end;
}

static const uint64_t powers[] = {
	1,
	10,
	100,
	1000,
	10000,
	100000,
	1000000,
	10000000,
	100000000,
	1000000000,
	10000000000,
	100000000000,
	1000000000000,
	10000000000000,
	100000000000000,
	1000000000000000,
	10000000000000000,
	100000000000000000,
	1000000000000000000,
	10000000000000000000U,
};

char *cell_write_count(char *at, uint64_t count)
{
	/* That is log10(2), in 4096ths. */
	unsigned int digits = (64 - __builtin_clzll(count | 1)) * 1233 >> 12;

	return write_digits(at, count,
			    digits + ((count | 1) >= powers[digits]));
}

/* As seconds, which keeps every digit. */
char *cell_write_time(char *at, uint64_t ns)
{
	at = cell_write_count(at, ns / NS_PER_S);
	*at++ = '.';
	return write_digits(at, ns % NS_PER_S, 9);
}

static char *write_real(char *at, const struct cell *cell)
{
	uint64_t scale = powers[cell->decimals], scaled;

	if (fabs(cell->real) * (double)scale >= 0x1p63)
		return at + sprintf(at, "%.17g", cell->real);

	scaled = (uint64_t)llround(fabs(cell->real) * (double)scale);
	if (cell->real < 0 && scaled)
		*at++ = '-';
	at = cell_write_count(at, scaled / scale);
	if (!cell->decimals)
		return at;
	*at++ = '.';
	return write_digits(at, scaled % scale, cell->decimals);
}

/* Any cell but a word or text. Returns its end, which is not marked. */
char *cell_write(char at[CELL_MAX], enum format format, const struct cell *cell)
{
	static const char *const missing[] = {
		[FORMAT_TEXT] = "-", [FORMAT_JSON] = "null", [FORMAT_CSV] = ""
	};

	if (cell->kind == CELL_MISSING)
		return stpcpy(at, missing[format]);
	if (cell->kind == CELL_BOOL && format == FORMAT_TEXT)
		return stpcpy(at, cell->count ? "yes" : "no");
	if (cell->kind == CELL_BOOL)
		return stpcpy(at, cell->count ? "true" : "false");

	if (cell->is_estimate && format == FORMAT_TEXT)
		*at++ = '~';
	if (cell->kind == CELL_REAL)
		return write_real(at, cell);
	if (cell->kind == CELL_COUNT || cell->number >= 0)
		return cell_write_count(at, cell->count);
	*at++ = '-';
	return cell_write_count(at, -cell->count);
}

static const char *spell(char buffer[CELL_MAX], enum format format,
			 const struct cell *cell)
{
	if (cell->kind == CELL_WORD)
		return cell->text;
	*cell_write(buffer, format, cell) = '\0';
	return buffer;
}

void cell_put(FILE *out, enum format format, const struct cell *cell)
{
	char buffer[CELL_MAX];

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
	char buffer[CELL_MAX];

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
