// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: mali-counts ROUNDS SEED [VALUE]
 *
 * Plants a different number, or VALUE, in every counter of every block, ROUNDS
 * times, and prints the totals as JSON: for each kind of block, an array by
 * index. It is also a second client, and fails unless it reads them exactly.
 */
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "mali.h"

#define KINDS (MALI_BLOCK_CORE + 1)
#define TRIES 1000

static uint64_t planted[KINDS][MALI_KINSTR_VALUES],
	counted[KINDS][MALI_KINSTR_VALUES];

struct reader {
	int fd;
	const char *map;
	size_t stride;
};

static void command(const struct reader *reader, uint16_t code)
{
	struct mali_kinstr_command request = { .command = code };

	must(ioctl(reader->fd, MALI_KINSTR_COMMAND, &request), "command");
}

static struct reader open_reader(const struct mali *mali)
{
	struct mali_item items[KINDS + 2] = { { .type = MALI_ITEM_MODE } };
	union mali_kinstr_setup setup = {
		.in = { ARRAY_SIZE(items), sizeof(items[0]), (uintptr_t)items }
	};
	struct mali_kinstr_enum enumerate = {};
	struct reader reader;

	/* r43 sets up no reader until some client has asked this. */
	must(ioctl(mali->fd, MALI_KINSTR_ENUM, &enumerate), "enumerate");
	for (unsigned int kind = 0; kind < KINDS; kind++)
		items[1 + kind] =
			(struct mali_item){ .type = MALI_ITEM_ENABLE,
					    .block = kind,
					    .mask = { ~0ULL, ~0ULL } };
	reader.fd =
		(int)must(ioctl(mali->fd, MALI_KINSTR_SETUP, &setup), "setup");
	reader.stride = setup.out.meta_size;
	reader.map = mmap(NULL, setup.out.map_size, PROT_READ, MAP_SHARED,
			  reader.fd, 0);
	if (reader.map == MAP_FAILED)
		err(1, "mmap");
	command(&reader, MALI_KINSTR_START);
	return reader;
}

static void sample(const struct mali *mali, const struct reader *reader)
{
	struct mali_kinstr_sample taken = {};
	const struct mali_meta *meta;

	command(reader, MALI_KINSTR_DUMP);
	must(ioctl(reader->fd, MALI_KINSTR_GET, &taken), "get");
	for (size_t at = taken.offset;
	     (meta = (const void *)(reader->map + at))->type;
	     at += reader->stride) {
		const uint64_t *values;

		if (meta->type != MALI_ITEM_VALUES ||
		    meta->values.block >= KINDS)
			continue;
		values = (const void *)(reader->map + meta->values.offset);
		for (unsigned int i = MALI_BLOCK_HEADER;
		     i < MALI_BLOCK_HEADER + mali->counters; i++)
			counted[meta->values.block][i] += values[i];
	}
	must(ioctl(reader->fd, MALI_KINSTR_PUT, &taken), "put");
}

static void plant(struct mali *mali, uint32_t value)
{
	for (unsigned int block = 0; block < MALI_PLANT_BLOCKS; block++) {
		unsigned int kind = mali_plant_block_kind(block);

		if (mali_plant_block_instance(block) >= mali->instances[kind])
			continue;
		for (unsigned int i = MALI_BLOCK_HEADER;
		     i < MALI_BLOCK_HEADER + mali->counters; i++) {
			*mali_counter(mali, block, i) =
				value ? value :
					1 + (uint32_t)lrand48() % 200000000;
			planted[kind][i] += *mali_counter(mali, block, i);
		}
	}
	mali_plant(mali);
}

static void print_totals(const struct mali *mali)
{
	for (unsigned int kind = 0; kind < KINDS; kind++) {
		printf("%s[null,null,null,null", kind ? "]," : "[");
		for (unsigned int i = MALI_BLOCK_HEADER;
		     i < MALI_BLOCK_HEADER + mali->counters; i++)
			printf(",%" PRIu64, planted[kind][i]);
	}
	puts("]]");
}

int main(int argc, char **argv)
{
	static struct mali mali;
	struct reader reader;

	if (argc < 3)
		errx(2, "usage: mali-counts ROUNDS SEED [VALUE]");
	srand48((long)to_number(argv[2]));
	mali_open(&mali);
	reader = open_reader(&mali);

	for (unsigned long round = to_number(argv[1]); round; round--) {
		unsigned int tries = 0;

		plant(&mali, argc > 3 ? to_number(argv[3]) : 0);
		/* A dump just after another client's only reuses that one. */
		do {
			if (++tries > TRIES)
				errx(1,
				     "this client's counts are not what was planted");
			usleep(300);
			sample(&mali, &reader);
		} while (memcmp(planted, counted, sizeof(planted)) != 0);
	}
	print_totals(&mali);
	return 0;
}
