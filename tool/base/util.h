/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_BASE_UTIL_H
#define GPUPROF_BASE_UTIL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/param.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "gpuprofctl needs a little-endian machine."
#endif

#define __printf(string, first) \
	__attribute__((__format__(printf, string, first)))
#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

#define NS_PER_MS 1000000ULL
#define NS_PER_S 1000000000ULL

#define EXIT_ERROR 2

/* These exit if memory runs out. */
void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
/* Zeros that cost only the pages which are touched. munmap() frees them. */
void *xmap_sparse(size_t size) __attribute__((returns_nonnull));
void *xreallocarray(void *old, size_t count, size_t size)
	__attribute__((returns_nonnull));
void *xmemdup(const void *bytes, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *text) __attribute__((returns_nonnull));
__printf(1, 2) char *xasprintf(const char *format, ...)
	__attribute__((returns_nonnull));
FILE *xopen_memstream(char **bytes, size_t *size)
	__attribute__((returns_nonnull));

uint64_t monotonic_ns(void);

/* An array that grows. All zeros is an empty one. */
#define DECLARE_VEC(type, name)  \
	struct {                 \
		type *items;     \
		size_t count;    \
		size_t capacity; \
	} name

void *vec_grow(void *items, size_t *capacity, size_t needed, size_t size)
	__attribute__((returns_nonnull));

void vec_shift(void *items, size_t *count, size_t dropped, size_t size);

#define vec_reserve(vec, more)                                   \
	((vec)->items = vec_grow((vec)->items, &(vec)->capacity, \
				 (vec)->count + (more),          \
				 sizeof(__typeof__(*(vec)->items))))
#define vec_push(vec, item) \
	(vec_reserve(vec, 1), (vec)->items[(vec)->count++] = (item))
#define vec_drop_front(vec, dropped)                    \
	vec_shift((vec)->items, &(vec)->count, dropped, \
		  sizeof(__typeof__(*(vec)->items)))
#define vec_for_each(item, vec)               \
	for (__auto_type item = (vec)->items; \
	     item && item < (vec)->items + (vec)->count; item++)

#endif
