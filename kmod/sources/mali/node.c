// SPDX-License-Identifier: GPL-2.0
/*
 * Speaks kbase's user ABI from a kernel thread, as a program would.
 *
 * This needs no unexported function and no private offset, the open files keep
 * kbase loaded, and kbase treats gpuprof as one more client, so that no other
 * client's counts are disturbed.
 *
 * Files are released with __fput_sync(). A deferred release could come after
 * the driver has unbound and freed what they point to.
 */
#include <linux/cred.h>
#include <linux/fdtable.h>
#include <linux/file.h>
#include <linux/mman.h>
#include <linux/namei.h>
#include <linux/uaccess.h>

#include "abi.h"
#include "gpu.h"
#include "node.h"

#define ARGUMENT_BYTES 64

static int is_node(struct device *dev, void *number)
{
	return dev->devt && str_has_prefix(dev_name(dev), "mali") &&
	       !kstrtoint(dev_name(dev) + strlen("mali"), 10, number);
}

/* The N of the GPU's maliN, which changes when it is bound again; or -1. */
int gpuprof_mali_node_number(struct gpuprof_gpu *gpu)
{
	int number = -1;

	put_device(device_find_child(gpu->dev, &number, is_node));
	return number;
}

/* Opens the path only once it is known to be this very device. */
static struct file *open_device(const char *name, dev_t devt)
{
	struct file *file = ERR_PTR(-ENODEV);
	const struct inode *inode;
	struct path path;
	int err;

	err = kern_path(name, LOOKUP_FOLLOW, &path);
	if (err)
		return ERR_PTR(err);

	inode = d_backing_inode(path.dentry);
	if (S_ISCHR(inode->i_mode) && inode->i_rdev == devt)
		file = dentry_open(&path, O_RDWR | O_LARGEFILE, current_cred());
	path_put(&path);
	return file;
}

/* A child that the lender forks must not inherit a hold on kbase. */
static void __user *map(struct file *file, size_t size, unsigned long prot,
			unsigned long flags)
{
	unsigned long addr = vm_mmap(file, 0, size, prot, flags, 0);
	struct vm_area_struct *vma;

	if (file && !IS_ERR_VALUE(addr)) {
		mmap_write_lock(current->mm);
		vma = vma_lookup(current->mm, addr);
		if (vma)
			vm_flags_set(vma, VM_DONTCOPY);
		mmap_write_unlock(current->mm);
	}
	return (void __user *)addr;
}

int gpuprof_mali_node_open(struct gpuprof_mali_node *node,
			   struct gpuprof_gpu *gpu)
{
	struct device *child;
	char name[32];
	int number;

	child = device_find_child(gpu->dev, &number, is_node);
	if (!child) {
		gpuprof_gpu_set_trouble(
			gpu,
			"the driver has made no maliN device, so it is not kbase");
		return -ENODEV;
	}
	snprintf(name, sizeof(name), "/dev/%s", dev_name(child));
	node->file = open_device(name, child->devt);
	put_device(child);
	if (IS_ERR(node->file)) {
		gpuprof_gpu_set_trouble(
			gpu,
			"%s cannot be opened (%pe); counting begins when it can",
			name, node->file);
		return -EAGAIN;
	}

	node->has_context = false;
	node->scratch = map(NULL, PAGE_SIZE, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS);
	if (IS_ERR((void __force *)node->scratch)) {
		gpuprof_gpu_set_trouble(
			gpu, "no page could be mapped for the driver's ioctls");
		__fput_sync(node->file);
		return -ENOMEM;
	}
	return 0;
}

void gpuprof_mali_node_close(struct gpuprof_mali_node *node)
{
	vm_munmap((unsigned long)node->scratch, PAGE_SIZE);
	__fput_sync(node->file);
}

/* Room for what an ioctl's argument points to. */
void __user *gpuprof_mali_node_list(const struct gpuprof_mali_node *node)
{
	BUILD_BUG_ON(ARGUMENT_BYTES + GPUPROF_MALI_LIST_BYTES > PAGE_SIZE);
	return node->scratch + ARGUMENT_BYTES;
}

/* An ioctl on @node's file or a reader's, with @arg in kernel memory. */
long gpuprof_mali_ioctl(const struct gpuprof_mali_node *node, struct file *file,
			unsigned int cmd, void *arg)
{
	long ret;

	if (!file->f_op->unlocked_ioctl)
		return -ENOTTY;
	if (copy_to_user(node->scratch, arg, _IOC_SIZE(cmd)))
		return -EFAULT;

	ret = file->f_op->unlocked_ioctl(file, cmd,
					 (unsigned long)node->scratch);
	if (ret >= 0 && (_IOC_DIR(cmd) & _IOC_READ) &&
	    copy_from_user(arg, node->scratch, _IOC_SIZE(cmd)))
		return -EFAULT;
	return ret == -ENOIOCTLCMD ? -ENOTTY : ret;
}

/* Older releases answer little without a context, which costs some pages. */
int gpuprof_mali_node_make_context(struct gpuprof_mali_node *node)
{
	struct mali_version version = {};
	u32 flags = MALI_FLAG_MONITOR;
	long err;

	if (node->has_context)
		return 0;

	err = gpuprof_mali_ioctl(node, node->file, MALI_VERSION_JM, &version);
	if (err)
		err = gpuprof_mali_ioctl(node, node->file, MALI_VERSION_CSF,
					 &version);
	err = err   ?:
		      gpuprof_mali_ioctl(node, node->file, MALI_SET_FLAGS,
					 &flags);
	node->has_context = !err;
	return err;
}

/* Takes the result of a setup ioctl: an error, or a descriptor of this thread. */
int gpuprof_mali_reader_adopt(struct gpuprof_mali_reader *reader, long fd)
{
	if (fd < 0)
		return fd;

	*reader = (struct gpuprof_mali_reader){ .file = fget(fd) };
	close_fd(fd);
	return reader->file ? 0 : -EBADF;
}

int gpuprof_mali_reader_map(struct gpuprof_mali_reader *reader, size_t size)
{
	void __user *addr = map(reader->file, size, PROT_READ, MAP_SHARED);

	if (IS_ERR((void __force *)addr))
		return PTR_ERR((void __force *)addr);
	reader->map = addr;
	reader->map_size = size;
	return 0;
}

int gpuprof_mali_reader_copy(const struct gpuprof_mali_reader *reader, void *to,
			     u64 offset, size_t size)
{
	if (offset > reader->map_size || size > reader->map_size - offset)
		return -ERANGE;
	return copy_from_user(to, reader->map + offset, size) ? -EFAULT : 0;
}

void gpuprof_mali_reader_close(struct gpuprof_mali_reader *reader)
{
	if (reader->map)
		vm_munmap((unsigned long)reader->map, reader->map_size);
	__fput_sync(reader->file);
}
