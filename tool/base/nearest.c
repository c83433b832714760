// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <string.h>

#include "base/error.h"
#include "base/nearest.h"

#define CHARS_MAX 64

/* Levenshtein's, in any letter case. */
static size_t distance(const char *a, const char *b)
{
	size_t row[CHARS_MAX + 1], len = strnlen(b, CHARS_MAX);

	for (size_t j = 0; j <= len; j++)
		row[j] = j;
	for (size_t i = 0; i < CHARS_MAX && a[i]; i++) {
		size_t diagonal = row[0]++;

		for (size_t j = 1; j <= len; j++) {
			size_t swapped =
				diagonal + (tolower((unsigned char)a[i]) !=
					    tolower((unsigned char)b[j - 1]));

			diagonal = row[j];
			row[j] = MIN(swapped, MIN(row[j], row[j - 1]) + 1);
		}
	}
	return row[len];
}

void nearest_offer(struct nearest *nearest, const char *name)
{
	size_t apart = distance(nearest->typed, name), at = nearest->count;

	if (apart > strlen(nearest->typed) / 2 &&
	    !strcasestr(name, nearest->typed))
		return;
	for (size_t i = 0; i < nearest->count; i++) {
		if (!strcmp(nearest->best[i].name, name))
			return;
	}

	for (; at && nearest->best[at - 1].distance > apart; at--)
		nearest->best[at] = nearest->best[at - 1];
	nearest->best[at].name = name;
	nearest->best[at].distance = apart;
	nearest->count = MIN(nearest->count + 1, NEAREST_MAX);
}

/* Adds them to the error. */
void nearest_suggest(const struct nearest *nearest)
{
	for (size_t i = 0; i < nearest->count; i++)
		error_set("%s%s%s%s", error_text(),
			  i ? ", " : " (nearest: ", nearest->best[i].name,
			  i + 1 == nearest->count ? ")" : "");
}
