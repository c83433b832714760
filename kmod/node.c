// SPDX-License-Identifier: GPL-2.0
/*
 * Speaks a driver's user ABI from a kernel thread, as a program would.
 *
 * This needs no unexported function and no private offset, and an open file
 * keeps its driver loaded.
 */
#include <linux/cred.h>
#include <linux/file.h>
#include <linux/mman.h>
#include <linux/namei.h>
#include <linux/uaccess.h>

#include "node.h"

#define ARGUMENT_BYTES 64

/* Opens @path only if it is a character device: with a @devt, that very one. */
struct file *gpuprof_node_open_file(const char *path, dev_t devt)
{
	struct file *file = ERR_PTR(-ENODEV);
	const struct inode *inode;
	struct path found;
	int err;

	err = kern_path(path, LOOKUP_FOLLOW, &found);
	if (err)
		return ERR_PTR(err);

	inode = d_backing_inode(found.dentry);
	if (S_ISCHR(inode->i_mode) && (!devt || inode->i_rdev == devt))
		file = dentry_open(&found, O_RDWR | O_LARGEFILE,
				   current_cred());
	path_put(&found);
	return file;
}

/* A deferred release could come after the driver has unbound. */
void gpuprof_node_release(struct file *file)
{
	__fput_sync(file);
}

/* Maps @file to be read, or with NULL fresh memory. vm_munmap() undoes it. */
int gpuprof_node_map(struct file *file, size_t size, void __user **addr)
{
	unsigned long start = vm_mmap(
		file, 0, size, file ? PROT_READ : PROT_READ | PROT_WRITE,
		file ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS, 0);
	struct vm_area_struct *vma;

	if (IS_ERR_VALUE(start))
		return start;
	*addr = (void __user *)start;
	if (!file)
		return 0;

	/* A child that the lender forks must not inherit a hold on the driver. */
	mmap_write_lock(current->mm);
	vma = vma_lookup(current->mm, start);
	if (vma)
		vm_flags_set(vma, VM_DONTCOPY);
	mmap_write_unlock(current->mm);
	return 0;
}

/* Opens the node of @dev, a class device, for @gpu's counters. */
int gpuprof_node_open(struct gpuprof_node *node, struct gpuprof_gpu *gpu,
		      const struct device *dev)
{
	char path[32];

	snprintf(path, sizeof(path), "/dev/%s", dev_name(dev));
	node->file = gpuprof_node_open_file(path, dev->devt);
	if (IS_ERR(node->file)) {
		gpuprof_gpu_set_trouble(
			gpu,
			"%s cannot be opened (%pe); counting begins when it can",
			path, node->file);
		return -EAGAIN;
	}

	if (gpuprof_node_map(NULL, PAGE_SIZE, &node->scratch)) {
		gpuprof_gpu_set_trouble(
			gpu, "no page could be mapped for the driver's ioctls");
		gpuprof_node_release(node->file);
		return -ENOMEM;
	}
	return 0;
}

void gpuprof_node_close(struct gpuprof_node *node)
{
	vm_munmap((unsigned long)node->scratch, PAGE_SIZE);
	gpuprof_node_release(node->file);
}

/* Room for what an ioctl's argument points to. */
void __user *gpuprof_node_list(const struct gpuprof_node *node)
{
	BUILD_BUG_ON(ARGUMENT_BYTES + GPUPROF_NODE_LIST_BYTES > PAGE_SIZE);
	return node->scratch + ARGUMENT_BYTES;
}

/* An ioctl on @node's file or one that it gave, with @arg in kernel memory. */
long gpuprof_node_ioctl(const struct gpuprof_node *node, struct file *file,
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
