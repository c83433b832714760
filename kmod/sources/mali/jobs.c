// SPDX-License-Identifier: GPL-2.0
/*
 * Jobs, which kbase calls atoms, on job-manager GPUs.
 *
 * An atom is first added to the scheduler inside its submit ioctl, which gives
 * its owner. If it had to wait for another it is added again later, by a worker.
 * All that follows happens in any task or interrupt.
 *
 * Each slot holds a running atom and the next. Writing an atom to a slot starts
 * it only if the slot is empty; otherwise it starts when the one before it ends.
 */
#include "job.h"
#include "mali.h"
#include "process.h"

#define SLOTS 3
#define CODE_DONE 1
#define CODE_STOPPED 3

struct slot {
	const void *running;
	const void *next;
	bool completed; /* the hardware has reported on the running atom */
	bool failed;
};

/* kbase holds the device's hwaccess_lock at every hook that uses its slots. */
static struct slot slots[GPUPROF_MAX_GPUS][SLOTS];

void gpuprof_mali_jobs_reset(u8 gpu)
{
	memset(slots[gpu], 0, sizeof(slots[gpu]));
}

/* kbasep_js_add_job(kctx, atom) */
static void on_add_job(struct pt_regs *regs)
{
	const void *kctx = gpuprof_arg(void *, regs, 0);
	int gpu = gpuprof_mali_gpu_of_context(kctx);

	if (gpu >= 0 && gpuprof_in_user_task())
		gpuprof_job_queue(gpu,
				  gpuprof_job_key(gpuprof_arg(void *, regs, 1)),
				  kctx);
}

/* kbase_job_hw_submit(kbdev, atom, slot) */
static void on_hw_submit(struct pt_regs *regs)
{
	int gpu = gpuprof_mali_gpu_of_device(gpuprof_arg(void *, regs, 0));
	const void *atom = gpuprof_arg(void *, regs, 1);
	u32 index = gpuprof_arg(u32, regs, 2);
	struct slot *slot;

	if (gpu < 0 || index >= SLOTS)
		return;

	/* After a fault, the next atom is taken out and written again. */
	slot = &slots[gpu][index];
	if (slot->running && slot->running != atom) {
		slot->next = atom;
		return;
	}
	slot->running = atom;
	gpuprof_job_start(gpu, gpuprof_job_key(atom), index);
}

/* kbase_gpu_complete_hw(kbdev, slot, code, ...) */
static void on_complete_hw(struct pt_regs *regs)
{
	int gpu = gpuprof_mali_gpu_of_device(gpuprof_arg(void *, regs, 0));
	u32 index = gpuprof_arg(u32, regs, 1);
	u32 code = gpuprof_arg(u32, regs, 2);

	if (gpu >= 0 && index < SLOTS) {
		slots[gpu][index].completed = true;
		slots[gpu][index].failed = code != CODE_DONE &&
					   code != CODE_STOPPED;
	}
}

/* The running atom, whether we know it or not, has left the slot. */
static void advance(u8 gpu, u32 index, const void *atom)
{
	struct slot *slot = &slots[gpu][index];

	/* If not, it was there before the hooks were, and "running" was waiting. */
	if (slot->running == atom) {
		slot->running = slot->next;
		slot->next = NULL;
	}
	slot->completed = false;
	slot->failed = false;
	if (slot->running)
		gpuprof_job_start(gpu, gpuprof_job_key(slot->running), index);
}

/* kbase_jd_done(atom, slot, ...); also for atoms that never reached the slot. */
static void on_jd_done(struct pt_regs *regs)
{
	const void *atom = gpuprof_arg(void *, regs, 0);
	u32 index = gpuprof_arg(u32, regs, 1);
	int gpu, completed = -1;

	for (gpu = 0; index < SLOTS && gpu < gpuprof_gpu_count; gpu++) {
		struct slot *slot = &slots[gpu][index];

		if (READ_ONCE(slot->running) == atom) {
			gpuprof_job_end(gpuprof_job_key(atom),
					slot->failed ? GPUPROF_JOB_FAILED : 0);
			advance(gpu, index, atom);
			return;
		}
		if (READ_ONCE(slot->next) == atom)
			slot->next = NULL;
		else if (READ_ONCE(slot->completed))
			completed = gpu;
	}

	gpuprof_job_end(gpuprof_job_key(atom), GPUPROF_JOB_ABORTED);
	/* With two GPUs, there is no telling whose lock is held. */
	if (completed >= 0 && gpuprof_mali_gpus() == 1)
		advance(completed, index, atom);
}

/* kbase_js_unpull(kctx, atom): it goes back to the scheduler, to run later. */
static void on_unpull(struct pt_regs *regs)
{
	int gpu = gpuprof_mali_gpu_of_context(gpuprof_arg(void *, regs, 0));
	const void *atom = gpuprof_arg(void *, regs, 1);
	u32 index;

	for (index = 0; gpu >= 0 && index < SLOTS; index++) {
		struct slot *slot = &slots[gpu][index];

		if (slot->next == atom) {
			slot->next = NULL;
		} else if (slot->running == atom) {
			gpuprof_job_end(gpuprof_job_key(atom),
					GPUPROF_JOB_PREEMPTED);
			advance(gpu, index, atom);
		}
	}
}

struct gpuprof_hook gpuprof_mali_jd_done = {
	.name = "kbase_jd_done",
	.enter = on_jd_done,
	.witness = &gpuprof_mali_complete_hw,
};

#define JOB_HOOK(function, handler, implied_by)                         \
	{                                                               \
		.name = (function), .enter = (handler),                 \
		.needs = &gpuprof_mali_jd_done, .witness = (implied_by) \
	}

struct gpuprof_hook gpuprof_mali_add_job =
	JOB_HOOK("kbasep_js_add_job", on_add_job, &gpuprof_mali_hw_submit);
struct gpuprof_hook gpuprof_mali_hw_submit = JOB_HOOK(
	"kbase_job_hw_submit", on_hw_submit, &gpuprof_mali_complete_hw);
struct gpuprof_hook gpuprof_mali_complete_hw = JOB_HOOK(
	"kbase_gpu_complete_hw", on_complete_hw, &gpuprof_mali_hw_submit);
struct gpuprof_hook gpuprof_mali_unpull =
	JOB_HOOK("kbase_js_unpull", on_unpull, NULL);
