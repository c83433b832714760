// SPDX-License-Identifier: GPL-2.0
/* What the kernel and drivers give out only through sysfs, procfs or debugfs. */
#include <linux/file.h>
#include <linux/fs.h>
#include <linux/uaccess.h>

#include "file.h"
#include "node.h"

/* A debugfs file writes only to user addresses. */
static ssize_t read_as_user(struct file *file, char *text, size_t size)
{
	void __user *page;
	loff_t pos = 0;
	ssize_t got;

	if (!file->f_op->read || !current->mm ||
	    gpuprof_node_map(NULL, PAGE_SIZE, &page))
		return -EINVAL;

	got = file->f_op->read(file, page, min(size, PAGE_SIZE), &pos);
	if (got > 0 && copy_from_user(text, page, got))
		got = -EFAULT;
	vm_munmap((unsigned long)page, PAGE_SIZE);
	return got;
}

/* Reads the start of a file into a string. */
int gpuprof_file_read(const char *path, char *text, size_t size)
{
	struct file *file = filp_open(path, O_RDONLY | O_NONBLOCK, 0);
	loff_t pos = 0;
	ssize_t got;

	if (IS_ERR(file))
		return PTR_ERR(file);

	if (file->f_op->read_iter && !file->f_op->read)
		got = kernel_read(file, text, size - 1, &pos);
	else
		got = read_as_user(file, text, size - 1);
	fput(file);
	if (got < 0)
		return got;
	text[got] = '\0';
	return 0;
}

int gpuprof_file_read_u64(const char *path, u64 *value)
{
	char text[24];

	return gpuprof_file_read(path, text, sizeof(text)) ?:
		       kstrtou64(text, 0, value);
}

int gpuprof_file_write(const char *path, const char *text)
{
	struct file *file = filp_open(path, O_WRONLY | O_NONBLOCK, 0);
	loff_t pos = 0;
	ssize_t put;

	if (IS_ERR(file))
		return PTR_ERR(file);

	put = kernel_write(file, text, strlen(text), &pos);
	fput(file);
	return put < 0 ? put : 0;
}
