// SPDX-License-Identifier: GPL-2.0
/* Identifies a Mali GPU, and counts through whichever reader its kbase has. */
#include <linux/delay.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "counters.h"
#include "mali.h"
#include "params.h"

/* A block of another counter set means other things, so it gets other ids. */
#define BLOCK_ID(kind, set) ((set) << 4 | (kind))
#define BLOCK_KIND(id) (GPUPROF_COUNTER_BLOCK(id) & 0xf)

/*
 * The first open of the node boots a CSF GPU's firmware, and kbase takes the next
 * interrupt for the end of that boot. If the same one also says that counting has
 * begun, kbase misses it, and its next client waits until there is another.
 */
#define FIRMWARE_BOOT_MS 50

/* Only the worker uses these. */
static struct gpuprof_mali_client *clients[GPUPROF_MAX_GPUS];

static void add_prop(struct gpuprof_props *props, u32 id, u64 value)
{
	switch (id) {
	case MALI_PROP_PRODUCT:
		gpuprof_props_add(props, "product=0x%04llx", value);
		break;
	case MALI_PROP_CORE_MASK:
		gpuprof_props_add(props, "cores=%u",
				  (unsigned int)hweight64(value));
		break;
	case MALI_PROP_L2_SLICES:
		gpuprof_props_add(props, "l2_slices=%llu", value);
		break;
	case MALI_PROP_L2_FEATURES:
		value = value >> 24 & 0xff;
		if (value >= 3 && value < 16)
			gpuprof_props_add(props, "bus_bytes=%u",
					  1U << (value - 3));
		break;
	}
}

static int read_props(struct gpuprof_mali_client *client,
		      struct gpuprof_props *props)
{
	const struct gpuprof_node *node = &client->node;
	const void __user *at = gpuprof_node_list(node), *end;
	struct mali_get_props request = { .buffer = (unsigned long)at,
					  .size = GPUPROF_NODE_LIST_BYTES };
	long size =
		gpuprof_node_ioctl(node, node->file, MALI_GET_PROPS, &request);

	if (size == -EPERM)
		size = gpuprof_mali_make_context(client) ?:
			       gpuprof_node_ioctl(node, node->file,
						  MALI_GET_PROPS, &request);
	if (size < 0)
		return size;

	for (end = at + size; at < end;) {
		u64 value = 0;
		u32 key;

		if (copy_from_user(&key, at, sizeof(key)) ||
		    copy_from_user(&value, at + sizeof(key), 1 << (key & 3)))
			return -EFAULT;
		add_prop(props, key >> 2, value);
		at += sizeof(key) + (1 << (key & 3));
	}
	return 0;
}

static int choose_api(struct gpuprof_mali_client *client)
{
	int err = -ENOTTY;

	if (gpuprof_params.mali_reader != 1) {
		client->api = &gpuprof_mali_kinstr;
		err = client->api->enumerate(client);
	}
	if (err && gpuprof_params.mali_reader != 2) {
		client->api = &gpuprof_mali_vinstr;
		memset(client->blocks, 0, sizeof(client->blocks));
		err = client->api->enumerate(client);
	}
	return err;
}

static void client_free(struct gpuprof_mali_client *client)
{
	gpuprof_node_close(&client->node);
	kvfree(client);
}

static struct gpuprof_mali_client *client_new(struct gpuprof_gpu *gpu)
{
	struct gpuprof_mali_client *client =
		kvzalloc(sizeof(*client), GFP_KERNEL);
	int err;

	if (!client) {
		gpuprof_gpu_set_trouble(gpu, "out of memory");
		return ERR_PTR(-ENOMEM);
	}
	err = gpuprof_mali_node_open(&client->node, gpu);
	if (err) {
		kvfree(client);
		return ERR_PTR(err);
	}
	return client;
}

