/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/*
 * The stream that /dev/gpuprof gives, and that a capture stores.
 *
 * Rules
 * -----
 * - Integers are little-endian. Every structure is a multiple of 8 bytes with
 *   no hidden padding, so 32-bit and 64-bit programs agree. Padding is zero.
 * - Times are CLOCK_BOOTTIME in nanoseconds. A time of 0 means "not known".
 * - A pid is a thread group id in the initial namespace; 0 means "no owner".
 * - The format only grows. A reader skips record types that it does not know,
 *   ignores flags that it does not know, and ignores bytes past the fields
 *   that it knows. GPUPROF_STREAM_VERSION rises only when that is not enough.
 *
 * Chunks
 * ------
 * The stream is a series of chunks: a struct gpuprof_chunk, then whole records.
 * A chunk holds records of one CPU's ring, in the order written, or it is a
 * head. Heads hold the descriptors. The stream opens with one, and has another
 * when a descriptor changes, and at least each second or 256 KiB, so a reader
 * can begin at any head. The last chunk is a head that holds GPUPROF_REC_END.
 *
 * To put records in time order, queue each ring's records, and after each chunk
 * take out, oldest first, those that are older than its watermark.
 *
 * The device
 * ----------
 * Opening needs CAP_PERFMON. A file reads the session that is current at its
 * first read(), from the oldest record still in the rings, and gives end of
 * file when that session is over. With no session, read() gives ENODATA. Any
 * buffer size works. New data is announced ten times a second, and whenever a
 * ring is half full.
 *
 * Reading consumes nothing, except on the one file that drains the session (see
 * GPUPROF_A_DRAIN_FD). A session counts as saved once a read() has given end of
 * file, so store the last chunk before asking for more. A file with O_NONBLOCK
 * only looks, unless it is the drain.
 *
 * A board with a reserved region has a second device. It gives the last seconds
 * of the session that was running when the board was reset, as an excerpt. With
 * none, opening it gives ENODATA. Once that is saved, in the same sense, the next
 * boot does not find it again.
 */
#ifndef _UAPI_GPUPROF_STREAM_H
#define _UAPI_GPUPROF_STREAM_H

#include <linux/types.h>

#define GPUPROF_DEVICE "gpuprof"
#define GPUPROF_PREVIOUS_DEVICE "gpuprof-previous"

#define GPUPROF_STREAM_MAGIC 0x70555047 /* "GPUp" */
#define GPUPROF_STREAM_VERSION 1

#define GPUPROF_CHUNK_MAX 65536 /* bytes, with the header */
#define GPUPROF_CHUNK_SPAN_NS 250000000 /* from its first record to its last */
#define GPUPROF_RING_HEAD 0xffff

#define GPUPROF_MAX_GPUS 8
#define GPUPROF_MAX_DISPLAYS 16
#define GPUPROF_MAX_COUNTERS 1024 /* for each GPU */
#define GPUPROF_NAME_MAX 128 /* bytes, with the NUL */

/**
 * struct gpuprof_chunk - header of a chunk
 * @magic: GPUPROF_STREAM_MAGIC
 * @version: GPUPROF_STREAM_VERSION
 * @ring: the CPU whose ring this came from, or GPUPROF_RING_HEAD
 * @size: bytes, with this header
 * @sequence: counts a stream's chunks from 0, and wraps. A jump means that a
 *	part is missing: a file was damaged, or the drain took it first.
 * @lost: records that @ring has dropped so far; in a head, all rings together
 * @watermark_ns: no record in a later chunk is older than this
 */
struct gpuprof_chunk {
	__u32 magic;
	__u16 version;
	__u16 ring;
	__u32 size;
	__u32 sequence;
	__u64 lost;
	__u64 watermark_ns;
};

/**
 * struct gpuprof_record - header of every record
 * @size: bytes, with this header; a multiple of 8
 * @type: enum gpuprof_record_type
 * @unit: the GPU, display or source that it is about, as the type says
 * @pid: the owner
 * @ts: when it was written
 */
struct gpuprof_record {
	__u16 size;
	__u8 type;
	__u8 unit;
	__u32 pid;
	__u64 ts;
};

