// SPDX-License-Identifier: GPL-2.0
/* Records what the session itself costs, so that users see it on their own silicon. */
#include "cost.h"
#include "hook.h"
#include "ring.h"

static atomic64_t samples, sampling_ns;
static u64 recorded_ns, recorded_hits;

void gpuprof_cost_add_sample(u64 ns)
{
	atomic64_inc(&samples);
	atomic64_add(ns, &sampling_ns);
}

void gpuprof_cost_reset(void)
{
	atomic64_set(&samples, 0);
	atomic64_set(&sampling_ns, 0);
	recorded_hits = gpuprof_hooks_hits();
	recorded_ns = gpuprof_now();
}

/* What has come since the last call. */
void gpuprof_cost_record(void)
{
	u64 hits = gpuprof_hooks_hits();
	const struct gpuprof_cost cost = {
		.head = { .size = sizeof(cost), .type = GPUPROF_REC_COST },
		.begin_ns = recorded_ns,
		.hits = hits - recorded_hits,
		.samples = atomic64_xchg(&samples, 0),
		.sampling_ns = atomic64_xchg(&sampling_ns, 0),
	};

	recorded_hits = hits;
	recorded_ns = gpuprof_record_copy(&cost.head);
}
