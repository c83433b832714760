// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#include "base/util.h"

static void *checked(void *memory)
{
	if (!memory)
		errx(EXIT_ERROR, "out of memory");
	return memory;
}

void *xcalloc(size_t count, size_t size)
{
	return checked(calloc(MAX(count, 1), size));
}

void *xmap_sparse(size_t size)
{
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	checked(memory == MAP_FAILED ? NULL : memory);
	madvise(memory, size, MADV_NOHUGEPAGE);
	return memory;
}

void *xreallocarray(void *old, size_t count, size_t size)
{
	return checked(reallocarray(old, MAX(count, 1), size));
}

void *xmemdup(const void *bytes, size_t size)
{
	return memcpy(xreallocarray(NULL, size, 1), bytes, size);
}

char *xstrdup(const char *text)
{
	return checked(strdup(text));
}

char *xasprintf(const char *format, ...)
{
	va_list args;
	char *text;
	int len;

	va_start(args, format);
	len = vasprintf(&text, format, args);
	va_end(args);
	return checked(len < 0 ? NULL : text);
}

FILE *xopen_memstream(char **bytes, size_t *size)
{
	return checked(open_memstream(bytes, size));
}

uint64_t monotonic_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NS_PER_S + now.tv_nsec;
}

void *vec_grow(void *items, size_t *capacity, size_t needed, size_t size)
{
	if (items && needed <= *capacity)
		return items;
	*capacity = MAX(needed, 2 * *capacity + 8);
	return xreallocarray(items, *capacity, size);
}

void vec_shift(void *items, size_t *count, size_t dropped, size_t size)
{
	*count -= dropped;
	if (dropped)
		memmove(items, (char *)items + dropped * size, *count * size);
}