enum gpuprof_record_type {
	/*
	 * Descriptors, found in heads. One replaces the last of the same type,
	 * unit and pid. All but the layout hold properties: strings of the form
	 * "key=value", each ended by a NUL, then padding. A key "no_FEATURE"
	 * says why that feature is missing.
	 */
	GPUPROF_REC_SYSTEM = 1, /* board, kernel, arch, cpus, boot_id */
	GPUPROF_REC_SESSION = 2, /* its settings */
	GPUPROF_REC_GPU = 3, /* unit: GPU. family, product, release and more */
	GPUPROF_REC_SOURCE = 4, /* unit: source. name */
	GPUPROF_REC_LAYOUT = 5, /* unit: GPU. struct gpuprof_layout */
	GPUPROF_REC_END = 6, /* reason, lost */
	GPUPROF_REC_EXCERPT = 7, /* reason. Its start and end may be left out */

	/*
	 * State. Each opens like struct gpuprof_value, and holds until the next
	 * of the same type, unit, pid and kind. All state is written when the
	 * window opens, and again each second whether or not it has changed.
	 */
	GPUPROF_REC_STATE_FIRST = 32,
	GPUPROF_REC_WINDOW = 32, /* value: when it opened, or closed */
	GPUPROF_REC_ANCHOR = 33, /* value: add it to a time, modulo 2^64 */
	GPUPROF_REC_PROCESS = 34, /* struct gpuprof_name */
	GPUPROF_REC_DISPLAY = 35, /* unit: display. struct gpuprof_display */
	GPUPROF_REC_CLOCK = 36, /* unit: GPU. value: Hz */
	GPUPROF_REC_LIMIT = 37, /* unit: GPU. value: top Hz; 0 for no limit */
	GPUPROF_REC_POWER = 38, /* unit: GPU. value: enum gpuprof_power */
	GPUPROF_REC_MEMORY = 39, /* unit: GPU. value: bytes; pid 0: in all */
	GPUPROF_REC_LEVEL = 40, /* unit: GPU. As enum gpuprof_level_kind says */
	GPUPROF_REC_SUSPEND = 41, /* value: 1 while tasks are frozen for it */
	GPUPROF_REC_CPU = 42, /* unit: CPU. As enum gpuprof_cpu_kind says */
	GPUPROF_REC_STATE_LAST = 63,

	/* Events. */
	GPUPROF_REC_LOST = 64, /* struct gpuprof_lost */
	GPUPROF_REC_FRAME = 65, /* unit: display. struct gpuprof_frame */
	GPUPROF_REC_SHOWN = 66, /* unit: display. struct gpuprof_shown */
	GPUPROF_REC_JOB_QUEUED = 67, /* unit: GPU. struct gpuprof_job */
	GPUPROF_REC_JOB_START = 68,
	GPUPROF_REC_JOB_END = 69,
	GPUPROF_REC_KICK = 70, /* unit: GPU. The owner has new work; no count */
	GPUPROF_REC_BUSY = 71, /* unit: GPU. struct gpuprof_span */
	GPUPROF_REC_COUNTERS = 72, /* unit: GPU. struct gpuprof_sample */
	GPUPROF_REC_MARK = 73, /* text, a NUL, padding */
	GPUPROF_REC_RESET = 74, /* unit: GPU. Its driver begins to reset it */
	GPUPROF_REC_EXIT = 75, /* the process has gone, and its state with it */
	GPUPROF_REC_SNAPSHOT = 76, /* struct gpuprof_value: its number */
	GPUPROF_REC_THREAD_ON = 77, /* unit: CPU. struct gpuprof_thread */
	GPUPROF_REC_THREAD_OFF = 78,
	GPUPROF_REC_RANGE = 79, /* struct gpuprof_range */
	GPUPROF_REC_CALLS = 80, /* struct gpuprof_mark_calls, then padding */
	GPUPROF_REC_COST = 81, /* struct gpuprof_cost */
};

/* A counter is known by its hardware block and its index there. */
#define GPUPROF_COUNTER_ID(block, index) ((__u32)(block) << 16 | (index))
#define GPUPROF_COUNTER_BLOCK(id) ((id) >> 16)
#define GPUPROF_COUNTER_INDEX(id) (0xffff & (id))

/**
 * struct gpuprof_layout - the counters that a GPU's samples hold, in order
 * @head: its pid field is the layout's number, which samples refer to
 * @count: entries in @ids
 * @pad: zero
 * @ids: GPUPROF_COUNTER_ID() of each
 */
struct gpuprof_layout {
	struct gpuprof_record head;
	__u32 count;
	__u32 pad;
	__u32 ids[];
};

