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
 * they are dropped and counted as lost past GPUPROF_MARKS_PER_SECOND from all
 * processes together, and text and frames also when half of a ring is in use.
 */
#ifndef _UAPI_GPUPROF_MARKS_H
#define _UAPI_GPUPROF_MARKS_H

#include <linux/types.h>

#define GPUPROF_MARKS_DEVICE "gpuprof-marks"

#define GPUPROF_MARKS_BATCH_MAX 4096
#define GPUPROF_MARKS_PER_SECOND 10000
#define GPUPROF_MARK_TEXT_MAX 255 /* bytes */

enum gpuprof_mark_kind {
	GPUPROF_MARK_TEXT = 1, /* a note on the timeline */
	GPUPROF_MARK_FRAME = 2, /* the process has ended a frame */
	GPUPROF_MARK_OPEN = 3, /* opens the window, if the session allows */
	GPUPROF_MARK_CLOSE = 4, /* closes it */
};

/**
 * struct gpuprof_mark - one mark; the next begins at a multiple of 4 bytes
 * @kind: enum gpuprof_mark_kind
 * @length: bytes in @data, without padding
 * @data: for GPUPROF_MARK_TEXT the text, with no NUL; otherwise nothing
 */
struct gpuprof_mark {
	__u16 kind;
	__u16 length;
	char data[];
};

#endif
