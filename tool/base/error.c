// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

static char *message;

/* The arguments may include error_text(). */
void error_set(const char *format, ...)
{
	char *old = message;
	va_list args;

	va_start(args, format);
	if (vasprintf(&message, format, args) < 0)
		message = NULL;
	va_end(args);
	free(old);
}

const char *error_text(void)
{
	return message ? message : "out of memory";
}