/**
 * struct gpuprof_value - a piece of state that is one number
 * @head: the record header
 * @kind: which of the type's values this is; 0 where the type has only one
 * @flags: GPUPROF_VALUE_*
 * @value: as the type says
 */
struct gpuprof_value {
	struct gpuprof_record head;
	__u32 kind;
	__u32 flags;
	__u64 value;
};

/* MEMORY: a signed change since the session was armed, not a total. */
#define GPUPROF_VALUE_RELATIVE (1U << 0)
/* A limit or a scale: set as cooling sets it. A pin: the clock is below it. */
#define GPUPROF_VALUE_THERMAL (1U << 1)

enum gpuprof_window_kind {
	GPUPROF_WINDOW_OPENED = 0,
	GPUPROF_WINDOW_CLOSED = 1,
};

enum gpuprof_anchor_kind {
	GPUPROF_ANCHOR_REALTIME = 0,
	GPUPROF_ANCHOR_MONOTONIC = 1,
};

enum gpuprof_clock_kind {
	GPUPROF_CLOCK_DEVFREQ = 0, /* the operating point's nominal rate */
	GPUPROF_CLOCK_CLK = 1, /* the rate of the GPU's core clock */
	GPUPROF_CLOCK_DRIVER = 2, /* the rate that the vendor's code has set */
};

/* The kinds of GPUPROF_REC_MEMORY. The pools need not add up to the whole. */
enum gpuprof_pool {
	GPUPROF_POOL_ALL = 0,
	GPUPROF_POOL_SYSTEM = 1, /* the block that is reserved for the GPU */
	GPUPROF_POOL_VIRTUAL = 2, /* the kernel's pages */
	GPUPROF_POOL_USER = 3, /* wrapped or imported */
	GPUPROF_POOL_CONTIGUOUS = 4,
	GPUPROF_POOLS
};

#define GPUPROF_SCALE_FULL 64

enum gpuprof_level_kind {
	GPUPROF_LEVEL_SCALE = 0, /* it runs on this many of 64 clock pulses */
	GPUPROF_LEVEL_POWER = 1, /* the driver's; 0 is the fastest */
	GPUPROF_LEVEL_BUS = 2, /* its vote for the bus's level; 0 is none */
	GPUPROF_LEVEL_BUS_MB_S = 3, /* and for the mean bandwidth, in MB/s */
	GPUPROF_LEVEL_PIN = 4, /* the least Hz that gpuprof allows, or 0 */
	GPUPROF_LEVEL_TOP = 5, /* the Hz of the fastest that it has */
};

/* A CPU's clock is recorded only as far as a thread that is followed meets it. */
enum gpuprof_cpu_kind {
	GPUPROF_CPU_CAPACITY =
		0, /* at its top clock; the fastest CPU has 1024 */
	GPUPROF_CPU_CLOCK = 1, /* Hz */
	GPUPROF_CPU_TOP = 2, /* Hz */
};

enum gpuprof_power {
	GPUPROF_POWER_OFF = 0,
	GPUPROF_POWER_ON = 1,
	GPUPROF_POWER_UNBOUND = 2, /* the driver has let go of the device */
	GPUPROF_POWER_UNKNOWN = 3, /* the driver does not use runtime PM */
};

/**
 * struct gpuprof_name - what a process is called
 * @head: the record header
 * @kind: zero
 * @flags: zero
 * @name: any bytes, then a NUL and padding. The process chose them.
 */
struct gpuprof_name {
	struct gpuprof_record head;
	__u32 kind;
	__u32 flags;
	char name[];
};

/**
 * struct gpuprof_display - a display, and its mode at its latest flip
 * @head: the record header. Displays are numbered in order of their first flip.
 * @kind: zero
 * @flags: zero
 * @refresh_ns: time between refreshes; 0 if the driver does not say
 * @width: pixels
 * @height: pixels
 * @name: such as "card0/crtc-1" or "fb0", then NULs
 */
struct gpuprof_display {
	struct gpuprof_record head;
	__u32 kind;
	__u32 flags;
	__u64 refresh_ns;
	__u32 width;
	__u32 height;
	char name[32];
};

enum gpuprof_loss {
	GPUPROF_LOSS_RING = 0, /* records that found the ring full */
	GPUPROF_LOSS_PROBE = 1, /* calls that a probe missed */
	GPUPROF_LOSS_TABLE = 2, /* jobs, processes or state past a limit */
	GPUPROF_LOSS_MARKS = 3, /* marks past their quota */
	GPUPROF_LOSS_STREAM = 4, /* made by readers: a part is missing */
	GPUPROF_LOSS_EDGE = 5, /* likewise: an excerpt begins or ends */
};

