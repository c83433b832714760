// SPDX-License-Identifier: GPL-2.0
/* The node: its requests, and what each process has allocated. */
#include <linux/mm.h>
#include <linux/mman.h>
#include <linux/module.h>

#include "sim.h"

#define PROCESSES 32
#define POOLS 10
#define SYSTEM_POOL 6
#define NODE 1 /* there is no telling them apart */
#define BUFFER_BYTES SZ_64K

#define layout (&galcore_6_4_11)
#define U32(offset) galcore_field(u32, request, layout->body + (offset))
#define U64(offset) galcore_field(u64, request, layout->body + (offset))

/* An event may outlive the process that it was to wake, so these are never freed. */
static struct process {
	u32 pid;
	unsigned int references;
	u64 bytes[POOLS]; /* the first is for all */
	struct completion signal;
} processes[PROCESSES];
static DEFINE_MUTEX(process_lock);

static struct process *find_process(u32 pid)
{
	unsigned int i;

	for (i = 0; i < PROCESSES; i++) {
		if (processes[i].pid == pid)
			return &processes[i];
	}
	return NULL;
}

__hookable void gckKERNEL_CreateProcessDB(struct object *kernel, u32 pid)
{
	struct process *process = find_process(pid);

	if (!process) {
		process = find_process(0);
		*process = (struct process){ .pid = pid };
		init_completion(&process->signal);
	}
	process->references++;
}

__hookable int gckKERNEL_QueryProcessDB(struct object *kernel, u32 pid,
					int of_last, u32 type, u64 *counters)
{
	const struct process *process;

	mutex_lock(&process_lock);
	process = find_process(pid);
	if (process)
		counters[0] = process->bytes[(type >> 16) % POOLS];
	mutex_unlock(&process_lock);
	if (!process)
		gckOS_DebugTrace(0, __func__);
	return process ? 0 : SIM_ERROR;
}

__hookable void gckKERNEL_AttachProcess(struct object *kernel, int attach)
{
	gckKERNEL_CreateProcessDB(kernel, current->tgid);
}

static int node_open(struct inode *inode, struct file *file)
{
	struct core *core;

	mutex_lock(&process_lock);
	for_each_core(core)
		gckKERNEL_AttachProcess(&core->kernel, true);
	file->private_data = find_process(current->tgid);
	mutex_unlock(&process_lock);
	return 0;
}

static int node_release(struct inode *inode, struct file *file)
{
	struct process *process = file->private_data;

	mutex_lock(&process_lock);
	process->references -= SIM_CORES;
	if (!process->references)
		process->pid = 0;
	mutex_unlock(&process_lock);
	return 0;
}

/* The older releases have one more pool before the virtual one. */
static void allocate(struct process *process, void *request)
{
	bool is_virtual = U32(GALCORE_ALLOCATE_POOL) == layout->virtual_pool;

	mutex_lock(&process_lock);
	process->bytes[0] += U64(GALCORE_ALLOCATE_BYTES);
	process->bytes[is_virtual ? layout->virtual_pool + sim_takes_numbers :
				    SYSTEM_POOL] += U64(GALCORE_ALLOCATE_BYTES);
	mutex_unlock(&process_lock);
	U32(layout->allocated_node) = NODE;
}

u64 sim_system_bytes(void)
{
	unsigned int i;
	u64 bytes = 0;

	mutex_lock(&process_lock);
	for (i = 0; i < PROCESSES; i++)
		bytes += processes[i].pid ? processes[i].bytes[SYSTEM_POOL] : 0;
	mutex_unlock(&process_lock);
	return bytes;
}

static int commit(struct core *core, void *request)
{
	u64 address = U64(layout->commit_cpu_address) +
		      U32(layout->commit_cpu_address + sizeof(u64));
	u32 command[4];

	if (copy_from_user(command,
			   u64_to_user_ptr(address + GALCORE_HEAD_BYTES),
			   sizeof(command)))
		return SIM_ERROR;
	return sim_commit(core,
			  U32(GALCORE_COMMIT_NODE) == NODE ? command : NULL);
}

static int dispatch(struct process *process, struct core *core, void *request)
{
	switch (galcore_field(u32, request, 0)) {
	case GALCORE_VERSION:
		return 0;
	case GALCORE_ALLOCATE:
		allocate(process, request);
		return 0;
	case GALCORE_LOCK:
		U64(GALCORE_LOCK_CPU_ADDRESS) =
			vm_mmap(NULL, 0, BUFFER_BYTES, PROT_READ | PROT_WRITE,
				MAP_PRIVATE | MAP_ANONYMOUS, 0);
		return 0;
	case GALCORE_COMMIT:
		return commit(core, request);
	case GALCORE_COMMIT_EVENTS:
		sim_commit_event(core, &process->signal);
		return 0;
	case GALCORE_USER_SIGNAL:
		if (U32(GALCORE_USER_SIGNAL_ACTION) != GALCORE_SIGNAL_WAIT)
			return 0;
		return wait_for_completion_killable(&process->signal);
	case GALCORE_SET_SCALE:
		return gckHARDWARE_SetFscaleValue(&core->hardware,
						  U32(GALCORE_SET_SCALE_CORE));
	case GALCORE_GET_SCALE:
		U32(GALCORE_SET_SCALE_CORE) = core->scale;
		return 0;
	case GALCORE_SET_PROFILER:
		WRITE_ONCE(core->is_profiled, U32(GALCORE_SET_PROFILER_ENABLE));
		return 0;
	default:
		return SIM_ERROR;
	}
}

static long node_ioctl(struct file *file, unsigned int cmd, unsigned long arg)
{
	u64 request[GALCORE_REQUEST_MAX / sizeof(u64)];
	struct galcore_ioctl sizes;
	struct core *core;

	if (copy_from_user(&sizes, (void __user *)arg, sizeof(sizes)) ||
	    sizes.in_size != (cmd == GALCORE_REQUEST ? layout->size :
						       layout->profiler_size) ||
	    copy_from_user(request, u64_to_user_ptr(sizes.in), sizes.in_size))
		return -ENOTTY;

	for_each_core(core) {
		if (core->type == galcore_field(u32, request, sizeof(u32)))
			galcore_field(s32, request, layout->status) =
				dispatch(file->private_data, core, request);
	}
	return copy_to_user(u64_to_user_ptr(sizes.out), request,
			    sizes.in_size) ?
		       -ENOTTY :
		       0;
}

const struct file_operations sim_node_fops = {
	.owner = THIS_MODULE,
	.open = node_open,
	.release = node_release,
	.unlocked_ioctl = node_ioctl,
	.compat_ioctl = node_ioctl,
};
