// SPDX-License-Identifier: GPL-2.0
/* The stand-in's /dev/maliN: contexts, properties and memory. */
#include <linux/module.h>
#include <linux/seq_file.h>
#include <linux/slab.h>
#include <linux/uaccess.h>
#ifdef CONFIG_TRACE_GPU_MEM
#include <trace/events/gpu_mem.h>
#endif

#include "sim.h"

#define CONTEXT_PAGES 1 /* its page table */
#define L2_FEATURES 0x06100206 /* a bus of 64 bits */

__hookable void kbasep_os_process_page_usage_update(struct sim_context *context,
						    int pages)
{
	context->pages += pages;
}

static void trace_totals(const struct sim_context *context)
{
#ifdef CONFIG_TRACE_GPU_MEM
	const struct sim_context *each;
	u64 all = 0, own = 0;

	list_for_each_entry(each, &context->device->contexts, link) {
		all += each->pages;
		own += each->pid == context->pid ? each->pages : 0;
	}
	trace_gpu_mem_total(context->device->id, 0, all << PAGE_SHIFT);
	trace_gpu_mem_total(context->device->id, context->pid,
			    own << PAGE_SHIFT);
#endif
}

static void charge(struct sim_context *context, int pages)
{
	mutex_lock(&context->device->lock);
	kbasep_os_process_page_usage_update(context, pages);
	trace_totals(context);
	mutex_unlock(&context->device->lock);
}

__hookable void kbase_destroy_context(struct sim_context *context)
{
	sim_frontend.close(context);
	charge(context, -context->pages);
}

/* All that it has allocated, as one region that may grow. */
static int mem_allocs_show(struct seq_file *file, void *unused)
{
	const struct sim_context *context = file->private;
	long bytes = (context->pages - CONTEXT_PAGES) << PAGE_SHIFT;

	seq_puts(
		file,
		"Zone name: SAME_VA\n:  VA,  VA size,  Commit size,  Flags,  Mem type\n");
	seq_printf(file, "%16x, %16lx, %16lx, %8x, Native\n", 0x41000,
		   2 * bytes, bytes, 0x7e);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(mem_allocs);

static long set_up(struct sim_context *context)
{
	static atomic_t last_id;
	char name[32];
	int err;

	if (!context->shook_hands || context->is_set_up)
		return -EPERM;
	err = sim_frontend.open(context);
	if (err)
		return err;

	context->pid = current->tgid;
	context->is_set_up = true;
	charge(context, CONTEXT_PAGES);

	snprintf(name, sizeof(name), "%u_%d", context->pid,
		 atomic_inc_return(&last_id));
	context->debug_dir =
		debugfs_create_dir(name, context->device->debug_dir);
	debugfs_create_file("mem_allocs", 0400, context->debug_dir, context,
			    &mem_allocs_fops);
	return 0;
}

static long get_props(const struct mali_get_props *request)
{
	const u32 props[][2] = {
		{ MALI_PROP_PRODUCT << 2 | 2,
		  sim_product ?: sim_frontend.product },
		{ MALI_PROP_L2_SLICES << 2 | 2, 1 },
		{ MALI_PROP_CORE_MASK << 2 | 2, BIT(sim_frontend.cores) - 1 },
		{ MALI_PROP_L2_FEATURES << 2 | 2, L2_FEATURES },
	};

	if (request->flags || (request->size && request->size < sizeof(props)))
		return -EINVAL;
	if (request->size && copy_to_user(u64_to_user_ptr(request->buffer),
					  props, sizeof(props)))
		return -EFAULT;
	return sizeof(props);
}

static long handle(void *owner, unsigned int cmd, void *arg)
{
	struct sim_context *context = owner;
	union mali_alloc *alloc = arg;

	switch (cmd) {
	case MALI_VERSION_JM:
	case MALI_VERSION_CSF:
		if (cmd != sim_frontend.version_ioctl)
			return -EPERM;
		*(struct mali_version *)arg =
			(struct mali_version){ sim_frontend.version };
		context->shook_hands = true;
		return 0;
	case MALI_SET_FLAGS:
		return set_up(context);
	case MALI_GET_PROPS:
		return get_props(arg);
	case MALI_KINSTR_ENUM:
	case MALI_KINSTR_SETUP:
		return sim_readers_ioctl(context, cmd, arg);
	}

	if (!context->is_set_up)
		return -EPERM;

	switch (cmd) {
	case MALI_VINSTR_SETUP:
		return sim_readers_ioctl(context, cmd, arg);
	case MALI_PLANT:
		return sim_plant(context->device, arg);
	case MALI_ALLOC:
		charge(context, alloc->in.committed);
		alloc->out.cookie = PAGE_SIZE;
		return 0;
	default:
		return sim_frontend.ioctl(context, cmd, arg);
	}
}

static long node_ioctl(struct file *file, unsigned int cmd, unsigned long arg)
{
	return sim_ioctl(file->private_data, cmd, arg, handle);
}

static ssize_t node_read(struct file *file, char __user *buf, size_t count,
			 loff_t *pos)
{
	struct sim_context *context = file->private_data;

	return context->is_set_up && sim_frontend.read ?
		       sim_frontend.read(context, buf, count) :
		       -EPERM;
}

/* The workloads need an allocation's address, and never touch it. */
static int node_mmap(struct file *file, struct vm_area_struct *vma)
{
	return 0;
}

static int node_open(struct inode *inode, struct file *file)
{
	struct sim_device *device =
		container_of(file->private_data, struct sim_device, node);
	struct sim_context *context = kzalloc(sizeof(*context), GFP_KERNEL);

	if (!context)
		return -ENOMEM;
	context->file = file;
	context->device = device;
	file->private_data = context;

	mutex_lock(&device->lock);
	list_add(&context->link, &device->contexts);
	mutex_unlock(&device->lock);
	return 0;
}

static int node_release(struct inode *inode, struct file *file)
{
	struct sim_context *context = file->private_data;

	debugfs_remove(context->debug_dir);
	if (context->is_set_up)
		kbase_destroy_context(context);

	mutex_lock(&context->device->lock);
	list_del(&context->link);
	mutex_unlock(&context->device->lock);
	kfree(context);
	return 0;
}

const struct file_operations sim_node_fops = {
	.owner = THIS_MODULE,
	.open = node_open,
	.release = node_release,
	.read = node_read,
	.mmap = node_mmap,
	.unlocked_ioctl = node_ioctl,
	.compat_ioctl = node_ioctl,
};
