// SPDX-License-Identifier: GPL-2.0
/*
 * GPU memory for each process.
 *
 * Where the kernel has it, the gpu_mem_total event gives totals, with imported
 * buffers. Otherwise there are only the changes that kbase charges to a process.
 * Every vendor's driver sends that event, and each calls its first GPU 0, so it
 * is of no use once there is a GPU of another make.
 */
#include "../list.h"
#include "mali.h"
#include "process.h"
#include "state.h"

bool gpuprof_mali_has_totals(void)
{
	unsigned int gpu;

	for (gpu = 0; gpu < READ_ONCE(gpuprof_gpu_count); gpu++) {
		if (READ_ONCE(gpuprof_gpus[gpu].source) != &gpuprof_mali_source)
			return false;
	}
	return gpuprof_hook_was_used(&gpuprof_mali_memory_total);
}

static void on_total(void *hook, u32 id, u32 pid, u64 bytes)
{
	unsigned long flags;
	int gpu;

	local_irq_save(flags);
	gpu = gpuprof_mali_gpu_of_id(id);
	if (gpu >= 0 && gpuprof_mali_has_totals()) {
		gpuprof_hook_hit(hook);
		if (pid)
			gpuprof_process_set_memory(pid, gpu, bytes);
		else
			gpuprof_state_set_value(GPUPROF_REC_MEMORY, gpu, 0, 0,
						0, bytes);
	}
	local_irq_restore(flags);
}

struct gpuprof_hook gpuprof_mali_memory_total = { .name = "gpu_mem_total",
						  .trace = on_total };

/* kbasep_os_process_page_usage_update(kctx, pages), in the owner or a worker */
static void on_change(struct pt_regs *regs)
{
	const void *kctx = gpuprof_arg(void *, regs, 0);
	s64 pages = gpuprof_arg(int, regs, 1);
	int gpu = gpuprof_mali_gpu_of_context(kctx);
	const struct gpuprof_mali_context *context;
	u32 pid = gpuprof_in_user_task() ? current->tgid : 0;

	if (gpuprof_mali_has_totals())
		return;

	/* A context frees its pages after it is forgotten: do not learn it again. */
	raw_spin_lock(&gpuprof_mali_lock);
	context = gpuprof_mali_context(kctx, pages > 0);
	if (context)
		pid = context->pid;
	raw_spin_unlock(&gpuprof_mali_lock);

	if (gpu >= 0 && pid)
		gpuprof_process_add_memory(pid, gpu, pages * (s64)PAGE_SIZE);
}

struct gpuprof_hook gpuprof_mali_memory_change = {
	.name = "kbasep_os_process_page_usage_update",
	.enter = on_change,
};
