// SPDX-License-Identifier: GPL-2.0
/* The stand-in's two counter readers. Each has room for one sample. */
#include <linux/anon_inodes.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/uaccess.h>
#include <linux/vmalloc.h>

#include "sim.h"

#define KINDS (MALI_BLOCK_CORE + 1)

static unsigned int only_reader;
module_param(only_reader, uint, 0444);
MODULE_PARM_DESC(
	only_reader,
	"1: only vinstr, as before r35; 2: only kinstr_prfcnt, as after r44");

static bool as_silicon;
module_param(as_silicon, bool, 0444);
MODULE_PARM_DESC(
	as_silicon,
	"List only the blocks that the GPU has, and not the 42 of kbase's model");

struct kinstr_sample {
	struct mali_meta sample;
	struct mali_meta blocks[MALI_PLANT_BLOCKS];
	struct mali_meta end;
	u64 values[MALI_PLANT_BLOCKS][SIM_BLOCK_VALUES_MAX];
};

struct vinstr_sample {
	u32 values[MALI_PLANT_BLOCKS][MALI_VINSTR_VALUES];
};

struct reader {
	struct sim_client client;
	void *map;
	bool is_vinstr;
	bool is_started;
	bool is_full;
	bool is_out;
};

static void put_wide(void *map, unsigned int block, unsigned int index,
		     u64 value)
{
	((struct kinstr_sample *)map)->values[block][index] = value;
}

static void put_narrow(void *map, unsigned int block, unsigned int index,
		       u64 value)
{
	if (index < MALI_VINSTR_VALUES)
		((struct vinstr_sample *)map)->values[block][index] =
			min_t(u64, value, U32_MAX);
}

static long dump(struct reader *reader)
{
	if (!reader->is_started || reader->is_full)
		return reader->is_full ? -EBUSY : -EINVAL;
	sim_client_dump(&reader->client,
			reader->is_vinstr ? put_narrow : put_wide, reader->map);
	reader->is_full = true;
	return 0;
}

static long handle(void *owner, unsigned int cmd, void *arg)
{
	const struct mali_kinstr_command *command = arg;
	struct reader *reader = owner;

	if (reader->is_vinstr !=
	    (_IOC_TYPE(cmd) == _IOC_TYPE(MALI_VINSTR_DUMP)))
		return -EINVAL;

	switch (cmd) {
	case MALI_VINSTR_SIZE:
		*(u32 *)arg = sizeof(struct vinstr_sample);
		return 0;
	case MALI_KINSTR_COMMAND:
		reader->is_started |= command->command == MALI_KINSTR_START;
		return command->command == MALI_KINSTR_DUMP ? dump(reader) : 0;
	case MALI_VINSTR_DUMP:
		return dump(reader);
	case MALI_KINSTR_GET:
	case MALI_VINSTR_GET:
		if (!reader->is_full || reader->is_out)
			return -EINVAL;
		reader->is_out = true;
		return 0;
	case MALI_KINSTR_PUT:
	case MALI_VINSTR_PUT:
		if (!reader->is_out)
			return -EINVAL;
		reader->is_out = false;
		reader->is_full = false;
		return 0;
	default:
		return -EINVAL;
	}
}

static long reader_ioctl(struct file *file, unsigned int cmd, unsigned long arg)
{
	return sim_ioctl(file->private_data, cmd, arg, handle);
}

static int reader_mmap(struct file *file, struct vm_area_struct *vma)
{
	const struct reader *reader = file->private_data;

	return remap_vmalloc_range(vma, reader->map, 0);
}

static void reader_free(struct reader *reader)
{
	sim_client_remove(&reader->client);
	vfree(reader->map);
	kvfree(reader);
}

static int reader_release(struct inode *inode, struct file *file)
{
	reader_free(file->private_data);
	return 0;
}

static const struct file_operations reader_fops = {
	.owner = THIS_MODULE,
	.unlocked_ioctl = reader_ioctl,
	.compat_ioctl = reader_ioctl,
	.mmap = reader_mmap,
	.release = reader_release,
};

static struct reader *reader_new(struct sim_device *device)
{
	struct reader *reader = kvzalloc(sizeof(*reader), GFP_KERNEL);

	if (reader)
		reader->map = vmalloc_user(sizeof(struct kinstr_sample));
	if (!reader || !reader->map) {
		kvfree(reader);
		return NULL;
	}
	reader->client.device = device;
	sim_client_add(&reader->client);
	return reader;
}

