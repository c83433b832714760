/* SPDX-License-Identifier: GPL-2.0 */
/* The part of kgsl's user ABI that gpuprof speaks. */
#ifndef _GPUPROF_KGSL_ABI_H
#define _GPUPROF_KGSL_ABI_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define KGSL_NODE 0x09
#define KGSL_NAME "kgsl-3d0"
#define KGSL_SYSFS "/sys/class/kgsl/" KGSL_NAME "/"
#define KGSL_REGISTERS "kgsl_3d0_reg_memory"

#define KGSL_END_OF_FRAME 0x100

/* The GPU's always-on counter runs at 19.2 MHz. */
#define KGSL_TICKS_PER_625_NS 12

#define KGSL_PROPERTY_DEVICE 1

struct kgsl_device_info {
	__u32 device;
	__u32 chip;
	__u32 has_mmu;
	unsigned long gmem_address;
	__u32 gpu;
	unsigned long gmem_bytes;
};

struct kgsl_property {
	__u32 type;
	unsigned long address;
	unsigned long size;
};

/* The offsets come back, in registers of 4 bytes. */
struct kgsl_counter_get {
	__u32 group;
	__u32 countable;
	__u32 low;
	__u32 high;
	__u32 pad;
};

struct kgsl_counter_read {
	unsigned long list;
	__u32 count;
	__u32 pad[2];
};

#define KGSL_GET_PROPERTY _IOWR(KGSL_NODE, 0x02, struct kgsl_property)
#define KGSL_COUNTER_GET _IOWR(KGSL_NODE, 0x38, struct kgsl_counter_get)
#define KGSL_COUNTER_READ _IOWR(KGSL_NODE, 0x3b, struct kgsl_counter_read)

enum kgsl_group {
	KGSL_CP = 0x00,
	KGSL_RBBM = 0x01,
	KGSL_PC = 0x02,
	KGSL_HLSQ = 0x04,
	KGSL_UCHE = 0x08,
	KGSL_TP = 0x09,
	KGSL_SP = 0x0a,
	KGSL_VBIF = 0x0d,
	KGSL_BV_PC = 0x2d,
	KGSL_BV_TP = 0x30,
	KGSL_BV_SP = 0x31,
};

#endif
