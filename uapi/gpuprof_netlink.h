/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/*
 * The generic netlink family that controls gpuprof.
 *
 * Every command needs CAP_PERFMON in the initial user namespace, and works from any
 * network namespace. Unknown attributes are refused, and each
 * refusal has an extended-ack message. Numbers are never reused.
 *
 * GPUPROF_CMD_START
 * -----------------
 * Arms a session. Every attribute is optional.
 *
 *	FRAME_FIRST, FRAME_LAST	the window's frames, both included
 *	DURATION_NS		the window closes this long after it opens
 *	APP_CONTROL		the process opens and closes it, with marks
 *	BOUNDARY		the kind of frame that the window counts
 *	PROCESS or PID		whose frames; else the first to end a frame
 *	COMMAND			PID is about to exec; its descendants match too
 *	SAMPLE_HZ, BUFFER_KB	by default, as the module's parameters say
 *	COUNTERS		once for each GPU that should not give them all
 *	DRAIN_FD		the caller's open /dev/gpuprof, which will drain
 *	OUTPUT			where the drain saves it; given back by GET
 *	DISCARD			drop the last session, though it is not saved
 *	LIFT_GUARD		lift a driver's guard on its counters while the
 *				session runs; this needs CAP_SYS_ADMIN
 *	PIN_CLOCK		keep each GPU awake at a fixed clock; so does this
 *	FLIGHT_NS		the drain is a flight recorder, and keeps this long
 *
 * It fails with EBUSY while a session runs, and with EEXIST if the last one is
 * not saved. The reply holds SESSION_ID. Drivers whose counters can only be read
 * through their user ABI are read in the caller's address space, which gains
 * a few mappings and lives until the session ends. A session with any of the
 * last three attributes ends when its drain is closed.
 *
 * GPUPROF_CMD_STOP
 * ----------------
 * Closes the window, and returns. The session ends when the window's jobs and
 * flips have, or after a second. With SESSION_ID, it stops only that session.
 * It fails with ESRCH if none runs.
 *
 * GPUPROF_CMD_MARK
 * ----------------
 * Records TEXT. It fails with ESRCH unless the window is open.
 *
 * GPUPROF_CMD_LEND
 * ----------------
 * Lends the caller's address space, as START does, to a session that has none
 * because the kernel started it by itself. Otherwise it does nothing.
 *
 * GPUPROF_CMD_SNAPSHOT
 * --------------------
 * Records a request for the flight recorder, and replies with its number in
 * SNAPSHOT. It fails with ESRCH unless a recorder's window is open.
 *
 * GPUPROF_CMD_REPORT
 * ------------------
 * For a drain that writes several files. OUTPUT is the latest, or TEXT is why it
 * could not be written. SNAPSHOT is the last request that this answers.
 *
 * GPUPROF_CMD_CLOCK
 * -----------------
 * The reply holds the LEVELS, HZ, FLOOR_HZ and CEILING_HZ of the GPU at INDEX.
 * With FLOOR_HZ or CEILING_HZ, which needs CAP_SYS_ADMIN, it first sets both: to
 * one of the levels, or with 0 to none. They hold until the GPU is unbound or the
 * module unloaded.
 *
 * GPUPROF_CMD_MEMORY
 * ------------------
 * The reply holds the BYTES that PID has on the GPU at INDEX. It fails with
 * EOPNOTSUPP if that driver cannot be asked.
 *
 * GPUPROF_CMD_PID
 * ---------------
 * The reply holds the PID that the stream, and drivers, have for the caller's PID.
 * It is 0 if there is no such process.
 *
 * GPUPROF_CMD_GET
 * ---------------
 * The reply holds BOARD, a GPU for each GPU, a SOURCE for each source, and STATE.
 * If there is a session, running or over, it also holds SESSION_ID, PROPERTY for
 * each setting, RECORDED_BYTES, LOST, and where they apply END_REASON, DRAINING,
 * SAVED, and the latest OUTPUT, TEXT and SNAPSHOT that were reported.
 *
 * GPUPROF_CMD_EVENT
 * -----------------
 * Sent to the group "session" when the state changes, and when the drain reports
 * or is closed. It holds SESSION_ID, STATE, END_REASON, DRAINING, SAVED and
 * SNAPSHOT, as in GET.
 */
#ifndef _UAPI_GPUPROF_NETLINK_H
#define _UAPI_GPUPROF_NETLINK_H

#define GPUPROF_GENL_NAME "gpuprof"
#define GPUPROF_GENL_VERSION 1
#define GPUPROF_GENL_GROUP "session"

#define GPUPROF_SAMPLE_HZ_MAX 20000
#define GPUPROF_BUFFER_KB_MIN 32
#define GPUPROF_BUFFER_KB_MAX 262144
#define GPUPROF_DURATION_MAX_S 31622400 /* 366 days */
#define GPUPROF_OUTPUT_MAX 4096 /* bytes, with the NUL */
#define GPUPROF_LEVELS_MAX 96

