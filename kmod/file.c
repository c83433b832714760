// SPDX-License-Identifier: GPL-2.0
/*
 * What the kernel and drivers give out only through sysfs, procfs or debugfs.
 *
 * Callers hold gpuprof_lock, which a write to a driver's "unbind" file takes too.
 * To lockdep the locks of all open sysfs files are one, so it would see a cycle.
 * There is none, as no other task can reach a file that is opened here, and so
 * lockdep is off around the access.
 */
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

	got = file->f_op->read(file, page, min_t(size_t, size, PAGE_SIZE),
			       &pos);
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

	lockdep_off();
	if (__is_defined(COMPAT_READS_ANY_FILE) ||
	    (file->f_op->read_iter && !file->f_op->read))
		got = kernel_read(file, text, size - 1, &pos);
	else
		got = read_as_user(file, text, size - 1);
	lockdep_on();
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

	lockdep_off();
	put = kernel_write(file, text, strlen(text), &pos);
	lockdep_on();
	fput(file);
	return put < 0 ? put : 0;
}

/* Writes @text. The first time, it notes the file's first word, or its [choice]. */
int gpuprof_override(struct gpuprof_override *override, const char *path,
		     const char *text)
{
	char old[128], *word;
	int err;

	if (gpuprof_override_is_set(override))
		return gpuprof_file_write(path, text);

	err = gpuprof_file_read(path, old, sizeof(old)) ?:
		      gpuprof_file_write(path, text);
	if (err)
		return err;

	word = strchr(old, '[') ? strchr(old, '[') + 1 : old;
	strscpy(override->old, strsep(&word, "\n] "), sizeof(override->old));
	strscpy(override->path, path, sizeof(override->path));
	return 0;
}

int gpuprof_override_number(struct gpuprof_override *override, const char *path,
			    unsigned int number)
{
	char text[12];

	snprintf(text, sizeof(text), "%u", number);
	return gpuprof_override(override, path, text);
}

void gpuprof_override_undo(struct gpuprof_override *override)
{
	int err = gpuprof_override_is_set(override) ?
			  gpuprof_file_write(override->path, override->old) :
			  0;

	if (err)
		pr_err("%s cannot be put back to %s (%pe)\n", override->path,
		       override->old, ERR_PTR(err));
	override->path[0] = '\0';
}
