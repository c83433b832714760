// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "views/text.h"

#define NOT_A_CHARACTER ((wchar_t)-1)
#define LAST_CHARACTER 0x10ffff
#define LINE_WIDTH 79

/* Reads one character, or one byte that is none, and returns its length. */
static size_t next(const char *text, wchar_t *character)
{
	mbstate_t state = {};
	size_t len;

	*character = (unsigned char)*text;
	if (*character < 0x80)
		return 1;

	len = mbrtowc(character, text, strnlen(text, 4), &state);
	if (len <= 4 && *character <= LAST_CHARACTER)
		return len;
	*character = NOT_A_CHARACTER;
	return 1;
}

/* Controls, and the marks that reorder the text around them, are not. */
static bool is_safe(wchar_t character)
{
	if (character >= ' ' && character <= '~')
		return true;
	return character != NOT_A_CHARACTER && iswprint(character) &&
	       !(character >= 0x202a && character <= 0x202e) &&
	       !(character >= 0x2066 && character <= 0x2069);
}

/* Writes what is not safe as \xNN, and @quote as @escaped_quote. */
static size_t put_escaped(FILE *out, const char *text, char quote,
			  const char *escaped_quote)
{
	size_t width = 0;

	while (*text) {
		wchar_t character;
		size_t len = next(text, &character);
		bool safe = is_safe(character);

		width += safe ? (size_t)MAX(wcwidth(character), 0) : 4 * len;
		for (; len; len--, text++) {
			if (out && *text == quote)
				text_put_raw(out, escaped_quote);
			else if (out && safe)
				putc_unlocked(*text, out);
			else if (out)
				fprintf(out, "\\x%02x", (unsigned char)*text);
		}
	}
	return width;
}

/* For a terminal. Returns its width there; with no @out, only that. */
size_t text_put(FILE *out, const char *text)
{
	return put_escaped(out, text, '\0', NULL);
}

/* The same as a string, for the caller to free. It is sound UTF-8. */
char *text_clean(const char *text)
{
	size_t size;
	char *clean;
	FILE *out;

	for (size = 0; text[size] >= ' ' && text[size] <= '~';)
		size++;
	if (!text[size])
		return xstrdup(text);

	out = xopen_memstream(&clean, &size);
	text_put(out, text);
	fclose(out);
	return clean;
}

/* For a terminal, in quotes unless it is one word. */
void text_put_quoted(FILE *out, const char *text)
{
	bool needs_quotes = !*text || strpbrk(text, " \"=");

	if (needs_quotes)
		putc_unlocked('"', out);
	put_escaped(out, text, '"', "\\\"");
	if (needs_quotes)
		putc_unlocked('"', out);
}

/* For a terminal: whole lines, which go on below the end of the @label. */
void text_put_wrapped(FILE *out, int indent, const char *label,
		      const char *text)
{
	int margin = fprintf(out, "%*s%s", indent, "", label);
	char *copy = xstrdup(text), *rest = copy;
	size_t column = margin;

	for (bool is_first = true; rest; is_first = false) {
		const char *word = strsep(&rest, " ");

		if (!is_first && column + 1 + text_put(NULL, word) > LINE_WIDTH)
			column = fprintf(out, "\n%*s", margin, "") - 1;
		else if (!is_first)
			column += fputc(' ', out) != EOF;
		column += text_put(out, word);
	}
	fputc('\n', out);
	free(copy);
}

void text_put_csv(FILE *out, const char *text)
{
	/* A spreadsheet would take it for a formula. */
	bool is_formula = strcspn(text + strspn(text, " "), "=+-@") == 0 &&
			  text[strspn(text, " ")];
	bool needs_quotes = is_formula || strpbrk(text, ",;\"");

	if (needs_quotes)
		text_put_raw(out, is_formula ? "\"'" : "\"");
	put_escaped(out, text, '"', "\"\"");
	if (needs_quotes)
		putc_unlocked('"', out);
}

void text_put_json(FILE *out, const char *text)
{
	putc_unlocked('"', out);
	while (*text) {
		wchar_t character;
		size_t len = next(text, &character);

		if (character == '"' || character == '\\')
			putc_unlocked('\\', out);
		if (character == NOT_A_CHARACTER)
			text_put_raw(out, "\\ufffd");
		else if (!is_safe(character) && character <= 0xffff)
			fprintf(out, "\\u%04x", (unsigned int)character);
		else if (len == 1)
			putc_unlocked(*text, out);
		else
			fwrite(text, 1, len, out);
		text += len;
	}
	putc_unlocked('"', out);
}

void text_notice(const char *format, ...)
{
	char *line;
	va_list args;

	va_start(args, format);
	if (vasprintf(&line, format, args) < 0)
		line = NULL;
	va_end(args);

	fflush(stdout);
	fputs("gpuprofctl: ", stderr);
	text_put(stderr, line ? line : "out of memory");
	fputc('\n', stderr);
	free(line);
}
