/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_MALI_NODE_H
#define _GPUPROF_MALI_NODE_H

#include <linux/types.h>

struct gpuprof_gpu;

/* Bytes at gpuprof_mali_node_list(). */
#define GPUPROF_MALI_LIST_BYTES 4032

/**
 * struct gpuprof_mali_node - an open /dev/maliN
 * @file: the node
 * @scratch: a page in the borrowed address space, for the ioctls' arguments
 * @has_context: the handshake has been made
 */
struct gpuprof_mali_node {
	struct file *file;
	void __user *scratch;
	bool has_context;
};

/* A counter reader that the node handed out, and its mapped samples. */
struct gpuprof_mali_reader {
	struct file *file;
	const void __user *map;
	size_t map_size;
};

int gpuprof_mali_node_number(struct gpuprof_gpu *gpu);

/* In the sampler's work. */
int gpuprof_mali_node_open(struct gpuprof_mali_node *node,
			   struct gpuprof_gpu *gpu);
void gpuprof_mali_node_close(struct gpuprof_mali_node *node);
int gpuprof_mali_node_make_context(struct gpuprof_mali_node *node);
void __user *gpuprof_mali_node_list(const struct gpuprof_mali_node *node);
long gpuprof_mali_ioctl(const struct gpuprof_mali_node *node, struct file *file,
			unsigned int cmd, void *arg);
int gpuprof_mali_reader_adopt(struct gpuprof_mali_reader *reader, long fd);
int gpuprof_mali_reader_map(struct gpuprof_mali_reader *reader, size_t size);
int gpuprof_mali_reader_copy(const struct gpuprof_mali_reader *reader, void *to,
			     u64 offset, size_t size);
void gpuprof_mali_reader_close(struct gpuprof_mali_reader *reader);

#endif