/**
 * struct gpuprof_lost - something is missing
 * @head: the record header. A ring's loss has @since_ns as its time, so that a
 *	reader learns of it before other rings' records from the same span.
 * @since_ns: the span in which it happened
 * @until_ns: the end of that span; 0 if it runs to the end of the stream
 * @count: how many; 0 if that is not known
 * @cause: enum gpuprof_loss
 * @pad: zero
 */
struct gpuprof_lost {
	struct gpuprof_record head;
	__u64 since_ns;
	__u64 until_ns;
	__u64 count;
	__u32 cause;
	__u32 pad;
};

enum gpuprof_boundary {
	GPUPROF_BOUNDARY_FLIP = 0, /* a display took a new picture */
	GPUPROF_BOUNDARY_APP = 1, /* the application said so, with a mark */
	GPUPROF_BOUNDARY_DRIVER = 2, /* or with a flag on a GPU job */
};

#define GPUPROF_NO_DISPLAY 0xff

/**
 * struct gpuprof_frame - a process ended a frame
 * @head: the record header. The process's jobs that were queued before @head.ts
 *	and after its previous boundary belong to this frame.
 * @begin_ns: @end_ns of the previous frame, even if that was not recorded
 * @end_ns: when the frame was submitted
 * @number: counts from 1 for each process, boundary kind and display, from when
 *	the session was armed. Indirect frames have one count for all displays.
 * @flip: counts the display's flips; struct gpuprof_shown refers to it
 * @boundary: enum gpuprof_boundary
 * @flags: GPUPROF_FRAME_*
 */
struct gpuprof_frame {
	struct gpuprof_record head;
	__u64 begin_ns;
	__u64 end_ns;
	__u32 number;
	__u32 flip;
	__u32 boundary;
	__u32 flags;
};

#define GPUPROF_FRAME_CHOSEN (1U << 0) /* of the process the window counts */
#define GPUPROF_FRAME_PARTIAL (1U << 1) /* began before the window opened */
#define GPUPROF_FRAME_INDIRECT (1U << 2) /* ended by another process's flip */
#define GPUPROF_FRAME_MODESET (1U << 3)
#define GPUPROF_FRAME_PAN (1U << 4) /* through fbdev */
/* An application's, that counts in a session of flips. See GPUPROF_MARK_CLIENT. */
#define GPUPROF_FRAME_CLIENT (1U << 5)

/**
 * struct gpuprof_shown - a flip reached the screen
 * @head: the record header
 * @shown_ns: the display driver's time for it
 * @flip: as in struct gpuprof_frame
 * @flags: GPUPROF_SHOWN_*
 */
struct gpuprof_shown {
	struct gpuprof_record head;
	__u64 shown_ns;
	__u32 flip;
	__u32 flags;
};

#define GPUPROF_SHOWN_ESTIMATE (1U << 0)

#define GPUPROF_NO_QUEUE 0xffff

/**
 * struct gpuprof_job - a job was queued, started or ended, at @head.ts
 * @head: the record header
 * @id: the same in all records of a job; counts the session's jobs, and wraps
 * @queue: the GPU's queue, or GPUPROF_NO_QUEUE before the driver has chosen
 * @flags: GPUPROF_JOB_*
 *
 * A job that was queued outside the window has no JOB_QUEUED. A preempted job
 * starts and ends again. A second start with no end between corrects the first.
 */
struct gpuprof_job {
	struct gpuprof_record head;
	__u32 id;
	__u16 queue;
	__u16 flags;
};

#define GPUPROF_JOB_PREEMPTED (1U << 0) /* it is not finished */
#define GPUPROF_JOB_FAILED (1U << 1) /* the GPU reported a fault */
#define GPUPROF_JOB_ABORTED (1U << 2) /* dropped by the driver, by this time */
/*
 * The time is inferred. A start is when the job was handed over or the one ahead
 * of it ended, whichever was later. An end is only the latest that it can be.
 */
#define GPUPROF_JOB_ESTIMATE (1U << 3)

/**
 * struct gpuprof_timed_job - a GPUPROF_REC_JOB_END that is this long or longer
 * @job: as in any other
 * @begin_ns: when the job began, by the GPU's own clock. This replaces its start.
 * @end_ns: when it ended, by that clock
 * @preempted_ns: time between the two in which other jobs ran in its place
 */
