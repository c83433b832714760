// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <glob.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "mali.h"

#define QUEUE_BYTES 4096
#define ALLOC_READ_WRITE 0xf

static void read_props(struct mali *mali)
{
	uint8_t props[4096];
	struct mali_get_props request = { .buffer = (uintptr_t)props,
					  .size = sizeof(props) };
	long size =
		must(ioctl(mali->fd, MALI_GET_PROPS, &request), "properties");

	mali->instances[MALI_BLOCK_FRONT_END] = 1;
	mali->instances[MALI_BLOCK_TILER] = 1;
	for (long at = 0; at < size;) {
		uint64_t value = 0;
		uint32_t key;

		memcpy(&key, props + at, sizeof(key));
		memcpy(&value, props + at + sizeof(key), 1 << (key & 3));
		at += (long)sizeof(key) + (1 << (key & 3));

		if (key >> 2 == MALI_PROP_CORE_MASK)
			mali->instances[MALI_BLOCK_CORE] =
				__builtin_popcountll(value);
		if (key >> 2 == MALI_PROP_L2_SLICES)
			mali->instances[MALI_BLOCK_MEMORY] = value;
		if (key >> 2 == MALI_PROP_L2_FEATURES)
			mali->bus_bytes = (1U << (value >> 24)) / 8;
	}
}

void mali_open(struct mali *mali)
{
	struct mali_version version = {};
	uint32_t flags = 0;
	glob_t nodes;
	size_t gpu = getenv("GPU") ? to_number(getenv("GPU")) : 0;

	if (glob("/dev/mali[0-9]*", 0, NULL, &nodes) || gpu >= nodes.gl_pathc)
		errx(1, "there is no Mali");
	*mali = (struct mali){
		.fd = (int)must(open(nodes.gl_pathv[gpu], O_RDWR), "open")
	};
	globfree(&nodes);

	mali->is_csf = ioctl(mali->fd, MALI_VERSION_JM, &version);
	if (mali->is_csf)
		must(ioctl(mali->fd, MALI_VERSION_CSF, &version), "version");
	must(ioctl(mali->fd, MALI_SET_FLAGS, &flags), "flags");
	mali->counters = mali->is_csf ? MALI_PLANT_VALUES_CSF :
					MALI_PLANT_VALUES_JM;
	read_props(mali);
}

void *mali_alloc(struct mali *mali, size_t bytes)
{
	size_t pages = (bytes - 1) / (size_t)getpagesize() + 1;
	union mali_alloc alloc = { .in = { pages, pages, 0,
					   ALLOC_READ_WRITE } };
	void *address;

	must(ioctl(mali->fd, MALI_ALLOC, &alloc), "allocate");
	address = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED,
		       mali->fd, (off_t)alloc.out.cookie);
	if (address == MAP_FAILED)
		err(1, "mmap");
	return address;
}

void mali_submit(struct mali *mali, const struct mali_atom *atoms,
		 unsigned int count)
{
	struct mali_submit submit = { (uintptr_t)atoms, count, sizeof(*atoms) };

	must(ioctl(mali->fd, MALI_SUBMIT, &submit), "submit");
}

/* Returns how many of them failed. */
unsigned int mali_wait(struct mali *mali, unsigned int count)
{
	unsigned int failed = 0;
	struct mali_event event;

	while (count--) {
		must(read(mali->fd, &event, sizeof(event)), "event");
		failed += event.code != MALI_CODE_DONE;
	}
	return failed;
}

void mali_kick(struct mali *mali)
{
	if (!mali->queue) {
		struct mali_queue queue = {
			(uintptr_t)mali_alloc(mali, QUEUE_BYTES), QUEUE_BYTES, 0
		};

		must(ioctl(mali->fd, MALI_QUEUE_REGISTER, &queue), "queue");
		mali->queue = queue.address;
	}
	must(ioctl(mali->fd, MALI_QUEUE_KICK, &mali->queue), "kick");
}

void mali_plant(struct mali *mali)
{
	struct mali_plant plant = { (uintptr_t)mali->planted,
				    (size_t)MALI_PLANT_BLOCKS * mali->counters *
					    sizeof(uint32_t),
				    0 };

	must(ioctl(mali->fd, MALI_PLANT, &plant), "plant");
}
