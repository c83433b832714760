/* SPDX-License-Identifier: GPL-2.0 */
#ifndef WORKLOADS_MALI_H
#define WORKLOADS_MALI_H

#include "../mali/client_abi.h"
#include "common.h"

/* A client of kbase, or of its stand-in. */
struct mali {
	int fd;
	bool is_csf;
	unsigned int counters; /* in a block */
	unsigned int instances[MALI_BLOCK_CORE + 1]; /* that are present */
	unsigned int bus_bytes;
	uint64_t queue; /* on CSF, once there is one */
	uint32_t planted[MALI_PLANT_BLOCKS * MALI_PLANT_VALUES_CSF];
};

void mali_open(struct mali *mali);
void *mali_alloc(struct mali *mali, size_t bytes);
void mali_submit(struct mali *mali, const struct mali_atom *atoms,
		 unsigned int count);
unsigned int mali_wait(struct mali *mali, unsigned int count);
void mali_kick(struct mali *mali);
void mali_plant(struct mali *mali);

/* Where to set what mali_plant() plants. */
static inline uint32_t *mali_counter(struct mali *mali, unsigned int block,
				     unsigned int index)
{
	return &mali->planted[block * mali->counters + index -
			      MALI_BLOCK_HEADER];
}

static inline struct mali_atom mali_atom(unsigned int number, uint32_t needs,
					 uint64_t chain, unsigned int after)
{
	return (struct mali_atom){
		.chain = chain,
		.number = number,
		.needs = needs,
		.after = after,
		.after_type = !!after,
	};
}

#endif
