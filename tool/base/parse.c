// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/parse.h"
#include "base/unit.h"

#define SPACES " \t\r\n"
#define DIGITS "0123456789"

static const char *skip(const char *text, const char *chars)
{
	return text + strspn(text, chars);
}

bool parse_is_word(const char *text, const char *word)
{
	text = skip(text, SPACES);
	return !strncasecmp(text, word, strlen(word)) &&
	       !*skip(text + strlen(word), SPACES);
}

/* Text that was pasted from a page may have no-break spaces. Makes them plain ones. */
void parse_mend_spaces(char *text)
{
	char *to = text;

	for (; *text; text++) {
		bool is_no_break = text[0] == '\xc2' && text[1] == '\xa0';

		text += is_no_break;
		*to++ = (char)(is_no_break ? ' ' : *text);
	}
	*to = '\0';
}

char *parse_trim(char *text)
{
	size_t len = strlen(text);

	while (len && strchr(SPACES, text[len - 1]))
		text[--len] = '\0';
	return text + strspn(text, SPACES);
}

/* Cuts the next item off a list with commas or spaces. Returns NULL at the end. */
char *parse_next_item(char **list)
{
	char *item;

	do {
		item = strsep(list, "," SPACES);
	} while (item && !*item);
	return item;
}

/* Reads digits, and the spaces around them. Too many give UINT64_MAX. */
static bool take_number(const char **text, uint64_t *number)
{
	const char *digits = skip(*text, SPACES);
	char *end;

	if (!isdigit((unsigned char)*digits))
		return false;
	*number = strtoull(digits, &end, 10);
	*text = skip(end, SPACES);
	return true;
}

int parse_count(const char *text, uint32_t least, uint32_t most,
		uint32_t *count)
{
	const char *rest = text;
	uint64_t number;

	if (!take_number(&rest, &number) || *rest || number < least ||
	    number > most)
		return fail("'%s' is not a whole number from %" PRIu32
			    " to %" PRIu32,
			    text, least, most);
	*count = number;
	return 0;
}

/* "N", "A-B" or "A-". With no end, *@last is 0. */
int parse_frames(const char *text, uint32_t *first, uint32_t *last)
{
	uint64_t from = 1, to = 0;
	const char *rest = text;
	bool valid = take_number(&rest, &to);
	bool has_end = true;

	if (valid && *rest == '-') {
		from = to;
		rest = skip(rest + 1, SPACES);
		has_end = take_number(&rest, &to);
	}
	if (!valid || *rest || from > UINT32_MAX || to > UINT32_MAX)
		return fail(
			"'%s' is not a count such as 100, or a range such as 20-40",
			text);
	if (!from || !to)
		return fail("'%s' names frame 0, but frames count from 1",
			    text);
	if (to < from)
		return fail("'%s' ends before it begins: write %" PRIu64
			    "-%" PRIu64,
			    text, to, from);

	*first = from;
	*last = has_end ? to : 0;
	return 0;
}

/* A plain decimal and a unit of @dimension, or with a @bare scale none; else NAN. */
static double quantity(const char *text, enum dimension dimension, double bare)
{
	const char *digits = skip(text, SPACES), *name;
	const struct unit *unit;
	char *end;
	double value = strtod(digits, &end);

	name = skip(end, SPACES);
	if (end == digits || end != skip(digits, DIGITS ".") ||
	    *skip(name + strcspn(name, SPACES), SPACES))
		return NAN;
	if (!*name)
		return value * bare;
	unit = unit_find(name, strcspn(name, SPACES));
	return unit && unit->dimension == dimension ? value * unit->scale : NAN;
}

int parse_duration(const char *text, uint64_t most_s, uint64_t *ns)
{
	double value = round(quantity(text, DIMENSION_TIME, NAN));
	bool in_days = most_s % 86400 == 0;

	if (isnan(value))
		return fail(
			"'%s' is not a time with its unit, such as 500ms, 5s, 2min or 1h",
			text);
	if (value < 1 || value > (double)most_s * 1e9)
		return fail("'%s' is not above zero and at most %" PRIu64 " %s",
			    text, most_s / (in_days ? 86400 : 1),
			    in_days ? "days" : "s");
	*ns = (uint64_t)value;
	return 0;
}

/* A time, or the rate at which it recurs. */
int parse_period(const char *text, uint64_t most_s, uint64_t *ns)
{
	double value = round(fmax(quantity(text, DIMENSION_TIME, NAN),
				  1e9 / quantity(text, DIMENSION_RATE, NAN)));

	if (isnan(value))
		return fail(
			"'%s' is not a time or a rate with its unit, such as 16.7ms or 60fps",
			text);
	if (value < 1e3 || value > (double)most_s * 1e9)
		return fail("'%s' is not from 1 us to %" PRIu64 " s", text,
			    most_s);
	*ns = (uint64_t)value;
	return 0;
}

int parse_rate(const char *text, uint32_t most, uint32_t *hz)
{
	double value = fmax(quantity(text, DIMENSION_RATE, 1),
			    quantity(text, DIMENSION_COUNT, 1));

	if (!(value >= 1 && value <= most))
		return fail("'%s' is not a rate from 1 to %" PRIu32 " Hz", text,
			    most);
	*hz = (uint32_t)round(value);
	return 0;
}

/* With no unit, the size of the number says whether it is in MHz, kHz or Hz. */
int parse_clock(const char *text, double *hz)
{
	double bare = strtod(text, NULL);

	*hz = quantity(text, DIMENSION_RATE,
		       bare < 1e4 ? 1e6 :
		       bare < 1e7 ? 1e3 :
				    1);
	return isnan(*hz) ?
		       fail("'%s' is not max, min, or a rate such as 600MHz",
			    text) :
		       0;
}

int parse_size(const char *text, uint64_t least, uint64_t *bytes)
{
	double value = round(quantity(text, DIMENSION_SIZE, NAN));

	if (isnan(value))
		return fail(
			"'%s' is not a size with its unit, such as 500kB, 64MB or 2GiB",
			text);
	if (value < (double)least || value > 1e15)
		return fail("'%s' is not from %" PRIu64 " bytes to a petabyte",
			    text, least);
	*bytes = (uint64_t)value;
	return 0;
}

/* Returns the index of the choice that @text names. */
int parse_choice(const char *text, const char *const *choices, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (parse_is_word(text, choices[i]))
			return (int)i;
	}

	error_set("'%s' is not %s", text, choices[0]);
	for (size_t i = 1; i < count; i++)
		error_set("%s%s %s", error_text(), i + 1 < count ? "," : " or",
			  choices[i]);
	return -1;
}
