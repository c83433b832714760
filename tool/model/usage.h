/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_USAGE_H
#define GPUPROF_MODEL_USAGE_H

#include "model/timeline.h"

/* The time in which a GPU ran one process's jobs, or anyone's. */
struct user {
	uint32_t pid;
	char *name; /* or NULL */
	struct spans recent;
	double ns; /* the rest; at the end, all */
};

/* The time that a GPU spent at one clock; with 0 Hz, powered off. */
struct residence {
	uint64_t hz;
	double ns;
};

/* At the end, both lists have the largest first. */
struct gpu_usage {
	struct user all;
	struct map by_pid;
	DECLARE_VEC(struct user *, users);
	DECLARE_VEC(struct residence, residences);
	uint64_t since_ns;
	bool has_estimate; /* among the jobs' times */
};

/* Who used each GPU, and at which clocks, within a span. All zeros is a new one. */
struct usage {
	struct gpu_usage gpus[GPUPROF_MAX_GPUS];
	struct span seen;
	double ns; /* at the end: that the shares are of */
};

void usage_add_stint(struct usage *usage, uint8_t gpu,
		     const struct stint *stint, const char *name,
		     struct span span);
void usage_advance(struct usage *usage, const struct system *system,
		   const struct gpuprof_record *record, struct span span);
void usage_finish(struct usage *usage, const struct system *system,
		  struct span span);
void usage_free(struct usage *usage);

#endif
