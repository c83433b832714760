// SPDX-License-Identifier: GPL-2.0
/* Hands out the counter registers. Clients that want one countable share one. */
#include "sim.h"

/* By the model's groups. Under the device's lock. */
static struct slot {
	unsigned int users;
	u32 countable;
} slots[SIM_GROUPS][SIM_MAX_SLOTS];

static const struct adreno_group *find_group(u32 id)
{
	const struct adreno_group *group;

	for (group = sim_adreno_groups; group->slots; group++) {
		if (group->id == id)
			return group;
	}
	return NULL;
}

__hookable void adreno_perfcounter_start(struct sim_device *device)
{
	const struct adreno_group *group;
	unsigned int i;

	for (group = sim_adreno_groups; group->slots; group++) {
		for (i = 0; i < group->slots; i++)
			writeb(slots[group - sim_adreno_groups][i].countable,
			       adreno_select(group, i));
	}
}

__hookable void adreno_perfcounter_save(struct sim_device *device)
{
}

__hookable int adreno_perfcounter_get(struct sim_device *device, u32 id,
				      u32 countable, unsigned int *found)
{
	const struct adreno_group *group = find_group(id);
	struct slot *row;
	unsigned int i;

	if (!group)
		return -EINVAL;

	row = slots[group - sim_adreno_groups];
	*found = group->slots;
	for (i = 0; i < group->slots; i++) {
		if (row[i].users && row[i].countable == countable) {
			*found = i;
			return 0;
		}
		if (!row[i].users)
			*found = i;
	}
	if (*found == group->slots)
		return -EBUSY;

	row[*found].countable = countable;
	writeb(countable, adreno_select(group, *found));
	return 0;
}

long sim_reserve(struct reservations *mine, struct kgsl_counter_get *request)
{
	const struct adreno_group *group = find_group(request->group);
	unsigned int slot;
	int err;

	mutex_lock(&sim_device.lock);
	sim_hold();
	err = adreno_perfcounter_get(&sim_device, request->group,
				     request->countable, &slot);
	if (!err) {
		if (!__test_and_set_bit(
			    slot, &mine->slots[group - sim_adreno_groups]))
			slots[group - sim_adreno_groups][slot].users++;
		request->low = adreno_low(group, slot);
		request->high = adreno_high(group, slot);
	}
	sim_release();
	mutex_unlock(&sim_device.lock);
	return err;
}

/* Under the device's lock. */
void sim_unreserve(struct reservations *mine)
{
	unsigned int group, slot;

	for (group = 0; group < SIM_GROUPS; group++) {
		for_each_set_bit(slot, &mine->slots[group], SIM_MAX_SLOTS)
			slots[group][slot].users--;
	}
}
