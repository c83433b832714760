/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_NODE_H
#define _GPUPROF_NODE_H

#include <linux/fs.h>

#include "gpu.h"

/* Bytes at gpuprof_node_list(). */
#define GPUPROF_NODE_LIST_BYTES 4032

/**
 * struct gpuprof_node - a driver's open device node
 * @file: the node
 * @scratch: a page in the borrowed address space, for the ioctls' arguments
 */
struct gpuprof_node {
	struct file *file;
	void __user *scratch;
};

/* In the worker. */
struct file *gpuprof_node_open_file(const char *path, dev_t devt);
void gpuprof_node_release(struct file *file);

/* In the worker, with an address space. */
int gpuprof_node_open(struct gpuprof_node *node, struct gpuprof_gpu *gpu,
		      const struct device *dev);
void gpuprof_node_close(struct gpuprof_node *node);
void __user *gpuprof_node_list(const struct gpuprof_node *node);
long gpuprof_node_ioctl(const struct gpuprof_node *node, struct file *file,
			unsigned int cmd, void *arg);
int gpuprof_node_map(struct file *file, size_t size, void __user **addr);

#endif
