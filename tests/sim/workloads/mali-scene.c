// SPDX-License-Identifier: GPL-2.0
/* A client of the Mali stand-in's job manager, for load.c's scenes. */
#include "load.h"
#include "mali.h"

static struct mali mali;
static unsigned int unfinished;

void client_open(unsigned int gpu)
{
	mali_open(&mali);
}

/* Each job waits for the one before it, as on the other GPUs. */
void client_submit(const struct job *job)
{
	const struct mali_atom atom = mali_atom(
		unfinished + 1,
		job->is_vertex ? MALI_NEEDS_VERTEX : MALI_NEEDS_FRAGMENT,
		SIM_CYCLES_OF(job->us), unfinished);

	mali_submit(&mali, &atom, 1);
	unfinished++;
}

void client_wait(void)
{
	if (mali_wait(&mali, unfinished))
		errx(1, "a job failed");
	unfinished = 0;
}

void client_allocate(size_t bytes)
{
	mali_alloc(&mali, bytes);
}

const struct planted *client_planted(void)
{
	static const struct planted none;

	return &none;
}

unsigned int client_read_bytes(void)
{
	return 0;
}

const struct extra client_extras[] = { {} };
