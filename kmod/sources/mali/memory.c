// SPDX-License-Identifier: GPL-2.0
/*
 * GPU memory for each process.
 *
 * Where the kernel has it, the gpu_mem_total event gives totals, with imported
 * buffers. Otherwise there are only the changes that kbase charges to a process.
 */
#include "mali.h"
#include "process.h"
#include "state.h"

#ifdef CONFIG_TRACE_GPU_MEM

static void on_total(void *hook, u32 id, u32 pid, u64 bytes)
{
	unsigned long flags;
	int gpu;

	local_irq_save(flags);
	gpu = gpuprof_mali_gpu_of_id(id);
	if (gpu >= 0) {
		gpuprof_hook_hit(hook);
		if (pid)
			gpuprof_process_set_memory(pid, gpu, bytes);
		else
			gpuprof_state_set_value(GPUPROF_REC_MEMORY, gpu, 0, 0,
						0, bytes);
	}
	local_irq_restore(flags);
}

struct gpuprof_hook gpuprof_mali_memory = { .name = "gpu_mem_total",
					    .trace = on_total };

#else

/* kbasep_os_process_page_usage_update(kctx, pages), in the owner or a worker */
static void on_change(struct pt_regs *regs)
{
	const void *kctx = gpuprof_arg(void *, regs, 0);
	s64 pages = gpuprof_arg(int, regs, 1);
	int gpu = gpuprof_mali_gpu_of_context(kctx);
	const struct gpuprof_mali_context *context;
	u32 pid = gpuprof_in_user_task() ? current->tgid : 0;

	/* A context frees its pages after it is forgotten: do not learn it again. */
	raw_spin_lock(&gpuprof_mali_lock);
	context = gpuprof_mali_context(kctx, pages > 0);
	if (context)
		pid = context->pid;
	raw_spin_unlock(&gpuprof_mali_lock);

	if (gpu >= 0 && pid)
		gpuprof_process_add_memory(pid, gpu, pages * (s64)PAGE_SIZE);
}

struct gpuprof_hook gpuprof_mali_memory = {
	.name = "kbasep_os_process_page_usage_update",
	.enter = on_change,
};

#endif
