/* SPDX-License-Identifier: MIT */
/*
 * Tells gpuprof of an application's own frames, ranges and notes. Copy this file
 * into a program in C or C++: there is nothing to link.
 *
 *	struct gpuprof_scope layout = gpuprof_begin("layout");
 *	...
 *	gpuprof_end(layout);
 *	gpuprof_frame();
 *
 * Any thread may call these. Each but gpuprof_begin() is one system call, which never
 * blocks. With no module or no session they do nothing, and none changes errno.
 * A program in strict ISO C must define _POSIX_C_SOURCE as 200809L or later.
 */
#ifndef GPUPROF_H
#define GPUPROF_H

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

struct gpuprof_scope {
	const char *name;
	uint64_t begin_ns;
};

/* What begins with gpuprof__ is for this file alone. The numbers are gpuprof_marks.h's. */

/* One more than the device's descriptor, for all files that include this. */
extern int gpuprof__device;
__attribute__((weak)) int gpuprof__device;

/* The layer, if it is loaded. */
__attribute__((weak)) void gpuprof_layer_frame(void);

static inline uint64_t gpuprof__now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static inline void gpuprof__write(const void *marks, size_t size)
{
	int saved = errno, none = 0;
	int device = __atomic_load_n(&gpuprof__device, __ATOMIC_RELAXED);

	if (!device) {
		device = open("/dev/gpuprof-marks", O_WRONLY | O_CLOEXEC) + 1;
		if (device && !__atomic_compare_exchange_n(
				      &gpuprof__device, &none, device, 0,
				      __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
			close(device - 1);
			device = none;
		}
	}
	if (device && write(device - 1, marks, size) < 0 && errno == EBADF)
		__atomic_store_n(&gpuprof__device, 0, __ATOMIC_RELAXED);
	errno = saved;
}

static inline void gpuprof__mark(uint16_t kind, const uint64_t *times,
				 size_t count, const char *text)
{
	size_t size = count * sizeof(*times), length = strnlen(text, 255);
	const uint16_t head[] = { kind, (uint16_t)(size + length) };
	char mark[sizeof(head) + 2 * sizeof(*times) + 255];

	memcpy(mark, head, sizeof(head));
	if (count)
		memcpy(mark + sizeof(head), times, size);
	memcpy(mark + sizeof(head) + size, text, length);
	gpuprof__write(mark, sizeof(head) + size + length);
}

/* A note on the timeline, as --from and --to take. Its first 255 bytes are kept. */
static inline void gpuprof_note(const char *text)
{
	gpuprof__mark(1, NULL, 0, text);
}

/* Ends a frame. From then on, the layer no longer takes swaps for frames. */
static inline void gpuprof_frame(void)
{
	const uint16_t marks[] = { 5, 0, 2, 0 };

	if (gpuprof_layer_frame)
		gpuprof_layer_frame();
	else
		gpuprof__write(marks, sizeof(marks));
}

/* These open and close the window of a session with gpuProfiler=2 or --app-control. */
static inline void gpuprof_start(void)
{
	gpuprof__mark(3, NULL, 0, "");
}

static inline void gpuprof_stop(void)
{
	gpuprof__mark(4, NULL, 0, "");
}

/* A range on the timeline. Its @name must last until it ends. Ranges may overlap. */
static inline struct gpuprof_scope gpuprof_begin(const char *name)
{
	const struct gpuprof_scope scope = { name, gpuprof__now() };

	return scope;
}

static inline void gpuprof_end(struct gpuprof_scope scope)
{
	const uint64_t times[] = { 0, gpuprof__now() - scope.begin_ns };

	gpuprof__mark(6, times, 2, scope.name);
}

#ifdef __cplusplus
}
#endif

#endif
