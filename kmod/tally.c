// SPDX-License-Identifier: GPL-2.0
#include <linux/bits.h>
#include <linux/string.h>

#include "gpuprof_stream.h"
#include "tally.h"

void gpuprof_tally_init(struct gpuprof_tally *tally, unsigned int count,
			unsigned int bits)
{
	memset(tally, 0, sizeof(*tally));
	tally->count = count;
	tally->mask = GENMASK_ULL(bits - 1, 0);
}

/* Counts up to the reading in @now. With no base, that only becomes the base. */
void gpuprof_tally_add(struct gpuprof_tally *tally)
{
	unsigned int i;

	for (i = 0; i < tally->count; i++) {
		if (tally->has_base)
			tally->sums[i] += (tally->now[i] - tally->last[i]) &
					  tally->mask;
		tally->last[i] = tally->now[i];
	}
	tally->has_base = true;
}

/* Counts have been lost since the last reading. */
void gpuprof_tally_spoil(struct gpuprof_tally *tally, u32 flags)
{
	tally->has_base = false;
	tally->flags |= GPUPROF_SAMPLE_FAILED | flags;
}

/* As the read operation of struct gpuprof_counter_ops. */
u32 gpuprof_tally_take(struct gpuprof_tally *tally, u64 *values)
{
	u32 flags = tally->flags;
	unsigned int i;

	for (i = 0; i < tally->count; i++) {
		values[i] = tally->sums[i];
		tally->sums[i] = 0;
	}
	tally->flags = 0;
	return flags;
}