static int note_refusal(struct gpuprof_gpu *gpu, const char *what, int err)
{
	gpuprof_gpu_set_trouble(gpu, "kbase refused %s (%pe)%s", what,
				ERR_PTR(err),
				gpuprof_params.mali_reader ?
					": load gpuprof without maliReader" :
					"");
	return err;
}

static int mali_identify(struct gpuprof_gpu *gpu, struct gpuprof_props *props,
			 struct gpuprof_counters *all)
{
	struct gpuprof_mali_client *client = client_new(gpu);
	unsigned int kind, i;
	int err;

	if (IS_ERR(client))
		return PTR_ERR(client);

	err = read_props(client, props) ?: choose_api(client);
	if (err) {
		client_free(client);
		return note_refusal(gpu, "to describe them", err);
	}

	BUILD_BUG_ON(GPUPROF_MALI_BLOCKS * MALI_KINSTR_VALUES >
		     GPUPROF_MAX_COUNTERS);
	for (kind = 0; kind < GPUPROF_MALI_BLOCKS; kind++) {
		for (i = MALI_BLOCK_HEADER; i < client->blocks[kind].values;
		     i++)
			all->ids[all->count++] = GPUPROF_COUNTER_ID(
				BLOCK_ID(kind, client->blocks[kind].set), i);
	}
	gpuprof_props_add(props, "reader=%s", client->api->name);
	client_free(client);
	if (!READ_ONCE(gpu->identity.size) && gpuprof_mali_is_csf(gpu))
		msleep(FIRMWARE_BOOT_MS);
	return 0;
}

static int mali_open(struct gpuprof_gpu *gpu, struct gpuprof_counters *wanted)
{
	struct gpuprof_mali_client *client = client_new(gpu);
	unsigned int i;
	int err;

	if (IS_ERR(client))
		return PTR_ERR(client);

	err = choose_api(client);
	for (i = 0; i < wanted->count; i++) {
		u32 index = GPUPROF_COUNTER_INDEX(wanted->ids[i]);

		client->blocks[BLOCK_KIND(wanted->ids[i])].wanted[index / 64] |=
			BIT_ULL(index % 64);
	}
	err = err ?: client->api->open(client);
	if (err) {
		note_refusal(gpu, client->api->name, err);
		client_free(client);
		return err;
	}
	client->ids = wanted;
	clients[gpu->index] = client;
	return 0;
}

void gpuprof_mali_count(struct gpuprof_mali_client *client, u8 kind,
			unsigned int count)
{
	u64 *sums = client->sums[kind], bits = 0;
	const u64 *values = client->buffer;
	size_t i;

	for (i = MALI_BLOCK_HEADER; i < count; i++) {
		sums[i] += values[i];
		bits |= values[i] + 1;
	}
	/* The hardware's counters have 32 bits, and stop at the top. */
	client->saturated |= bits > U32_MAX;
}

static u32 mali_read(struct gpuprof_gpu *gpu, u64 *values)
{
	struct gpuprof_mali_client *client = clients[gpu->index];
	const u32 *id = client->ids->ids, *end = id + client->ids->count;
	unsigned int kind;

	for (kind = 0; kind < GPUPROF_MALI_BLOCKS; kind++)
		memset(client->sums[kind], 0,
		       client->blocks[kind].values * sizeof(u64));
	client->saturated = false;
	if (client->api->read(client))
		return GPUPROF_SAMPLE_FAILED;

	for (; id < end; id++)
		*values++ = client->sums[BLOCK_KIND(*id)]
					[GPUPROF_COUNTER_INDEX(*id)];
	return client->saturated ? GPUPROF_SAMPLE_SATURATED : 0;
}

static void mali_close(struct gpuprof_gpu *gpu)
{
	gpuprof_mali_reader_close(&clients[gpu->index]->reader);
	client_free(clients[gpu->index]);
	clients[gpu->index] = NULL;
}

const struct gpuprof_counter_ops gpuprof_mali_counter_ops = {
	.needs_mm = true,
	.identify = mali_identify,
	.open = mali_open,
	.read = mali_read,
	.close = mali_close,
};
