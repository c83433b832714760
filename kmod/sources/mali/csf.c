// SPDX-License-Identifier: GPL-2.0
/*
 * What can be seen of work on CSF GPUs, whose firmware does the scheduling.
 *
 * A process kicks a queue through the kernel only when the queue is not already
 * scheduled, so kicks show that there is work and do not count it. Where kbase
 * keeps GPU metrics, the firmware also reports when each context was running.
 */
#include "call.h"
#include "mali.h"
#include "process.h"
#include "ring.h"

bool gpuprof_mali_is_csf(const struct gpuprof_gpu *gpu)
{
	return gpuprof_call_exists(gpu->dev->driver->owner,
				   gpuprof_mali_kick.name);
}

/* kbase_csf_queue_kick(kctx, request), in the submitter's task */
static void on_kick(struct pt_regs *regs)
{
	struct gpuprof_record record = { .size = sizeof(record),
					 .type = GPUPROF_REC_KICK };
	const struct gpuprof_mali_context *context;

	raw_spin_lock(&gpuprof_mali_lock);
	context = gpuprof_mali_context(gpuprof_arg(void *, regs, 0), true);
	if (context) {
		record.unit = context->gpu;
		record.pid = context->pid;
	}
	raw_spin_unlock(&gpuprof_mali_lock);

	if (record.pid) {
		raw_spin_lock(&gpuprof_process_lock);
		gpuprof_process_note_work();
		gpuprof_record_copy(&record);
		raw_spin_unlock(&gpuprof_process_lock);
	}
}

/* kbase_gpu_metrics_ctx_start_activity(kctx, ns), on CLOCK_MONOTONIC_RAW */
static void on_active(struct pt_regs *regs)
{
	struct gpuprof_mali_context *context;

	raw_spin_lock(&gpuprof_mali_lock);
	context = gpuprof_mali_context(gpuprof_arg(void *, regs, 0), false);
	if (context && !context->active++)
		context->active_ns = gpuprof_arg64(regs, 1);
	raw_spin_unlock(&gpuprof_mali_lock);
}

/*
 * kbase_gpu_metrics_ctx_end_activity(kctx, ns). Both ends get one offset, so that
 * a stall between the readings of the two clocks cannot change the span's length.
 */
static void on_inactive(struct pt_regs *regs)
{
	struct gpuprof_span span = { .head = { .size = sizeof(span),
					       .type = GPUPROF_REC_BUSY } };
	u64 offset_ns = gpuprof_now() - ktime_get_raw_fast_ns();
	u64 end_ns = gpuprof_arg64(regs, 1);
	struct gpuprof_mali_context *context;

	raw_spin_lock(&gpuprof_mali_lock);
	context = gpuprof_mali_context(gpuprof_arg(void *, regs, 0), false);
	if (context && context->active && !--context->active) {
		span.head.unit = context->gpu;
		span.head.pid = context->pid;
		span.begin_ns = context->active_ns + offset_ns;
		span.end_ns = max(end_ns, context->active_ns) + offset_ns;
		gpuprof_record_copy(&span.head);
	}
	raw_spin_unlock(&gpuprof_mali_lock);
}

struct gpuprof_hook gpuprof_mali_kick = { .name = "kbase_csf_queue_kick",
					  .enter = on_kick };

struct gpuprof_hook gpuprof_mali_inactive = {
	.name = "kbase_gpu_metrics_ctx_end_activity",
	.enter = on_inactive,
	.needs = &gpuprof_mali_kick,
};

struct gpuprof_hook gpuprof_mali_active = {
	.name = "kbase_gpu_metrics_ctx_start_activity",
	.enter = on_active,
	.needs = &gpuprof_mali_inactive,
};
