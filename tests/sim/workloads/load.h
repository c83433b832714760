/* SPDX-License-Identifier: GPL-2.0 */
/* Between load.c and the client of one driver, which together are a program. */
#ifndef WORKLOADS_LOAD_H
#define WORKLOADS_LOAD_H

#include "../plant.h"
#include "common.h"

/* Jobs that may be under way at once. */
#define LOAD_BATCH 5

struct job {
	uint32_t us;
	uint32_t weight;
	bool ends_frame;
	bool hangs;
	bool is_vertex; /* on a GPU with a queue for those */
};

/* What a job adds to a counter, for each unit of its weight. */
struct planted {
	const char *name;
	unsigned int factor;
};

/* A load that only this driver has. @argument may be NULL. */
struct extra {
	const char *name;
	void (*run)(const char *argument);
};

void client_open(unsigned int gpu);
void client_submit(const struct job *job);
void client_wait(void); /* for all jobs so far */
void client_allocate(size_t bytes);

/* These are for the open GPU, and end with an entry that has no name. */
const struct planted *client_planted(void);
extern const struct extra client_extras[];

/* Bytes that a job reads from memory, for each unit of its weight. */
unsigned int client_read_bytes(void);

/* Prints the totals of jobs that had this @weight in all, as JSON. */
void print_counts(uint64_t weight);

#endif
