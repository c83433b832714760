/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_MALI_COUNTERS_H
#define _GPUPROF_MALI_COUNTERS_H

#include <linux/uaccess.h>

#include "abi.h"
#include "node.h"

#define GPUPROF_MALI_BLOCKS 8 /* kinds of block */
#define GPUPROF_MALI_INSTANCES 96 /* blocks in a vinstr sample */

/**
 * struct gpuprof_mali_block - one kind of counter block
 * @values: in each instance, with the header; 0 if the GPU has none
 * @set: the counter set that kbase was built for; 0 is the primary one
 * @wanted: a bit for each value
 */
struct gpuprof_mali_block {
	u16 values;
	u8 set;
	u64 wanted[2];
};

/* A counter reader that the node handed out, and its mapped samples. */
struct gpuprof_mali_reader {
	struct file *file;
	void __user *map;
	size_t map_size;
};

/**
 * struct gpuprof_mali_client - gpuprof as a client of kbase's counters
 * @api: the reader that is used
 * @node: open
 * @has_context: the handshake has been made
 * @reader: open from the API's open() on
 * @blocks: by kind
 * @sums: for each kind, over its instances, in the sample being read
 * @saturated: a value in the sample being read had reached its top
 * @stride: kinstr: bytes between a sample's items
 * @kinds: vinstr: the kind of each block in a sample, or -1 for a gap
 * @buffer: one instance's values
 * @ids: the counters that the sampler wants
 */
struct gpuprof_mali_client {
	const struct gpuprof_mali_api *api;
	struct gpuprof_node node;
	bool has_context;
	struct gpuprof_mali_reader reader;
	struct gpuprof_mali_block blocks[GPUPROF_MALI_BLOCKS];
	u64 sums[GPUPROF_MALI_BLOCKS][MALI_KINSTR_VALUES];
	bool saturated;
	u32 stride;
	s8 kinds[GPUPROF_MALI_INSTANCES];
	u64 buffer[MALI_KINSTR_VALUES];
	const struct gpuprof_counters *ids;
};

/**
 * struct gpuprof_mali_api - one of kbase's two readers
 * @name: kbase's for it
 * @enumerate: sets each block's @values and @set, or fails if kbase lacks it
 * @open: opens the client's reader, which counts from then on
 * @read: passes each instance of a new sample to gpuprof_mali_count()
 */
struct gpuprof_mali_api {
	const char *name;
	int (*enumerate)(struct gpuprof_mali_client *client);
	int (*open)(struct gpuprof_mali_client *client);
	int (*read)(struct gpuprof_mali_client *client);
};

extern const struct gpuprof_mali_api gpuprof_mali_kinstr, gpuprof_mali_vinstr;

/* client.c */
int gpuprof_mali_node_open(struct gpuprof_node *node, struct gpuprof_gpu *gpu);
int gpuprof_mali_make_context(struct gpuprof_mali_client *client);
int gpuprof_mali_reader_adopt(struct gpuprof_mali_reader *reader, long fd);
int gpuprof_mali_reader_map(struct gpuprof_mali_reader *reader, size_t size);
void gpuprof_mali_reader_close(struct gpuprof_mali_reader *reader);

/* Inline, since the copy of a constant size needs no check of its object. */
static __always_inline int
gpuprof_mali_reader_copy(const struct gpuprof_mali_reader *reader, void *to,
			 u64 offset, size_t size)
{
	if (offset > reader->map_size || size > reader->map_size - offset)
		return -ERANGE;
	return copy_from_user(to, reader->map + (size_t)offset, size) ?
		       -EFAULT :
		       0;
}

/* Adds the first @count values in the buffer, which are one instance of @kind. */
void gpuprof_mali_count(struct gpuprof_mali_client *client, u8 kind,
			unsigned int count);

#endif