enum gpuprof_cmd {
	GPUPROF_CMD_UNSPEC,
	GPUPROF_CMD_GET,
	GPUPROF_CMD_START,
	GPUPROF_CMD_STOP,
	GPUPROF_CMD_MARK,
	GPUPROF_CMD_EVENT,
	GPUPROF_CMD_LEND,
	GPUPROF_CMD_SNAPSHOT,
	GPUPROF_CMD_REPORT,
	GPUPROF_CMD_CLOCK,
	GPUPROF_CMD_MEMORY,
	GPUPROF_CMD_PID,
};

enum gpuprof_state {
	GPUPROF_STATE_IDLE, /* no session since the module was loaded */
	GPUPROF_STATE_ARMED, /* counting frames until the window opens */
	GPUPROF_STATE_OPEN,
	GPUPROF_STATE_CLOSING, /* following the window's last jobs and flips */
	GPUPROF_STATE_ENDED,
};

enum gpuprof_attr {
	GPUPROF_A_UNSPEC,
	GPUPROF_A_PAD,
	GPUPROF_A_FRAME_FIRST, /* u32, from 1 */
	GPUPROF_A_FRAME_LAST, /* u32, from 1 */
	GPUPROF_A_DURATION_NS, /* u64 */
	GPUPROF_A_APP_CONTROL, /* flag */
	GPUPROF_A_BOUNDARY, /* u32: enum gpuprof_boundary */
	GPUPROF_A_PROCESS, /* string */
	GPUPROF_A_PID, /* u32, in the caller's namespace */
	GPUPROF_A_COMMAND, /* flag */
	GPUPROF_A_SAMPLE_HZ, /* u32 */
	GPUPROF_A_BUFFER_KB, /* u32; rounded up to a power of two */
	GPUPROF_A_COUNTERS, /* nest of enum gpuprof_counters_attr; repeats */
	GPUPROF_A_DRAIN_FD, /* u32 */
	GPUPROF_A_OUTPUT, /* string */
	GPUPROF_A_DISCARD, /* flag */
	GPUPROF_A_TEXT, /* string */
	GPUPROF_A_SESSION_ID, /* u32; counts from 1 */
	GPUPROF_A_STATE, /* u32: enum gpuprof_state */
	GPUPROF_A_END_REASON, /* string: as in GPUPROF_REC_END */
	GPUPROF_A_DRAINING, /* flag */
	GPUPROF_A_SAVED, /* flag */
	GPUPROF_A_RECORDED_BYTES, /* u64 */
	GPUPROF_A_LOST, /* u64: all causes together */
	GPUPROF_A_PROPERTY, /* string "key=value", as in the stream; repeats */
	GPUPROF_A_GPU, /* nest of enum gpuprof_item_attr; repeats */
	GPUPROF_A_SOURCE, /* nest of enum gpuprof_item_attr; repeats */
	GPUPROF_A_LIFT_GUARD, /* flag */
	GPUPROF_A_PIN_CLOCK, /* flag */
	GPUPROF_A_FLIGHT_NS, /* u64 */
	GPUPROF_A_SNAPSHOT, /* u32; counts a session's from 1 */
	GPUPROF_A_BOARD, /* nest of enum gpuprof_item_attr */
	GPUPROF_A_INDEX, /* u32: a GPU's */
	GPUPROF_A_LEVELS, /* u64 array: Hz, fastest first */
	GPUPROF_A_HZ, /* u64; 0 if it is not known */
	GPUPROF_A_FLOOR_HZ, /* u64 */
	GPUPROF_A_CEILING_HZ, /* u64 */
	GPUPROF_A_BYTES, /* u64 array: for each enum gpuprof_pool */

	__GPUPROF_A_MAX,
	GPUPROF_A_MAX = __GPUPROF_A_MAX - 1
};

enum gpuprof_counters_attr {
	GPUPROF_A_COUNTERS_UNSPEC,
	GPUPROF_A_COUNTERS_GPU, /* u32; if absent, every other GPU */
	GPUPROF_A_COUNTERS_IDS, /* u32 array: GPUPROF_COUNTER_ID(); may be empty */

	__GPUPROF_A_COUNTERS_MAX,
	GPUPROF_A_COUNTERS_MAX = __GPUPROF_A_COUNTERS_MAX - 1
};

enum gpuprof_item_attr {
	GPUPROF_A_ITEM_UNSPEC,
	GPUPROF_A_ITEM_INDEX, /* u32: its unit in the stream */
	GPUPROF_A_ITEM_PROPERTY, /* string "key=value"; repeats */
	GPUPROF_A_ITEM_HOOK, /* nest of enum gpuprof_hook_attr; repeats */

	__GPUPROF_A_ITEM_MAX,
	GPUPROF_A_ITEM_MAX = __GPUPROF_A_ITEM_MAX - 1
};

/* A hook that the current or the last session attached. */
enum gpuprof_hook_attr {
	GPUPROF_A_HOOK_UNSPEC,
	GPUPROF_A_HOOK_PAD,
	GPUPROF_A_HOOK_NAME, /* string: a function or a trace event */
	GPUPROF_A_HOOK_METHOD, /* string: kprobe, ftrace, kretprobe, tracepoint */
	GPUPROF_A_HOOK_HITS, /* u64 */

	__GPUPROF_A_HOOK_MAX,
	GPUPROF_A_HOOK_MAX = __GPUPROF_A_HOOK_MAX - 1
};

#endif
