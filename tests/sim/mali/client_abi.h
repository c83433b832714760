/* SPDX-License-Identifier: GPL-2.0 */
/* The rest of kbase's user ABI that the workloads use and the stand-in serves. */
#ifndef SIM_MALI_CLIENT_ABI_H
#define SIM_MALI_CLIENT_ABI_H

#include "mali/abi.h"

struct mali_atom {
	__u64 sequence;
	__u64 chain; /* the job's address. See SIM_CHAIN_CYCLES. */
	__u8 unused[28];
	__u8 after; /* an atom that must end first, or 0 */
	__u8 after_type; /* 1 */
	__u8 second_dependency[2];
	__u8 number;
	__u8 pad[3];
	__u32 needs;
	__u8 tail[8];
};

#define MALI_NEEDS_NOTHING 0 /* it only joins dependencies */
#define MALI_NEEDS_FRAGMENT 0x1 /* slot 0 */
#define MALI_NEEDS_VERTEX 0xe /* slot 1 */

/* kbase's model ignores the chain. The stand-in reads these from it. */
#define SIM_CHAIN_CYCLES 0xffffffffULL
#define SIM_CHAIN_PREEMPT (1ULL << 32) /* stop it once, half way */
#define SIM_CHAIN_FAULT (1ULL << 33)

struct mali_submit {
	__u64 atoms;
	__u32 count;
	__u32 stride;
};

/* What read() gives for each atom. */
struct mali_event {
	__u32 code;
	__u8 number;
	__u8 pad[19];
};

#define MALI_CODE_DONE 0x01
#define MALI_CODE_STOPPED 0x03
#define MALI_CODE_FAULT 0x42

union mali_alloc {
	struct {
		__u64 pages;
		__u64 committed;
		__u64 extension;
		__u64 flags;
	} in;
	struct {
		__u64 flags;
		__u64 cookie; /* the mmap offset. The mapping's address is the GPU's. */
	} out;
};

/* Only on kbase's model: the next dump gives these counts. */
struct mali_plant {
	__u64 values;
	__u32 size;
	__u32 pad;
};

/* The model's blocks: front end, tiler, caches, cores; present or not. */
#define MALI_PLANT_CACHES 8
#define MALI_PLANT_CORES 32
#define MALI_PLANT_BLOCKS (2 + MALI_PLANT_CACHES + MALI_PLANT_CORES)
#define MALI_PLANT_VALUES_JM 60
#define MALI_PLANT_VALUES_CSF 65

struct mali_queue {
	__u64 address;
	__u32 size;
	__u32 priority;
};

#define MALI_SUBMIT _IOW(MALI_NODE, 2, struct mali_submit)
#define MALI_ALLOC _IOWR(MALI_NODE, 5, union mali_alloc)
#define MALI_PLANT _IOW(MALI_NODE, 32, struct mali_plant)
#define MALI_QUEUE_REGISTER _IOW(MALI_NODE, 36, struct mali_queue)
#define MALI_QUEUE_KICK _IOW(MALI_NODE, 37, __u64)

/* The stand-in's firmware works this long after each kick. */
#define SIM_KICK_BUSY_NS 3000000

static inline unsigned int mali_plant_block_kind(unsigned int block)
{
	if (block < 2)
		return block;
	return block < 2 + MALI_PLANT_CACHES ? MALI_BLOCK_MEMORY :
					       MALI_BLOCK_CORE;
}

/* Which instance of its kind @block is. */
static inline unsigned int mali_plant_block_instance(unsigned int block)
{
	if (block < 2)
		return 0;
	return block < 2 + MALI_PLANT_CACHES ? block - 2 :
					       block - 2 - MALI_PLANT_CACHES;
}

#endif
