// SPDX-License-Identifier: GPL-2.0
/*
 * Polls each process's GPU memory, from drivers that keep totals.
 *
 * Hooks would see only changes, and so nothing of a process that is older than
 * the session. Polls cost nothing in the driver's own paths, either.
 */
#include "memory.h"
#include "process.h"
#include "source.h"
#include "state.h"

/* Under gpuprof_lock. */
static u32 pids[GPUPROF_MAX_PROCESSES];

static unsigned int list_processes(bool everyone)
{
	struct gpuprof_process *process, *next;
	unsigned int count = 0;

	raw_spin_lock_irq(&gpuprof_process_lock);
	gpuprof_table_for_each(process, next, &gpuprof_processes) {
		bool is_worth_asking = process->holds_memory ||
				       !process->is_stranger;

		if (process->is_active || (everyone && is_worth_asking)) {
			pids[count++] = process->entry.key;
			process->is_stranger = false;
			process->is_active = false;
			process->holds_memory = false;
		}
	}
	raw_spin_unlock_irq(&gpuprof_process_lock);
	return count;
}

static void record(u8 gpu, u32 pid, const u64 *bytes, int err)
{
	struct gpuprof_process *process;
	unsigned int pool;

	raw_spin_lock_irq(&gpuprof_process_lock);
	process = gpuprof_table_find(&gpuprof_processes, pid);
	if (process && err == -ESRCH)
		process->is_stranger = true;
	for (pool = 0; process && pool < GPUPROF_POOLS; pool++) {
		if (bytes[pool])
			process->pools[gpu] |= BIT(pool);
		if (process->pools[gpu] & BIT(pool))
			gpuprof_state_set_value(GPUPROF_REC_MEMORY, gpu, pid,
						pool, 0, bytes[pool]);
		process->holds_memory |= bytes[pool] != 0;
	}
	raw_spin_unlock_irq(&gpuprof_process_lock);
}

/* Polls the processes that have been active since the last time, or @everyone. */
void gpuprof_memory_poll(bool everyone)
{
	unsigned int i, count = list_processes(everyone);
	struct gpuprof_gpu *gpu;

	gpuprof_for_each_gpu(gpu) {
		for (i = 0; gpu->driver->memory && i < count; i++) {
			u64 bytes[GPUPROF_POOLS] = {};
			int err = 0;

			if (gpu->dev)
				err = gpu->driver->memory(gpu, pids[i], bytes);
			record(gpu->index, pids[i], bytes, err);
		}
	}
}
