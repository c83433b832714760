/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_TALLY_H
#define GPUPROF_LAYER_TALLY_H

#include "layer/batch.h"

/* What all of the process's threads have done since it was last told. */

#define SUM_BIT(sum) (1U << GPUPROF_SUM_##sum)

/* GPUPROF_SUM_CALLS leaves out the state changes, so that a call costs one addition. */
extern _Atomic uint64_t tally_sums[GPUPROF_SUMS]
	__attribute__((visibility("hidden")));

static inline void tally_add(enum gpuprof_sum sum, uint64_t amount)
{
	atomic_fetch_add_explicit(&tally_sums[sum], amount,
				  memory_order_relaxed);
}

struct timing {
	const char *name;
	enum gpuprof_sum sum;
	uint64_t begin_ns;
};

void tally_end_timing(const struct timing *timing);

/* Times the rest of the block. */
#define TIME_AS(name, sum)                                                     \
	const struct timing timing ON_LEAVING(tally_end_timing) = { name, sum, \
								    now_ns() }

/* @bits are as in the known field of struct gpuprof_mark_calls. */
void tally_know(uint32_t bits);
void tally_doubt(uint32_t bits);

/* It changes whenever the list of programs is emptied. */
extern _Atomic uint32_t tally_round;

void tally_add_program(uint32_t program);
void tally_add_pass(uint64_t ns);
void tally_tell(struct batch *batch);

#endif
