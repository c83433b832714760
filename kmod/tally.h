/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_TALLY_H
#define _GPUPROF_TALLY_H

#include <linux/types.h>

#define GPUPROF_TALLY_MAX 48

/**
 * struct gpuprof_tally - the increases of counter registers that are never cleared
 * @count: of counters
 * @mask: the bits that they have
 * @has_base: @last is a reading from which they have only counted on
 * @flags: GPUPROF_SAMPLE_*, for the next sample
 * @now: for the caller to read the registers into
 * @last: the reading before
 * @sums: the increases that no sample has taken yet
 *
 * Registers do not outlive the GPU's power. So a source reads them when it comes
 * on, at samples, and before it goes off. The source does the locking.
 */
struct gpuprof_tally {
	unsigned int count;
	u64 mask;
	bool has_base;
	u32 flags;
	u64 now[GPUPROF_TALLY_MAX];
	u64 last[GPUPROF_TALLY_MAX];
	u64 sums[GPUPROF_TALLY_MAX];
};

void gpuprof_tally_init(struct gpuprof_tally *tally, unsigned int count,
			unsigned int bits);
void gpuprof_tally_add(struct gpuprof_tally *tally);
void gpuprof_tally_spoil(struct gpuprof_tally *tally, u32 flags);
u32 gpuprof_tally_take(struct gpuprof_tally *tally, u64 *values);

#endif
