// SPDX-License-Identifier: GPL-2.0
/*
 * Works a Mali, and prints as JSON what it did.
 *
 *	mali-load jobs COUNT [CYCLES]	jobs on both slots, some waiting for others
 *	mali-load mishaps		a preempted job and a faulty one (stand-in)
 *	mali-load kicks COUNT
 *	mali-load memory PAGES [GO]	allocates; again once the file GO exists
 */
#include "mali.h"

#define GROUP_JOBS 4
#define GROUP_ATOMS 5
#define GROUPS_MAX 5

/* The last job waits for an atom that is no job, so kbase adds it twice. */
static void make_group(struct mali_atom *atoms, unsigned int first,
		       uint64_t cycles)
{
	atoms[0] = mali_atom(first, MALI_NEEDS_VERTEX, cycles, 0);
	atoms[1] = mali_atom(first + 1, MALI_NEEDS_FRAGMENT, cycles, first);
	atoms[2] = mali_atom(first + 2, MALI_NEEDS_FRAGMENT, cycles, 0);
	atoms[3] = mali_atom(first + 3, MALI_NEEDS_NOTHING, 0, first + 1);
	atoms[4] = mali_atom(first + 4, MALI_NEEDS_FRAGMENT, cycles, first + 3);
}

static void run_jobs(struct mali *mali, unsigned int count, uint64_t cycles)
{
	struct mali_atom atoms[GROUPS_MAX * GROUP_ATOMS];
	unsigned int left = count / GROUP_JOBS;

	while (left) {
		unsigned int groups = left < GROUPS_MAX ? left : GROUPS_MAX;

		for (size_t i = 0; i < groups; i++)
			make_group(atoms + i * GROUP_ATOMS, 1 + i * GROUP_ATOMS,
				   cycles);
		mali_submit(mali, atoms, groups * GROUP_ATOMS);
		if (mali_wait(mali, groups * GROUP_ATOMS))
			errx(1, "a job failed");
		left -= groups;
	}
	printf("{\"pid\":%d,\"queues\":[%u,%u]}\n", getpid(),
	       count / GROUP_JOBS * 3, count / GROUP_JOBS);
}

static void run_mishaps(struct mali *mali)
{
	const uint64_t cycles = 4000000;
	const struct mali_atom atoms[] = {
		mali_atom(1, MALI_NEEDS_FRAGMENT, cycles | SIM_CHAIN_PREEMPT,
			  0),
		mali_atom(2, MALI_NEEDS_FRAGMENT, cycles | SIM_CHAIN_FAULT, 0),
		mali_atom(3, MALI_NEEDS_FRAGMENT, cycles, 0),
	};

	mali_submit(mali, atoms, ARRAY_SIZE(atoms));
	printf("{\"pid\":%d,\"failed\":%u}\n", getpid(),
	       mali_wait(mali, ARRAY_SIZE(atoms)));
}

static void run_kicks(struct mali *mali, unsigned int count)
{
	for (unsigned int i = 0; i < count; i++)
		mali_kick(mali);
	printf("{\"pid\":%d,\"kicks\":%u}\n", getpid(), count);
}

static void run_memory(struct mali *mali, unsigned int pages, const char *go)
{
	mali_alloc(mali, pages * 4096UL);
	printf("{\"pid\":%d,\"bytes\":%u}\n", getpid(), pages * 4096);
	fflush(stdout);
	if (!go)
		return;
	while (access(go, F_OK))
		usleep(10000);
	mali_alloc(mali, pages * 4096UL);
}

int main(int argc, char **argv)
{
	static struct mali mali;
	const char *what = argc > 1 ? argv[1] : "";

	mali_open(&mali);
	if (!strcmp(what, "jobs"))
		run_jobs(&mali, to_number(argv[2]),
			 argc > 3 ? to_number(argv[3]) : 1000);
	else if (!strcmp(what, "mishaps"))
		run_mishaps(&mali);
	else if (!strcmp(what, "kicks"))
		run_kicks(&mali, to_number(argv[2]));
	else if (!strcmp(what, "memory"))
		run_memory(&mali, to_number(argv[2]), argv[3]);
	else
		errx(2, "'%s' is not a load", what);
	return 0;
}
