/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The part of galcore's user ABI that the workload speaks and the stand-in serves.
 * Each release lays it out anew, so a request is bytes, and a layout has offsets.
 */
#ifndef SIM_GALCORE_CLIENT_ABI_H
#define SIM_GALCORE_CLIENT_ABI_H

#include <linux/types.h>

#define GALCORE_REQUEST 30000
#define GALCORE_PROFILER_REQUEST 30001
#define GALCORE_REQUEST_MAX 424

struct galcore_ioctl {
	__u64 in;
	__u64 in_size;
	__u64 out;
	__u64 out_size;
};

/* A request's first word. Its second is the type of core. */
enum galcore_command {
	GALCORE_VERSION = 1,
	GALCORE_ALLOCATE = 6,
	GALCORE_LOCK = 9,
	GALCORE_ATTACH = 15,
	GALCORE_COMMIT_EVENTS = 17,
	GALCORE_COMMIT = 18,
	GALCORE_USER_SIGNAL = 20,
	GALCORE_SIGNAL = 21,
	GALCORE_SET_PROFILER = 22,
	GALCORE_SET_SCALE = 70,
	GALCORE_GET_SCALE = 71,
};

enum galcore_type {
	GALCORE_3D = 2,
	GALCORE_2D = 3,
	GALCORE_NPU = 4,
};

/* In a request's body, in both layouts. */
enum {
	GALCORE_ALLOCATE_BYTES = 0,
	GALCORE_ALLOCATE_ALIGNMENT = 8,
	GALCORE_ALLOCATE_TYPE = 12,
	GALCORE_ALLOCATE_POOL = 20,
	GALCORE_LOCK_NODE = 0,
	GALCORE_LOCK_GPU_ADDRESS = 8,
	GALCORE_LOCK_CPU_ADDRESS = 16,
	GALCORE_LOCK_OPERATION = 40,
	GALCORE_ATTACH_CONTEXT = 0,
	GALCORE_COMMIT_CORE = 0,
	GALCORE_COMMIT_CONTEXT = 16,
	GALCORE_COMMIT_QUEUE = 24,
	GALCORE_COMMIT_NODE = 40,
	GALCORE_COMMIT_CORE_MASK = 144,
	GALCORE_COMMIT_EVENTS_QUEUE = 0,
	GALCORE_COMMIT_EVENTS_CORE_MASK = 8,
	GALCORE_USER_SIGNAL_ACTION = 0,
	GALCORE_USER_SIGNAL_ID = 4,
	GALCORE_USER_SIGNAL_WAIT_MS = 12,
	GALCORE_SIGNAL_ID = 0,
	GALCORE_SIGNAL_PID = 16,
	GALCORE_SIGNAL_SOURCE = 24,
	GALCORE_SET_PROFILER_ENABLE = 0,
	GALCORE_SET_PROFILER_MODE = 4,
	GALCORE_SET_SCALE_CORE = 0,
	GALCORE_SET_SCALE_SHADERS = 4,
};

#define GALCORE_SIGNAL_CREATE 0
#define GALCORE_SIGNAL_WAIT 3

/* A queue of events is a pointer to the next, and then a short request. */
#define GALCORE_QUEUE_REQUEST 8

/* A command buffer leaves this much room for the driver's own commands. */
#define GALCORE_HEAD_BYTES 32
#define GALCORE_TAIL_BYTES 64

/**
 * struct galcore_layout - what differs with the release
 * @size: of a request
 * @profiler_size: of one to the profiler
 * @core: where it has the core's number
 * @status: where it gets its result
 * @body: where its body begins
 * @event_body: and that of a request in a queue
 * @allocated_node: in a body, from here on
 * @commit_gpu_address: of the buffer
 * @commit_cpu_address: the same. Four words follow: offset, size, head and tail.
 * @virtual_pool: the number of that pool
 * @profiler_mode: the one in which it reads the registers
 */
struct galcore_layout {
	unsigned int size;
	unsigned int profiler_size;
	unsigned int core;
	unsigned int status;
	unsigned int body;
	unsigned int event_body;
	unsigned int allocated_node;
	unsigned int commit_gpu_address;
	unsigned int commit_cpu_address;
	unsigned int virtual_pool;
	unsigned int profiler_mode;
};

static const struct galcore_layout galcore_6_4_3 = { 424, 392, 8,  12, 32, 32,
						     32,  44,  48, 8,  1 };
static const struct galcore_layout galcore_6_4_11 = { 384, 400, 12, 16, 40, 8,
						      36,  48,	56, 7,	2 };

/* The field of a @type at @offset in @bytes. */
#define galcore_field(type, bytes, offset)                                \
	(((struct { type value; }                                         \
	   __attribute__((__may_alias__)) *)((char *)(bytes) + (offset))) \
		 ->value)

#endif