static long hand_out(struct reader *reader, int err)
{
	int fd = err   ?:
			 anon_inode_getfd("[mali_reader]", &reader_fops, reader,
					  O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		reader_free(reader);
	return fd;
}

static long vinstr_setup(struct reader *reader,
			 const struct mali_vinstr_setup *setup)
{
	const u32 masks[KINDS] = { setup->front_end, setup->tiler,
				   setup->memory, setup->core };
	struct vinstr_sample *sample = reader->map;
	unsigned int kind, i;

	for (kind = 0; kind < KINDS; kind++) {
		for (i = 0; i < MALI_VINSTR_VALUES; i++)
			reader->client.wanted[kind][0] |=
				(u64)(masks[kind] >> i / 4 & 1) << i;
	}
	for (i = 0; i < MALI_PLANT_BLOCKS; i++) {
		u32 mask = masks[mali_plant_block_kind(i)];

		sample->values[i][MALI_VINSTR_MASK_AT] =
			mask & 1 ? mask & 0xffff : 0;
	}
	reader->is_vinstr = true;
	reader->is_started = true;
	return hand_out(reader, setup->buffers == 1 ? 0 : -EINVAL);
}

static int read_requests(struct sim_client *client,
			 const union mali_kinstr_setup *setup)
{
	const struct mali_item __user *items = u64_to_user_ptr(setup->in.items);
	struct mali_item item = {};
	bool has_mode = false;
	unsigned int i;

	for (i = 0; i < setup->in.count; i++) {
		if (copy_from_user(&item, &items[i], sizeof(item)))
			return -EFAULT;
		has_mode |= item.type == MALI_ITEM_MODE;
		if (item.type != MALI_ITEM_ENABLE)
			continue;
		if (item.block >= KINDS || item.set)
			return -EINVAL;
		memcpy(client->wanted[item.block], item.mask,
		       sizeof(item.mask));
	}
	return has_mode && !item.type ? 0 : -EINVAL;
}

static long kinstr_setup(struct reader *reader, union mali_kinstr_setup *setup)
{
	int err = read_requests(&reader->client, setup);
	struct kinstr_sample *sample = reader->map;
	struct mali_meta *meta = sample->blocks;
	unsigned int i;

	sample->sample.type = MALI_ITEM_SAMPLE;
	for (i = 0; i < MALI_PLANT_BLOCKS; i++) {
		if (as_silicon && !sim_block_is_present(i))
			continue;
		meta->type = MALI_ITEM_VALUES;
		meta->values.block = mali_plant_block_kind(i);
		meta->values.instance = mali_plant_block_instance(i);
		meta->values.offset = offsetof(struct kinstr_sample, values[i]);
		meta++;
	}
	setup->out.meta_size = sizeof(struct mali_meta);
	setup->out.map_size = sizeof(*sample);
	return hand_out(reader, err);
}

static long kinstr_enumerate(struct mali_kinstr_enum *request)
{
	static const u16 instances[KINDS] = { 1, 1, MALI_PLANT_CACHES,
					      MALI_PLANT_CORES };
	struct mali_item items[KINDS + 1] = {};
	unsigned int kind;

	if (!request->items) {
		*request = (struct mali_kinstr_enum){ sizeof(items[0]),
						      ARRAY_SIZE(items) };
		return 0;
	}
	for (kind = 0; kind < KINDS; kind++) {
		items[kind].block = kind;
		items[kind].instances = instances[kind];
		items[kind].values = MALI_BLOCK_HEADER + sim_frontend.counters;
	}
	return copy_to_user(u64_to_user_ptr(request->items), items,
			    sizeof(items)) ?
		       -EFAULT :
		       0;
}

long sim_readers_ioctl(struct sim_context *context, unsigned int cmd, void *arg)
{
	bool is_vinstr = cmd == MALI_VINSTR_SETUP;
	struct reader *reader;

	if (only_reader == (is_vinstr ? 2 : 1))
		return -ENOIOCTLCMD;
	if (cmd == MALI_KINSTR_ENUM)
		return kinstr_enumerate(arg);

	reader = reader_new(context->device);
	if (!reader)
		return -ENOMEM;
	return is_vinstr ? vinstr_setup(reader, arg) :
			   kinstr_setup(reader, arg);
}
