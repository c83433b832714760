/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_TEXT_H
#define GPUPROF_VIEWS_TEXT_H

#include <stdio.h>

#include "base/util.h"

/*
 * Names and marks are bytes that any process may have chosen. These write them
 * so that they stay text. LC_CTYPE must be a UTF-8 locale.
 */

size_t text_put(FILE *out, const char *text);
char *text_clean(const char *text);
void text_put_quoted(FILE *out, const char *text);
void text_put_wrapped(FILE *out, int indent, const char *label,
		      const char *text);
void text_put_json(FILE *out, const char *text);
void text_put_csv(FILE *out, const char *text);

/* One line on standard error, after the program's name. */
__printf(1, 2) void text_notice(const char *format, ...);

/* For the program's own words. */
static inline void text_put_raw(FILE *out, const char *text)
{
	while (*text)
		putc_unlocked(*text++, out);
}

#endif
