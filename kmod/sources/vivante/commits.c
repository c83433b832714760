// SPDX-License-Identifier: GPL-2.0
/*
 * Pairs galcore's commits with their completions.
 *
 * A commit is linked into its core's ring, which the core works through in
 * order. It raises no interrupt by itself: an event that is placed later in the
 * ring does, and so ends every commit before it. With power management on, each
 * commit is followed at once by an event of its own. With it off, a commit waits
 * for whichever event comes next, and its end is only an estimate. So when it is a
 * pin that has turned it off, the driver is made to place the event all the same.
 */
#include "galcore.h"
#include "job.h"
#include "process.h"

void gpuprof_commits_init(struct gpuprof_commits *commits)
{
	memset(commits, 0, sizeof(*commits));
	raw_spin_lock_init(&commits->lock);
}

static u64 key(const struct gpuprof_core *core, u64 commit)
{
	return gpuprof_job_numbered(core->gpu->index, commit);
}

/* gckCOMMAND_Commit(command, ...), one at a time for each core */
static void on_commit(struct pt_regs *regs)
{
	struct gpuprof_core *core = gpuprof_core_of_command(regs);
	struct gpuprof_commits *commits;

	if (!core)
		return;

	commits = &core->commits;
	raw_spin_lock(&commits->lock);
	if (commits->linked != commits->begun)
		gpuprof_job_end(key(core, commits->begun), GPUPROF_JOB_ABORTED);

	commits->task = current;
	commits->begun++;
	if (gpuprof_in_user_task())
		gpuprof_job_queue(core->gpu->index, key(core, commits->begun),
				  core);
	gpuprof_job_submit(core->gpu->index, key(core, commits->begun), 0);
	raw_spin_unlock(&commits->lock);
}

/* gckEVENT_Commit(event, queue, forced) follows a good commit, or comes alone. */
static void on_linked(struct pt_regs *regs)
{
	struct gpuprof_core *core = gpuprof_core_of_event(regs);
	struct gpuprof_commits *commits;

	if (!core)
		return;

	commits = &core->commits;
	raw_spin_lock(&commits->lock);
	if (commits->task == current && commits->linked != commits->begun) {
		commits->linked = commits->begun;
		if (READ_ONCE(core->is_kept_awake))
			gpuprof_set_arg(regs, 2, true);
	} else if (commits->task == current) {
		commits->task = NULL;
	}
	raw_spin_unlock(&commits->lock);
}

/* gckWLFE_Event(hardware, place, id, ...); with no place, it only asks the size. */
static void on_event(struct pt_regs *regs)
{
	struct gpuprof_core *core = gpuprof_arg(void *, regs, 1) ?
					    gpuprof_core_of_hardware(regs) :
					    NULL;
	u8 id = gpuprof_arg(u8, regs, 2);
	struct gpuprof_commits *commits;
	bool is_prompt;

	if (!core || id >= GALCORE_EVENTS)
		return;

	commits = &core->commits;
	raw_spin_lock(&commits->lock);
	is_prompt = commits->task == current &&
		    commits->linked == commits->begun;
	if (is_prompt)
		commits->task = NULL;
	commits->events[id] = commits->linked;
	commits->prompt = (commits->prompt & ~BIT(id)) | is_prompt << id;
	raw_spin_unlock(&commits->lock);
	gpuprof_core_is_working(core);
}

/* gckEVENT_Interrupt(event, ids), in the interrupt handler */
static void on_interrupt(struct pt_regs *regs)
{
	struct gpuprof_core *core = gpuprof_core_of_event(regs);
	unsigned long ids = gpuprof_arg(u32, regs, 1);
	struct gpuprof_commits *commits;
	bool is_prompt = false;
	unsigned int id;
	u64 last = 0;

	if (!core)
		return;

	commits = &core->commits;
	raw_spin_lock(&commits->lock);
	for_each_set_bit(id, &ids, GALCORE_EVENTS) {
		if (commits->events[id] > last) {
			last = commits->events[id];
			is_prompt = false;
		}
		if (commits->events[id] == last && commits->prompt & BIT(id))
			is_prompt = true;
		commits->events[id] = 0;
	}
	if (last)
		gpuprof_job_end_through(key(core, last),
					is_prompt ? 0 : GPUPROF_JOB_ESTIMATE);
	raw_spin_unlock(&commits->lock);
}

struct gpuprof_hook gpuprof_galcore_interrupt = {
	.name = "gckEVENT_Interrupt",
	.enter = on_interrupt,
	.witness = &gpuprof_galcore_stop,
};

struct gpuprof_hook gpuprof_galcore_event = {
	.name = "gckWLFE_Event",
	.enter = on_event,
	.witness = &gpuprof_galcore_interrupt,
};

struct gpuprof_hook gpuprof_galcore_event_6_2 = {
	.name = "gckHARDWARE_Event",
	.enter = on_event,
	.witness = &gpuprof_galcore_interrupt,
};

struct gpuprof_hook gpuprof_galcore_linked = {
	.name = "gckEVENT_Commit",
	.enter = on_linked,
	.needs = &gpuprof_galcore_interrupt,
	.witness = &gpuprof_galcore_commit,
};

struct gpuprof_hook gpuprof_galcore_commit = {
	.name = "gckCOMMAND_Commit",
	.enter = on_commit,
	.needs = &gpuprof_galcore_linked,
	.witness = &gpuprof_galcore_linked,
};
