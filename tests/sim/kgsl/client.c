// SPDX-License-Identifier: GPL-2.0
/* The node: its ioctls, and each process's folder in sysfs. */
#include <linux/device.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "sim.h"

#define CONTEXTS 2
#define GPU_ADDRESS 0x40000000

/* Here a process opens the node once, and maps only the first page that it asks for. */
struct process {
	struct kobject kobject;
	u64 bytes;
	u32 *page;
	unsigned int context_count;
	struct context contexts[CONTEXTS];
	struct reservations reservations;
};

/* Under the device's lock. */
static struct kobject *proc_folder;
static unsigned int open_count;
static u32 last_context;

static ssize_t show_memory(struct kobject *kobject,
			   struct kobj_attribute *attribute, char *buf)
{
	const struct process *process =
		container_of(kobject, struct process, kobject);

	return sysfs_emit(
		buf, "%llu\n",
		strcmp(attribute->attr.name, "kernel") ? 0 : process->bytes);
}

static struct kobj_attribute kernel_attribute =
	__ATTR(kernel, 0444, show_memory, NULL);
static struct kobj_attribute user_attribute =
	__ATTR(user, 0444, show_memory, NULL);
static struct kobj_attribute imported_attribute =
	__ATTR(imported_mem, 0444, show_memory, NULL);
static struct attribute *process_attrs[] = { &kernel_attribute.attr,
					     &user_attribute.attr,
					     &imported_attribute.attr, NULL };
ATTRIBUTE_GROUPS(process);

static void free_process(struct kobject *kobject)
{
	struct process *process =
		container_of(kobject, struct process, kobject);

	free_page((unsigned long)process->page);
	kfree(process);
}

static const struct kobj_type process_type = {
	.release = free_process,
	.sysfs_ops = &kobj_sysfs_ops,
	.default_groups = process_groups,
};

__hookable int kgsl_process_init_sysfs(struct sim_device *device,
				       struct process *process)
{
	return kobject_init_and_add(&process->kobject, (void *)&process_type,
				    proc_folder, "%d", current->tgid);
}

/* The first open wakes the GPU, and the last close puts it to sleep. */
static int node_open(struct inode *inode, struct file *file)
{
	struct process *process = kzalloc(sizeof(*process), GFP_KERNEL);

	if (!process)
		return -ENOMEM;
	process->page = (u32 *)get_zeroed_page(GFP_KERNEL);
	file->private_data = process;

	mutex_lock(&sim_device.lock);
	if (!open_count++) {
		proc_folder =
			kobject_create_and_add("proc", &sim_proc_parent->kobj);
		sim_hold();
		sim_release();
	}
	WARN_ON(kgsl_process_init_sysfs(&sim_device, process) ||
		!process->page);
	mutex_unlock(&sim_device.lock);
	return 0;
}

static int node_release(struct inode *inode, struct file *file)
{
	struct process *process = file->private_data;
	unsigned int i;

	for (i = 0; i < process->context_count; i++)
		sim_wait(&process->contexts[i], process->contexts[i].queued);

	mutex_lock(&sim_device.lock);
	sim_unreserve(&process->reservations);
	kobject_put(&process->kobject);
	if (!--open_count) {
		kobject_put(proc_folder);
		sim_sleep();
	}
	mutex_unlock(&sim_device.lock);
	return 0;
}

static long get_property(const struct kgsl_property *request)
{
	const struct kgsl_device_info info = { .chip = sim_chip };

	if (request->type != KGSL_PROPERTY_DEVICE ||
	    request->size != sizeof(info))
		return -EINVAL;
	return copy_to_user((void __user *)request->address, &info,
			    sizeof(info)) ?
		       -EFAULT :
		       0;
}

static long create_context(struct process *process,
			   struct kgsl_create_context *request)
{
	if (process->context_count == CONTEXTS)
		return -ENOSPC;

	mutex_lock(&sim_device.lock);
	request->id = ++last_context;
	mutex_unlock(&sim_device.lock);
	process->contexts[process->context_count++] = (struct context){
		.id = request->id,
		.priority = request->flags >> KGSL_CONTEXT_PRIORITY_SHIFT & 0xf,
	};
	return 0;
}

static struct context *find_context(struct process *process, u32 id)
{
	return &process->contexts[process->contexts[1].id == id];
}

static long queue(struct process *process, struct kgsl_command *command)
{
	struct kgsl_buffer buffer = { .gpu_address = GPU_ADDRESS };
	u64 offset;

	if (command->buffers.count &&
	    copy_from_user(&buffer, u64_to_user_ptr(command->buffers.items),
			   sizeof(buffer)))
		return -EFAULT;
	offset = buffer.gpu_address - GPU_ADDRESS;
	return sim_queue(find_context(process, command->context), command,
			 offset + buffer.size <= PAGE_SIZE ?
				 process->page + offset / sizeof(u32) :
				 NULL);
}

static long handle(void *owner, unsigned int cmd, void *arg)
{
	struct process *process = owner;
	const struct kgsl_wait *wait = arg;

	switch (cmd) {
	case KGSL_GET_PROPERTY:
		return get_property(arg);
	case KGSL_COUNTER_GET:
		return sim_reserve(&process->reservations, arg);
	case KGSL_COUNTER_READ:
		return READ_ONCE(sim_device.is_unguarded) ? -EINVAL : -EPERM;
	case KGSL_CREATE_CONTEXT:
		return create_context(process, arg);
	case KGSL_ALLOCATE:
		process->bytes += ((struct kgsl_allocate *)arg)->size;
		return 0;
	case KGSL_OBJECT_INFO:
		((struct kgsl_object_info *)arg)->gpu_address = GPU_ADDRESS;
		return 0;
	case KGSL_COMMAND:
		return queue(process, arg);
	case KGSL_WAIT:
		return sim_wait(find_context(process, wait->context),
				wait->timestamp);
	default:
		return -ENOIOCTLCMD;
	}
}

static long node_ioctl(struct file *file, unsigned int cmd, unsigned long arg)
{
	return sim_ioctl(file->private_data, cmd, arg, handle);
}

static int node_mmap(struct file *file, struct vm_area_struct *vma)
{
	const struct process *process = file->private_data;

	return vm_insert_page(vma, vma->vm_start, virt_to_page(process->page));
}

const struct file_operations sim_node_fops = {
	.owner = THIS_MODULE,
	.open = node_open,
	.release = node_release,
	.unlocked_ioctl = node_ioctl,
	.compat_ioctl = node_ioctl,
	.mmap = node_mmap,
};
