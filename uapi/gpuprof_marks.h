/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/*
 * Marks: what an application may tell gpuprof.
 *
 * Any process may open /dev/gpuprof-marks, for writing only. A write() is a
 * batch of whole marks, of at most GPUPROF_MARKS_BATCH_MAX bytes. The kernel
 * adds the pid and the time. It never blocks.
 *
 * A malformed batch fails with EINVAL, and none of it is recorded. Otherwise
 * the write succeeds, and tells the writer nothing about the session. Marks are
 * dropped when no session runs, when it names another process, and when their
 * kind is unknown. So that marks cannot crowd out the kernel's own records,
 * they are dropped and counted as lost past GPUPROF_MARKS_PER_SECOND from one
 * user's processes, and all but OPEN and CLOSE also when half of a ring is in
 * use. A long mark counts once more for each 256 bytes.
 */
#ifndef _UAPI_GPUPROF_MARKS_H
#define _UAPI_GPUPROF_MARKS_H

#include <linux/types.h>

#define GPUPROF_MARKS_DEVICE "gpuprof-marks"

#define GPUPROF_MARKS_BATCH_MAX 4096
#define GPUPROF_MARKS_PER_SECOND 10000
#define GPUPROF_MARK_TEXT_MAX 255 /* bytes */

enum gpuprof_mark_kind {
	GPUPROF_MARK_TEXT =
		1, /* a note on the timeline; the text, with no NUL */
	GPUPROF_MARK_FRAME = 2, /* the process has ended a frame */
	GPUPROF_MARK_OPEN = 3, /* opens the window, if the session allows */
	GPUPROF_MARK_CLOSE = 4, /* closes it */
	/*
	 * The process marks all of its frames. Unless it drives a display, a
	 * session of flips counts those, and not its compositor's flips. Send
	 * this before each frame's mark, since a session may begin at any time.
	 */
	GPUPROF_MARK_CLIENT = 5,
	GPUPROF_MARK_RANGE = 6, /* struct gpuprof_mark_range */
	GPUPROF_MARK_CALLS = 7, /* struct gpuprof_mark_calls */
	/* As CLIENT, from one that shows nothing, whatever devices it has open. */
	GPUPROF_MARK_OFFSCREEN = 8,
};

/**
 * struct gpuprof_mark - one mark; the next begins at a multiple of 4 bytes
 * @kind: enum gpuprof_mark_kind
 * @length: bytes in @data, without padding
 * @data: as @kind says, or nothing
 */
struct gpuprof_mark {
	__u16 kind;
	__u16 length;
	char data[];
};

/**
 * struct gpuprof_mark_range - something that took time, and is over
 * @age_ns: how long before the write it ended. The writer's clock may differ.
 * @length_ns: how long it took
 * @name: up to GPUPROF_MARK_TEXT_MAX bytes, with no NUL
 */
struct gpuprof_mark_range {
	__u64 age_ns;
	__u64 length_ns;
	char name[];
};

/* What graphics calls add up to. Those that end in _NS are time spent in them. */
enum gpuprof_sum {
	GPUPROF_SUM_CALLS, /* to OpenGL and OpenVG */
	GPUPROF_SUM_STATE_CHANGES,
	GPUPROF_SUM_DRAWS,
	GPUPROF_SUM_POINTS,
	GPUPROF_SUM_LINES,
	GPUPROF_SUM_TRIANGLES,
	GPUPROF_SUM_TEXTURE_UPLOADS,
	GPUPROF_SUM_TEXTURE_BYTES,
	GPUPROF_SUM_BUFFER_UPLOADS,
	GPUPROF_SUM_BUFFER_BYTES,
	GPUPROF_SUM_COMPILES,
	GPUPROF_SUM_LINKS,
	GPUPROF_SUM_SUBMITS, /* Vulkan's */
	GPUPROF_SUM_PIPELINES,
	GPUPROF_SUM_PASSES,
	GPUPROF_SUM_PATHS, /* OpenVG's */
	GPUPROF_SUM_FILLS,
	GPUPROF_SUM_STROKES,
	GPUPROF_SUM_DRAW_NS,
	GPUPROF_SUM_UPLOAD_NS,
	GPUPROF_SUM_COMPILE_NS,
	GPUPROF_SUM_LINK_NS, /* and in building pipelines */
	GPUPROF_SUM_SUBMIT_NS, /* and in flushes */
	GPUPROF_SUM_SWAP_NS,
	GPUPROF_SUM_FINISH_NS, /* and in other waits for the GPU */
	GPUPROF_SUM_PASS_NS, /* on the GPU */
	GPUPROF_SUMS
};

/* In @known: the list of programs is whole. */
#define GPUPROF_KNOWS_PROGRAMS (1U << 31)

/**
 * struct gpuprof_mark_calls - the process's graphics calls since its last such mark
 * @known: a bit for each enum gpuprof_sum that it can tell
 * @given: a bit for each of those that is in @sums. The others are zero.
 * @programs: the number of __u32 after @sums: the OpenGL programs that drew
 * @passes: the number of __u32 after those: each render pass's ns on the GPU
 * @sums: in the order of their bits
 *
 * The kernel stores this as it is, so a reader must check its counts.
 */
struct gpuprof_mark_calls {
	__u32 known;
	__u32 given;
	__u32 programs;
	__u32 passes;
	__u64 sums[];
};

#endif
