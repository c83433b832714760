/* SPDX-License-Identifier: GPL-2.0 */
/* The rest of kgsl's user ABI that the workload speaks and the stand-in serves. */
#ifndef SIM_KGSL_CLIENT_ABI_H
#define SIM_KGSL_CLIENT_ABI_H

#include "kgsl/abi.h"

#define KGSL_CONTEXT_REQUIRED 0x12
#define KGSL_CONTEXT_PRIORITY_SHIFT 12
#define KGSL_DEFAULT_PRIORITY 8
#define KGSL_MARKER 0x2

struct kgsl_create_context {
	__u32 flags;
	__u32 id;
};

/* To map it, the offset is its id in pages. */
struct kgsl_allocate {
	__u64 size;
	__u64 flags;
	__u64 address_size;
	__u64 map_size;
	__u32 id;
	__u32 metadata_size;
	__u64 metadata;
};

struct kgsl_object_info {
	__u64 gpu_address;
	__u64 flags;
	__u64 size;
	__u64 address_size;
	__u64 cpu_address;
	__u32 id;
	__u32 pad;
};

struct kgsl_buffer {
	__u64 offset;
	__u64 gpu_address;
	__u64 size;
	__u32 flags; /* 1 */
	__u32 id;
};

struct kgsl_list {
	__u64 items;
	__u32 item_size;
	__u32 count;
};

struct kgsl_command {
	__u64 flags;
	struct kgsl_list buffers;
	struct kgsl_list objects;
	struct kgsl_list syncs;
	__u32 context;
	__u32 timestamp;
};

struct kgsl_wait {
	__u32 context;
	__u32 timestamp;
	__u32 timeout_ms;
};

#define KGSL_WAIT _IOW(KGSL_NODE, 0x07, struct kgsl_wait)
#define KGSL_CREATE_CONTEXT _IOWR(KGSL_NODE, 0x13, struct kgsl_create_context)
#define KGSL_ALLOCATE _IOWR(KGSL_NODE, 0x45, struct kgsl_allocate)
#define KGSL_OBJECT_INFO _IOWR(KGSL_NODE, 0x47, struct kgsl_object_info)
#define KGSL_COMMAND _IOWR(KGSL_NODE, 0x4a, struct kgsl_command)

#endif
