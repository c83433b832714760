/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The part of kbase's user ABI that gpuprof speaks. Arm keeps it stable: these
 * numbers and layouts hold from r21 (vinstr, to r44) and r35 (kinstr) to r50.
 */
#ifndef _GPUPROF_MALI_ABI_H
#define _GPUPROF_MALI_ABI_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define MALI_NODE 0x80

struct mali_version {
	__u16 major;
	__u16 minor;
};

#define MALI_VERSION_JM _IOWR(MALI_NODE, 0, struct mali_version)
#define MALI_VERSION_CSF _IOWR(MALI_NODE, 52, struct mali_version)

#define MALI_SET_FLAGS _IOW(MALI_NODE, 1, __u32)
#define MALI_FLAG_MONITOR 2 /* a context that cannot submit */

/* Fills the buffer with keys (id << 2 | log2 of the size), each with its value. */
struct mali_get_props {
	__u64 buffer;
	__u32 size;
	__u32 flags;
};

#define MALI_GET_PROPS _IOW(MALI_NODE, 3, struct mali_get_props)
#define MALI_PROP_PRODUCT 1
#define MALI_PROP_L2_SLICES 15
#define MALI_PROP_CORE_MASK 25
#define MALI_PROP_L2_FEATURES 29 /* bits 31:24 are log2 of the bus's bits */

enum mali_block {
	MALI_BLOCK_FRONT_END,
	MALI_BLOCK_TILER,
	MALI_BLOCK_MEMORY,
	MALI_BLOCK_CORE,
};

#define MALI_BLOCK_HEADER 4 /* values that are not counters */

/* The older reader, "vinstr". A mask has a bit for each four values. */

struct mali_vinstr_setup {
	__u32 buffers;
	__u32 front_end;
	__u32 core;
	__u32 tiler;
	__u32 memory;
};

struct mali_vinstr_buffer {
	__u64 ns;
	__u32 event;
	__u32 index;
};

#define MALI_VINSTR_SETUP _IOW(MALI_NODE, 8, struct mali_vinstr_setup)
#define MALI_VINSTR_SIZE _IOR(0xbe, 0x01, __u32)
#define MALI_VINSTR_DUMP _IOW(0xbe, 0x10, __u32)
#define MALI_VINSTR_GET _IOR(0xbe, 0x20, struct mali_vinstr_buffer)
#define MALI_VINSTR_PUT _IOW(0xbe, 0x21, struct mali_vinstr_buffer)
#define MALI_VINSTR_VALUES 64 /* __u32 in a block */
#define MALI_VINSTR_MASK_AT 2 /* the header value that repeats the mask */

/* The newer reader, "kinstr_prfcnt". Each list ends with an item of zeros. */

#define MALI_ITEM_BLOCK 0x0000
#define MALI_ITEM_MODE 0x1000 /* all zero but the type: manual sampling */
#define MALI_ITEM_ENABLE 0x1001
#define MALI_ITEM_SAMPLE 0x2000
#define MALI_ITEM_VALUES 0x2002

/* What is enumerated, and what is requested. */
struct mali_item {
	__u16 type;
	__u16 version;
	__u32 pad;
	__u8 block;
	__u8 set;
	__u16 pad2;
	__u16 instances;
	__u16 values;
	__u64 mask[2];
};

/* What a sample is made of. */
struct mali_meta {
	__u16 type;
	__u16 version;
	__u32 pad;
	union {
		struct {
			__u64 begin_ns;
			__u64 end_ns;
			__u64 sequence;
			__u64 tag;
			__u32 flags;
		} sample;
		struct {
			__u8 block;
			__u8 instance;
			__u8 set;
			__u8 pad;
			__u32 state;
			__u32 offset; /* of __u64 values, in the map */
		} values;
	};
};

#define MALI_SAMPLE_ERROR (1U << 30)

struct mali_kinstr_enum {
	__u32 item_size;
	__u32 count;
	__u64 items;
};

union mali_kinstr_setup {
	struct {
		__u32 count;
		__u32 item_size;
		__u64 items;
	} in;
	struct {
		__u32 meta_size;
		__u32 map_size;
	} out;
};

struct mali_kinstr_command {
	__u16 command;
	__u16 pad[3];
	__u64 tag;
};

struct mali_kinstr_sample {
	__u64 sequence;
	__u64 offset;
};

#define MALI_KINSTR_ENUM _IOWR(MALI_NODE, 56, struct mali_kinstr_enum)
#define MALI_KINSTR_SETUP _IOWR(MALI_NODE, 57, union mali_kinstr_setup)
#define MALI_KINSTR_COMMAND _IOW(0xbf, 0x00, struct mali_kinstr_command)
#define MALI_KINSTR_GET _IOR(0xbf, 0x01, struct mali_kinstr_sample)
#define MALI_KINSTR_PUT _IOW(0xbf, 0x10, struct mali_kinstr_sample)
#define MALI_KINSTR_START 1
#define MALI_KINSTR_DUMP 3
#define MALI_KINSTR_VALUES 128 /* at most, in a block */

#endif
