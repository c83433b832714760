// SPDX-License-Identifier: MIT
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "layer/inspector/rows.h"

static int channel;
static FILE *out;

/* A program that has closed the socket may have a file of its own there. */
static ssize_t send_all(void *unused, const char *bytes, size_t size)
{
	for (size_t left = size; left;) {
		ssize_t sent =
			send(channel, bytes + size - left, left, MSG_NOSIGNAL);

		if (sent < 0 && errno != EINTR)
			return 0;
		left -= sent < 0 ? 0 : sent;
	}
	return (ssize_t)size;
}

bool rows_open(int fd)
{
	channel = fd;
	out = fopencookie(NULL, "w",
			  (cookie_io_functions_t){ .write = send_all });
	return out;
}

void row_begin(const char *type)
{
	flockfile(out);
	fprintf(out, "type=%s", type);
}

/* The caller writes its text. */
FILE *row_field(const char *name)
{
	fprintf(out, "%c%s=", 0, name);
	return out;
}

void row_text(const char *name, const char *text)
{
	if (text && *text)
		fputs(text, row_field(name));
}

void row_number(const char *name, int64_t number)
{
	fprintf(out, "%c%s=%" PRId64, 0, name, number);
}

/* Nothing stays in the buffer, for a child of fork() to write again. */
void row_end(void)
{
	fwrite("\0", 1, 2, out);
	fflush(out);
	funlockfile(out);
}

/* Until the tool has signalled it. A tracer saves its file only if that comes between calls. */
void rows_wait(void)
{
	char byte;

	recv(channel, &byte, 1, 0);
}

struct name {
	GLenum value;
	const char *text;
};

static int compare(const void *value, const void *name)
{
	return (int)(*(const GLenum *)value -
		     ((const struct name *)name)->value);
}

void put_enum(FILE *to, GLenum value)
{
	static const struct name names[] = {
#define NAME(value, text) { value, text },
#include "gl_names.h"
#undef NAME
	};
	const struct name *name = bsearch(&value, names, ARRAY_SIZE(names),
					  sizeof(*names), compare);

	if (name)
		fputs(name->text, to);
	else
		fprintf(to, value < 10 ? "%u" : "0x%x", value);
}

void put_mode(FILE *to, GLenum mode)
{
	static const char *const names[] = { "POINTS",	    "LINES",
					     "LINE_LOOP",   "LINE_STRIP",
					     "TRIANGLES",   "TRIANGLE_STRIP",
					     "TRIANGLE_FAN" };

	if (mode < ARRAY_SIZE(names))
		fprintf(to, "GL_%s", names[mode]);
	else
		put_enum(to, mode);
}
