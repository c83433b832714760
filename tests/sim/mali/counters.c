// SPDX-License-Identifier: GPL-2.0
/*
 * The stand-in's counters count only what is planted. Planting replaces what was
 * there. Any client's dump takes it, and adds it to every client's share.
 */
#include <linux/pm_runtime.h>
#include <linux/uaccess.h>

#include "sim.h"

int sim_plant(struct sim_device *device, const struct mali_plant *plant)
{
	const u32 __user *values = u64_to_user_ptr(plant->values);
	size_t bytes = sim_frontend.counters * sizeof(u32);
	unsigned int block;
	int err = 0;

	if (plant->size != MALI_PLANT_BLOCKS * bytes)
		return -EINVAL;

	mutex_lock(&device->lock);
	for (block = 0; block < MALI_PLANT_BLOCKS;
	     block++, values += sim_frontend.counters) {
		if (copy_from_user(&device->planted[block][MALI_BLOCK_HEADER],
				   values, bytes))
			err = -EFAULT;
	}
	mutex_unlock(&device->lock);
	return err;
}

bool sim_block_is_present(unsigned int block)
{
	bool is_core = mali_plant_block_kind(block) == MALI_BLOCK_CORE;

	return mali_plant_block_instance(block) <
	       (is_core ? sim_frontend.cores : 1);
}

static void collect(struct sim_device *device)
{
	struct sim_client *client;
	unsigned int block, i;

	for (block = 0; block < MALI_PLANT_BLOCKS; block++) {
		if (!sim_block_is_present(block))
			continue;
		list_for_each_entry(client, &device->clients, link) {
			for (i = 0; i < SIM_BLOCK_VALUES_MAX; i++)
				client->counts[block][i] +=
					device->planted[block][i];
		}
		memset(device->planted[block], 0,
		       sizeof(device->planted[block]));
	}
}

/* Gives each value that @client wants, and starts it again from zero. */
void sim_client_dump(struct sim_client *client,
		     void (*put)(void *to, unsigned int block,
				 unsigned int index, u64 value),
		     void *to)
{
	struct sim_device *device = client->device;
	unsigned int block, i;

	mutex_lock(&device->lock);
	if (!pm_runtime_suspended(device->dev))
		collect(device);

	for (block = 0; block < MALI_PLANT_BLOCKS; block++) {
		const u64 *wanted =
			client->wanted[mali_plant_block_kind(block)];

		for (i = MALI_BLOCK_HEADER;
		     sim_block_is_present(block) &&
		     i < MALI_BLOCK_HEADER + sim_frontend.counters;
		     i++) {
			put(to, block, i,
			    wanted[i / 64] >> i % 64 & 1 ?
				    client->counts[block][i] :
				    0);
			client->counts[block][i] = 0;
		}
	}
	mutex_unlock(&device->lock);
}

/* The first client to come, and the last to go, wake the GPU. */
static void change_clients(struct sim_client *client, bool add)
{
	struct sim_device *device = client->device;

	mutex_lock(&device->lock);
	if (!add)
		list_del(&client->link);
	if (list_empty(&device->clients)) {
		pm_runtime_get_sync(device->dev);
		pm_runtime_mark_last_busy(device->dev);
		pm_runtime_put_autosuspend(device->dev);
	}
	if (add)
		list_add(&client->link, &device->clients);
	mutex_unlock(&device->lock);
}

void sim_client_add(struct sim_client *client)
{
	change_clients(client, true);
}

void sim_client_remove(struct sim_client *client)
{
	change_clients(client, false);
}
