// SPDX-License-Identifier: GPL-2.0
/*
 * Does what each peer is asked to do: stores the time and both arguments of a
 * call. It goes through the hook layer, the window and the ring like any source.
 */
#include "ring.h"
#include "source.h"

static void on_call(struct pt_regs *regs)
{
	struct gpuprof_ring *ring;
	struct gpuprof_span *record;

	record = gpuprof_record_begin(&ring, GPUPROF_REC_BUSY, sizeof(*record),
				      0, current->tgid);
	if (record) {
		record->begin_ns = gpuprof_arg(u64, regs, 0);
		record->end_ns = gpuprof_arg(u64, regs, 1);
		gpuprof_record_end(ring, &record->head);
	}
}

static struct gpuprof_hook call = { .name = "lcm_not_zero", .enter = on_call };
static struct gpuprof_hook *const hooks[] = { &call, NULL };
static const struct gpuprof_source bench_source = { .name = "bench",
						    .hooks = hooks };

const struct gpuprof_source *const gpuprof_sources[] = { &bench_source, NULL };
