/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_GALCORE_H
#define _GPUPROF_GALCORE_H

#include "bank.h"

#define GALCORE_EVENTS 29

/*
 * Each of galcore's objects begins with a tag. These words of them are the same
 * from 6.2.4 to 6.4.13, and nothing else in them is read.
 */
struct galcore_kernel {
	char tag[4];
	void *os;
	void *unused;
	struct galcore_hardware *hardware;
};

struct galcore_hardware {
	char tag[4];
	struct galcore_kernel *kernel;
	void *os;
	u32 number;
};

struct galcore_command {
	char tag[4];
	struct galcore_kernel *kernel;
};

struct galcore_event {
	char tag[4];
	void *os;
	struct galcore_kernel *kernel;
};

/**
 * struct gpuprof_commits - a core's commits, which count from 1; see commits.c
 * @lock: protects the rest
 * @begun: the last that was begun
 * @linked: the last that is known to be in the ring
 * @task: the one that began it, until its event is placed or cannot be its own
 * @events: for each event that is in the ring, the last commit before it
 * @prompt: a bit for each event that directly follows that commit
 */
struct gpuprof_commits {
	raw_spinlock_t lock;
	u64 begun;
	u64 linked;
	const struct task_struct *task;
	u64 events[GALCORE_EVENTS];
	u32 prompt;
};

/**
 * struct gpuprof_core - one of galcore's cores, which is a GPU of its own
 * @kernel: galcore's object for it
 * @is_2d: by its number
 * @usual_scale: before its clock was held, or 0
 * @held_scale: since
 * @hot_scale: the least, which the driver sets when it is hot; 0 if not known
 * @is_kept_awake: by a pin
 * @managed_power: before that, the driver would let it sleep
 * @is_followed: it is in a session, and the rest is set up
 * @gpu: as which
 * @bank: its counters
 * @commits: its jobs
 */
struct gpuprof_core {
	struct galcore_kernel *kernel;
	bool is_2d;
	u32 usual_scale;
	u32 held_scale;
	u32 hot_scale;
	bool is_kept_awake;
	bool managed_power;
	bool is_followed;
	struct gpuprof_gpu *gpu;
	struct gpuprof_bank bank;
	struct gpuprof_commits commits;
};

enum galcore_form {
	GALCORE_FORM_UNKNOWN,
	GALCORE_BY_NUMBER, /* up to 6.4.6 */
	GALCORE_BY_KERNEL, /* from 6.4.11 */
};

/**
 * struct gpuprof_galcore - the driver, which has one device; set by the probe
 * @refusal: why its GPUs are left out, or empty
 * @release: such as "6.4.3.p4.398061", or empty
 * @is_6_2: it is 6.2.4
 * @form: how its functions are told a core
 * @read: gckOS_ReadRegisterEx(); these are NULL if they cannot be called
 * @write: gckOS_WriteRegisterEx()
 * @get_scale: gckHARDWARE_GetFscaleValue()
 * @query_memory: gckKERNEL_QueryProcessDB()
 * @count: of @cores
 * @cores: in the driver's order
 *
 * The functions return 0, or a negative status.
 */
struct gpuprof_galcore {
	char refusal[200];
	char release[32];
	bool is_6_2;
	enum galcore_form form;
	int (*read)(void *os, unsigned long core, u32 offset, u32 *value);
	int (*write)(void *os, unsigned long core, u32 offset, u32 value);
	int (*get_scale)(struct galcore_hardware *hardware, u32 *now,
			 u32 *least, u32 *most);
	int (*query_memory)(struct galcore_kernel *kernel, u32 pid, int of_last,
			    u32 type, u64 *counters);
	unsigned int count;
	struct gpuprof_core cores[GPUPROF_MAX_GPUS];
};

/* A function that uses or clears the counters of the core that it is given. */
struct gpuprof_intrusion {
	struct gpuprof_hook leave;
	struct gpuprof_hook enter;
};

/* cores.c */
extern struct gpuprof_galcore gpuprof_galcore;
int gpuprof_galcore_probe(struct device *dev);
struct clk *gpuprof_galcore_get_clk(struct gpuprof_gpu *gpu);
bool gpuprof_core_is_on(struct gpuprof_core *core);

#define gpuprof_for_each_core(core)        \
	for (core = gpuprof_galcore.cores; \
	     core < gpuprof_galcore.cores + GPUPROF_MAX_GPUS; core++)

static inline bool gpuprof_core_is_followed(const struct gpuprof_core *core)
{
	/* Pairs with galcore_add_gpu(). */
	return smp_load_acquire(&core->is_followed);
}

/* In a hook. These return NULL for a core that is not in the session. */
struct gpuprof_core *gpuprof_core_of(const struct galcore_kernel *kernel);

static inline struct gpuprof_core *
gpuprof_core_of_hardware(struct pt_regs *regs)
{
	return gpuprof_core_of(
		gpuprof_arg(struct galcore_hardware *, regs, 0)->kernel);
}

static inline struct gpuprof_core *gpuprof_core_of_command(struct pt_regs *regs)
{
	return gpuprof_core_of(
		gpuprof_arg(struct galcore_command *, regs, 0)->kernel);
}

static inline struct gpuprof_core *gpuprof_core_of_event(struct pt_regs *regs)
{
	return gpuprof_core_of(
		gpuprof_arg(struct galcore_event *, regs, 0)->kernel);
}

/* commits.c */
extern struct gpuprof_hook gpuprof_galcore_commit, gpuprof_galcore_linked,
	gpuprof_galcore_event, gpuprof_galcore_event_6_2,
	gpuprof_galcore_interrupt;
void gpuprof_commits_init(struct gpuprof_commits *commits);

/* clock.c */
extern const struct gpuprof_clock_ops gpuprof_galcore_clock_ops;
int gpuprof_galcore_keep_awake(struct gpuprof_gpu *gpu, bool is_awake);

/* gate.c */
extern struct gpuprof_hook gpuprof_galcore_start, gpuprof_galcore_stop,
	gpuprof_galcore_set_power, gpuprof_galcore_set_scale,
	gpuprof_galcore_set_clock;
extern struct gpuprof_intrusion gpuprof_galcore_reset, gpuprof_galcore_profile,
	gpuprof_galcore_measure_clock, gpuprof_galcore_measure_load;
extern const struct gpuprof_counter_ops gpuprof_galcore_counter_ops;
void gpuprof_core_learn_state(struct gpuprof_core *core);
void gpuprof_core_is_working(struct gpuprof_core *core);

#endif
