// SPDX-License-Identifier: GPL-2.0
/*
 * Does what each peer is asked to do: stores the time and both arguments of a
 * call. It goes through the hook layer, the window and the ring like any source.
 * The vendors' sources are here for their jobs, with no other to add to that cost.
 */
#include "ring.h"
#include "source.h"
#include "sources/list.h"

static void on_call(struct pt_regs *regs)
{
	struct gpuprof_ring *ring;
	struct gpuprof_job *record;

	record = gpuprof_record_begin(&ring, GPUPROF_REC_JOB_START,
				      sizeof(*record), 0, current->tgid);
	if (record) {
		record->id = gpuprof_arg(u32, regs, 0);
		record->queue = gpuprof_arg(u16, regs, 1);
		record->flags = 0;
		gpuprof_record_end(ring, &record->head);
	}
}

static struct gpuprof_hook call = { .name = "lcm_not_zero", .enter = on_call };
static struct gpuprof_hook *const hooks[] = { &call, NULL };
static const struct gpuprof_source bench_source = { .name = "bench",
						    .hooks = hooks };

const struct gpuprof_source *const gpuprof_sources[] = {
	&bench_source, &gpuprof_mali_source, &gpuprof_galcore_source,
	&gpuprof_kgsl_source, NULL
};
