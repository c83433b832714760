// SPDX-License-Identifier: GPL-2.0
/*
 * kbase's older counter reader, up to r44.
 *
 * A sample is a row of blocks with nothing to say which is which, and kbase may
 * leave room for cores and caches that are not there. But each block's header
 * repeats the mask that the client asked for. So the row is learned from one
 * sample of a second reader, which asks for a different mask in each kind.
 */
#include "counters.h"

#define KINDS (MALI_BLOCK_CORE + 1)
#define BLOCK_BYTES (MALI_VINSTR_VALUES * sizeof(u32))
#define TELLTALE_MASK(kind) (1 | 2 << (kind))

static int vinstr_enumerate(struct gpuprof_mali_client *client)
{
	unsigned int kind;

	for (kind = 0; kind < KINDS; kind++)
		client->blocks[kind].values = MALI_VINSTR_VALUES;
	return 0;
}

/* With one buffer, so that each sample is the whole map. */
static int open_reader(struct gpuprof_mali_client *client,
		       struct gpuprof_mali_reader *reader, const u32 *masks)
{
	struct gpuprof_node *node = &client->node;
	struct mali_vinstr_setup setup = {
		.buffers = 1,
		.front_end = masks[MALI_BLOCK_FRONT_END],
		.tiler = masks[MALI_BLOCK_TILER],
		.memory = masks[MALI_BLOCK_MEMORY],
		.core = masks[MALI_BLOCK_CORE],
	};
	u32 size = 0;
	int err;

	err = gpuprof_mali_reader_adopt(
		reader, gpuprof_node_ioctl(node, node->file, MALI_VINSTR_SETUP,
					   &setup));
	if (err)
		return err;

	err = gpuprof_node_ioctl(node, reader->file, MALI_VINSTR_SIZE, &size);
	if (!err &&
	    (size % BLOCK_BYTES || size > GPUPROF_MALI_INSTANCES * BLOCK_BYTES))
		err = -EPROTO;
	err = err ?: gpuprof_mali_reader_map(reader, size);
	if (err)
		gpuprof_mali_reader_close(reader);
	return err;
}

/* Takes a sample, and calls @use with each block's values. */
static int sample(struct gpuprof_mali_client *client,
		  const struct gpuprof_mali_reader *reader,
		  void (*use)(struct gpuprof_mali_client *client,
			      unsigned int block, const u32 *values))
{
	struct gpuprof_node *node = &client->node;
	struct mali_vinstr_buffer buffer = {};
	unsigned int block;
	u32 values[MALI_VINSTR_VALUES], unused = 0;
	int err;

	err = gpuprof_node_ioctl(node, reader->file, MALI_VINSTR_DUMP, &unused) ?:
		      gpuprof_node_ioctl(node, reader->file, MALI_VINSTR_GET,
					 &buffer);
	if (err)
		return err;

	for (block = 0; !err && block < reader->map_size / BLOCK_BYTES;
	     block++) {
		err = gpuprof_mali_reader_copy(
			reader, values, block * BLOCK_BYTES, BLOCK_BYTES);
		if (!err)
			use(client, block, values);
	}
	return gpuprof_node_ioctl(node, reader->file, MALI_VINSTR_PUT, &buffer) ?:
		       err;
}

static void learn_kind(struct gpuprof_mali_client *client, unsigned int block,
		       const u32 *values)
{
	unsigned int kind;

	for (kind = 0; kind < KINDS; kind++) {
		if (values[MALI_VINSTR_MASK_AT] == TELLTALE_MASK(kind))
			client->kinds[block] = kind;
	}
}

static int learn_kinds(struct gpuprof_mali_client *client)
{
	struct gpuprof_mali_reader telltale;
	u32 masks[KINDS];
	unsigned int kind;
	int err;

	for (kind = 0; kind < KINDS; kind++)
		masks[kind] = TELLTALE_MASK(kind);
	err = open_reader(client, &telltale, masks);
	if (err)
		return err;

	memset(client->kinds, -1, sizeof(client->kinds));
	err = sample(client, &telltale, learn_kind);
	gpuprof_mali_reader_close(&telltale);

	for (kind = 0; !err && kind < KINDS; kind++) {
		if (!memchr(client->kinds, kind, sizeof(client->kinds)))
			err = -EPROTO;
	}
	return err;
}

static int vinstr_open(struct gpuprof_mali_client *client)
{
	u32 masks[KINDS] = {};
	unsigned int kind, i;
	int err;

	for (kind = 0; kind < KINDS; kind++) {
		for (i = 0; i < MALI_VINSTR_VALUES; i++)
			masks[kind] |= (client->blocks[kind].wanted[0] >> i & 1)
				       << i / 4;
	}

	/* The lasting reader comes first: only the first client wakes the GPU. */
	err = gpuprof_mali_make_context(client) ?:
		      open_reader(client, &client->reader, masks);
	if (err)
		return err;

	err = learn_kinds(client);
	if (err)
		gpuprof_mali_reader_close(&client->reader);
	return err;
}

static void add_block(struct gpuprof_mali_client *client, unsigned int block,
		      const u32 *values)
{
	unsigned int i;

	if (client->kinds[block] < 0)
		return;

	for (i = 0; i < MALI_VINSTR_VALUES; i++)
		client->buffer[i] = values[i];
	gpuprof_mali_count(client, client->kinds[block], MALI_VINSTR_VALUES);
}

static int vinstr_read(struct gpuprof_mali_client *client)
{
	return sample(client, &client->reader, add_block);
}

const struct gpuprof_mali_api gpuprof_mali_vinstr = {
	.name = "vinstr",
	.enumerate = vinstr_enumerate,
	.open = vinstr_open,
	.read = vinstr_read,
};
