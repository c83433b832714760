// SPDX-License-Identifier: GPL-2.0
/*
 * gpuprof as a client of kbase: its node, its context and its counter reader.
 *
 * kbase treats it as one more program, so no other client's counts are disturbed.
 */
#include <linux/fdtable.h>
#include <linux/file.h>

#include "counters.h"
#include "mali.h"

/* The N of a maliN, or -1. */
static int number_of(const struct device *dev)
{
	int number;

	return dev && dev->devt && str_has_prefix(dev_name(dev), "mali") &&
			       !kstrtoint(dev_name(dev) + strlen("mali"), 10,
					  &number) ?
		       number :
		       -1;
}

static int is_node(struct device *dev, const void *unused)
{
	return number_of(dev) >= 0;
}

/* The N of the GPU's maliN, which changes when it is bound again; or -1. */
int gpuprof_mali_node_number(struct gpuprof_gpu *gpu)
{
	struct device *child = device_find_child(gpu->dev, NULL, is_node);
	int number = number_of(child);

	put_device(child);
	return number;
}

int gpuprof_mali_node_open(struct gpuprof_node *node, struct gpuprof_gpu *gpu)
{
	struct device *child;
	int err;

	child = device_find_child(gpu->dev, NULL, is_node);
	if (!child) {
		gpuprof_gpu_set_trouble(
			gpu,
			"the driver has made no maliN device, so it is not kbase");
		return -ENODEV;
	}
	err = gpuprof_node_open(node, gpu, child);
	put_device(child);
	return err;
}

/* Older releases answer little without a context, which costs some pages. */
int gpuprof_mali_make_context(struct gpuprof_mali_client *client)
{
	const struct gpuprof_node *node = &client->node;
	struct mali_version version = {};
	u32 flags = MALI_FLAG_MONITOR;
	long err;

	if (client->has_context)
		return 0;

	err = gpuprof_node_ioctl(node, node->file, MALI_VERSION_JM, &version);
	if (err)
		err = gpuprof_node_ioctl(node, node->file, MALI_VERSION_CSF,
					 &version);
	if (!err)
		err = gpuprof_node_ioctl(node, node->file, MALI_SET_FLAGS,
					 &flags);
	client->has_context = !err;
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
	int err = gpuprof_node_map(reader->file, size, &reader->map);

	reader->map_size = err ? 0 : size;
	return err;
}

void gpuprof_mali_reader_close(struct gpuprof_mali_reader *reader)
{
	if (reader->map_size)
		vm_munmap((unsigned long)reader->map, reader->map_size);
	gpuprof_node_release(reader->file);
}
