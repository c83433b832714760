// SPDX-License-Identifier: GPL-2.0
/* kbase's newer counter reader, from r35. It needs no context. */
#include <linux/uaccess.h>

#include "counters.h"

static int kinstr_enumerate(struct gpuprof_mali_client *client)
{
	struct gpuprof_node *node = &client->node;
	struct mali_item __user *items = gpuprof_node_list(node);
	struct mali_kinstr_enum request = {};
	struct mali_item item;
	unsigned int i;
	long err;

	err = gpuprof_node_ioctl(node, node->file, MALI_KINSTR_ENUM, &request);
	if (err)
		return err;
	/* r34 has the same ioctls with other layouts. */
	if (request.item_size != sizeof(item) ||
	    request.count > GPUPROF_NODE_LIST_BYTES / sizeof(item))
		return -EPROTO;

	request.items = (unsigned long)items;
	err = gpuprof_node_ioctl(node, node->file, MALI_KINSTR_ENUM, &request);
	for (i = 0; !err && i < request.count; i++) {
		if (copy_from_user(&item, &items[i], sizeof(item)))
			return -EFAULT;
		if (item.type != MALI_ITEM_BLOCK || !item.instances ||
		    item.block >= GPUPROF_MALI_BLOCKS)
			continue;
		client->blocks[item.block].values =
			min_t(u16, item.values, MALI_KINSTR_VALUES);
		client->blocks[item.block].set = item.set;
	}
	return err;
}

static long command(struct gpuprof_mali_client *client, u16 code)
{
	struct mali_kinstr_command request = { .command = code };

	return gpuprof_node_ioctl(&client->node, client->reader.file,
				  MALI_KINSTR_COMMAND, &request);
}

static int kinstr_open(struct gpuprof_mali_client *client)
{
	struct mali_item items[GPUPROF_MALI_BLOCKS + 2] = {
		{ .type = MALI_ITEM_MODE }
	};
	struct gpuprof_node *node = &client->node;
	union mali_kinstr_setup setup = {
		.in.count = 1,
		.in.item_size = sizeof(items[0]),
		.in.items = (unsigned long)gpuprof_node_list(node),
	};
	unsigned int kind;
	int err;

	for (kind = 0; kind < GPUPROF_MALI_BLOCKS; kind++) {
		const struct gpuprof_mali_block *block = &client->blocks[kind];

		if (block->wanted[0] || block->wanted[1])
			items[setup.in.count++] = (struct mali_item){
				.type = MALI_ITEM_ENABLE,
				.block = kind,
				.set = block->set,
				.mask = { block->wanted[0], block->wanted[1] },
			};
	}
	setup.in.count++;
	if (copy_to_user(gpuprof_node_list(node), items, sizeof(items)))
		return -EFAULT;

	err = gpuprof_mali_reader_adopt(
		&client->reader, gpuprof_node_ioctl(node, node->file,
						    MALI_KINSTR_SETUP, &setup));
	if (err)
		return err;

	client->stride = setup.out.meta_size;
	err = client->stride < sizeof(struct mali_meta) ? -EPROTO : 0;
	err = err   ?:
		      gpuprof_mali_reader_map(&client->reader,
					      setup.out.map_size);
	err = err ?: command(client, MALI_KINSTR_START);
	if (err)
		gpuprof_mali_reader_close(&client->reader);
	return err;
}

static int add_instance(struct gpuprof_mali_client *client, u8 kind, u32 offset)
{
	unsigned int count = client->blocks[kind].values;
	int err = gpuprof_mali_reader_copy(&client->reader, client->buffer,
					   offset, count * sizeof(u64));

	if (!err)
		gpuprof_mali_count(client, kind, count);
	return err;
}

static int add_sample(struct gpuprof_mali_client *client, u64 offset)
{
	struct mali_meta meta;
	int err;

	do {
		err = gpuprof_mali_reader_copy(&client->reader, &meta, offset,
					       sizeof(meta));
		if (err)
			break;
		if (meta.type == MALI_ITEM_SAMPLE &&
		    (meta.sample.flags & MALI_SAMPLE_ERROR))
			err = -EIO;
		if (meta.type == MALI_ITEM_VALUES &&
		    meta.values.block < GPUPROF_MALI_BLOCKS)
			err = add_instance(client, meta.values.block,
					   meta.values.offset);
		offset += client->stride;
	} while (!err && meta.type);
	return err;
}

static int kinstr_read(struct gpuprof_mali_client *client)
{
	struct mali_kinstr_sample sample = {};
	int err;

	err = command(client, MALI_KINSTR_DUMP) ?:
		      gpuprof_node_ioctl(&client->node, client->reader.file,
					 MALI_KINSTR_GET, &sample);
	if (err)
		return err;

	err = add_sample(client, sample.offset);
	return gpuprof_node_ioctl(&client->node, client->reader.file, MALI_KINSTR_PUT, &sample) ?:
		       err;
}

const struct gpuprof_mali_api gpuprof_mali_kinstr = {
	.name = "kinstr_prfcnt",
	.enumerate = kinstr_enumerate,
	.open = kinstr_open,
	.read = kinstr_read,
};