struct gpuprof_timed_job {
	struct gpuprof_job job;
	__u64 begin_ns;
	__u64 end_ns;
	__u64 preempted_ns;
};

/**
 * struct gpuprof_span - the GPU worked for a process; for GPUs with no jobs
 * @head: the record header. Spans are reported late.
 * @begin_ns: when it began
 * @end_ns: when it ended
 */
struct gpuprof_span {
	struct gpuprof_record head;
	__u64 begin_ns;
	__u64 end_ns;
};

/**
 * struct gpuprof_range - something that a process says it spent time on
 * @span: when
 * @name: any bytes, then a NUL and padding
 */
struct gpuprof_range {
	struct gpuprof_span span;
	char name[];
};

/**
 * struct gpuprof_cost - what the module did from @begin_ns to @head.ts; about a second
 * @head: the record header
 * @begin_ns: this may be before the window opened
 * @hits: of hooks. The scheduler's count only for threads that are followed.
 * @samples: of counters, on all GPUs
 * @sampling_ns: the time that those took, with any wait for the driver
 */
struct gpuprof_cost {
	struct gpuprof_record head;
	__u64 begin_ns;
	__u64 hits;
	__u64 samples;
	__u64 sampling_ns;
};

/* Why a thread left its CPU. From GPUPROF_PAUSE_LOCK on, a signal would wake it. */
enum gpuprof_pause {
	GPUPROF_PAUSE_EXITED = 0,
	GPUPROF_PAUSE_PREEMPTED = 1, /* it is still runnable */
	GPUPROF_PAUSE_IO = 2,
	GPUPROF_PAUSE_KERNEL = 3, /* any other uninterruptible sleep */
	GPUPROF_PAUSE_LOCK = 4, /* a futex */
	GPUPROF_PAUSE_TIMER = 5, /* a call to sleep */
	GPUPROF_PAUSE_DRIVER = 6, /* an ioctl */
	GPUPROF_PAUSE_EVENT = 7, /* any other call, such as poll() */
};

enum gpuprof_peer_role {
	GPUPROF_PEER_SELF = 0, /* it is followed from now on */
	GPUPROF_PEER_HOLDER = 1, /* it had the CPU longest, in a long wait */
	GPUPROF_PEER_WAKER = 2, /* it ended a long sleep */
};

/**
 * struct gpuprof_peer - a thread that has to do with another's getting a CPU
 * @pid: its process
 * @role: enum gpuprof_peer_role
 * @name: its own, then NULs. It chose the bytes.
 */
struct gpuprof_peer {
	__u32 pid;
	__u32 role;
	char name[16];
};

/**
 * struct gpuprof_thread - a thread got a CPU, or left it
 * @head: the record header. The CPUs from 255 on are all 255.
 * @tid: the thread
 * @value: on: the ns for which it had been runnable, up to 2^32 - 1. Off: enum
 *	gpuprof_pause.
 * @peer: on: one, if the record is long enough
 *
 * A thread is followed from the first time in the session that it gives a GPU work
 * or ends a frame, which may be before the window opens.
 */
struct gpuprof_thread {
	struct gpuprof_record head;
	__u32 tid;
	__u32 value;
	struct gpuprof_peer peer[];
};

/**
 * struct gpuprof_sample - what the whole GPU counted from @begin_ns to @head.ts
 * @head: the record header
 * @begin_ns: the previous sample's @head.ts, or when counting began
 * @layout: the number of the struct gpuprof_layout that names the values
 * @flags: GPUPROF_SAMPLE_*
 * @values: for each counter, its increase summed over all instances of its
 *	block, in unsigned LEB128. A zero is followed by the number of further
 *	zeros, in the same encoding.
 */
struct gpuprof_sample {
	struct gpuprof_record head;
	__u64 begin_ns;
	__u32 layout;
	__u32 flags;
	__u8 values[];
};

#define GPUPROF_SAMPLE_FAILED (1U << 0) /* counts were lost; no values follow */
#define GPUPROF_SAMPLE_SATURATED (1U << 1) /* some values are too low */
#define GPUPROF_SAMPLE_OFF (1U << 2) /* the GPU was powered off throughout */
/* With FAILED: another profiler, or a reset, has used or cleared the counters. */
#define GPUPROF_SAMPLE_CLEARED (1U << 3)

#endif
