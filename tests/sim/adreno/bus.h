/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SIM_ADRENO_BUS_H
#define SIM_ADRENO_BUS_H

#include <linux/types.h>

/* iommu.c. An address that is not mapped reads as 0, and ignores writes. */
u32 gpu_read(u64 address);
void gpu_write(u64 address, u32 value);

static inline u64 gpu_read_pair(u64 address)
{
	return (u64)gpu_read(address + sizeof(u32)) << 32 | gpu_read(address);
}

/* processor.c */
int processor_init(void);
void processor_uninit(void);

#endif
