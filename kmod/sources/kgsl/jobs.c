// SPDX-License-Identifier: GPL-2.0
/*
 * kgsl's jobs, which it calls command objects: queued, submitted and retired.
 *
 * The driver's event log names a job by its context's id and a timestamp. But the
 * last call that is sure to be in the owner's task comes before the timestamp is
 * given. So the object is remembered there, and is later matched by reading those
 * two numbers from it. Should they ever move, nothing matches: jobs then lose
 * their owners, and none gets a wrong one.
 */
#include "frame.h"
#include "kgsl.h"
#include "process.h"
#include "sampler.h"
#include "session.h"

#define MAX_COMMANDS 2048
#define TYPE_COMMAND BIT(0)
#define TYPE_MARKER BIT(1)
#define PRIORITIES_PER_LEVEL 4

/* How these objects have begun since Linux 4.14. */
struct kgsl_context {
	u32 references;
	u32 id;
};

struct kgsl_drawobj {
	const void *device;
	const struct kgsl_context *context;
	u32 type;
	u32 timestamp;
	unsigned long flags;
};

/* The key is its struct kgsl_drawobj, which lives until the hook on destroying it. */
struct command {
	struct gpuprof_entry entry;
	u32 context;
	bool is_submitted;
};

/* Protects all of these. */
static DEFINE_RAW_SPINLOCK(command_lock);
static struct gpuprof_table commands;
static unsigned int submitted;
static bool has_worked;

int gpuprof_kgsl_jobs_init(void)
{
	return gpuprof_table_init(&commands, MAX_COMMANDS,
				  sizeof(struct command));
}

void gpuprof_kgsl_jobs_uninit(void)
{
	gpuprof_table_uninit(&commands);
}

static void forget(struct command *command)
{
	submitted -= command->is_submitted;
	gpuprof_table_remove(&commands, &command->entry);
}

/* While no hook can find the GPU. */
void gpuprof_kgsl_jobs_reset(void)
{
	struct command *command, *next;

	gpuprof_table_for_each(command, next, &commands)
		forget(command);
	has_worked = false;
}

/* Whether the GPU has had work since the last call. Interrupts are off. */
bool gpuprof_kgsl_take_activity(void)
{
	bool was_active;

	raw_spin_lock(&command_lock);
	was_active = has_worked;
	has_worked = submitted;
	raw_spin_unlock(&command_lock);
	return was_active;
}

static void queue(struct gpuprof_gpu *gpu, const struct kgsl_drawobj *object)
{
	struct command *command;

	raw_spin_lock(&command_lock);
	command = gpuprof_table_find(&commands, gpuprof_job_key(object));
	if (command)
		forget(command);
	command = gpuprof_table_add(&commands, gpuprof_job_key(object));
	if (command) {
		command->context = object->context->id;
		command->is_submitted = false;
		gpuprof_job_queue(gpu->index, command->entry.key,
				  object->context);
	} else {
		gpuprof_session_lose(GPUPROF_LOSS_TABLE, 1);
	}
	raw_spin_unlock(&command_lock);
}

/* adreno_verify_cmdobj(file, context, objects, count), in the owner's ioctl */
static void on_queue(struct pt_regs *regs)
{
	const struct kgsl_drawobj *const *objects =
		gpuprof_arg(void *, regs, 2);
	struct gpuprof_gpu *gpu = gpuprof_kgsl_gpu();
	u32 i, count = gpuprof_arg(u32, regs, 3);

	for (i = 0; gpu && gpuprof_in_user_task() && i < count; i++) {
		const struct kgsl_drawobj *object = objects[i];

		if (object->device != dev_get_drvdata(gpu->dev) ||
		    object->context != gpuprof_arg(void *, regs, 1))
			continue;
		if (object->type == TYPE_COMMAND)
			queue(gpu, object);
		if (object->type & (TYPE_COMMAND | TYPE_MARKER) &&
		    object->flags & KGSL_END_OF_FRAME)
			gpuprof_frame_mark(GPUPROF_BOUNDARY_DRIVER);
	}
}

/* Both functions of the event log take (context, timestamp, priority, flags). */
static struct command *find_logged(struct pt_regs *regs)
{
	struct command *command, *next;

	gpuprof_table_for_each(command, next, &commands) {
		const struct kgsl_drawobj *object =
			(void *)(unsigned long)command->entry.key;

		if (command->context == gpuprof_arg(u32, regs, 0) &&
		    READ_ONCE(object->timestamp) == gpuprof_arg(u32, regs, 1))
			return command;
	}
	return NULL;
}

/* A job that was queued before the hooks were on has no struct command. */
static u64 logged_key(const struct gpuprof_gpu *gpu,
		      const struct command *command, struct pt_regs *regs)
{
	if (command)
		return command->entry.key;
	return gpuprof_job_numbered(gpu->index,
				    (u64)gpuprof_arg(u16, regs, 0) << 32 |
					    gpuprof_arg(u32, regs, 1));
}

/* Each level has a ring, which preempts those of the levels after it. */
static u16 logged_level(struct pt_regs *regs)
{
	return gpuprof_arg(u32, regs, 2) / PRIORITIES_PER_LEVEL %
	       GPUPROF_MAX_QUEUES;
}

/* log_kgsl_cmdbatch_submitted_event(), again if it is replayed after a fault */
static void on_submit(struct pt_regs *regs)
{
	struct gpuprof_gpu *gpu = gpuprof_kgsl_gpu();
	struct command *command;

	if (!gpu)
		return;

	if (READ_ONCE(gpu->power) != GPUPROF_POWER_ON)
		gpuprof_gpu_set_power(gpu, GPUPROF_POWER_ON);

	raw_spin_lock(&command_lock);
	command = find_logged(regs);
	if (command && !command->is_submitted) {
		command->is_submitted = true;
		submitted++;
	}
	has_worked = true;
	gpuprof_job_submit(gpu->index, logged_key(gpu, command, regs),
			   logged_level(regs));
	raw_spin_unlock(&command_lock);
}

/* log_kgsl_cmdbatch_retired_event(..., begin, end); 0 ticks if it never ran */
static void on_retire(struct pt_regs *regs)
{
	struct gpuprof_gpu *gpu = gpuprof_kgsl_gpu();
	u64 key, end = gpuprof_arg64(regs, 5);
	struct gpuprof_job_times times;
	struct command *command;

	if (!gpu)
		return;

	raw_spin_lock(&command_lock);
	command = find_logged(regs);
	key = logged_key(gpu, command, regs);
	if (gpuprof_kgsl_place(&times, logged_level(regs),
			       gpuprof_arg64(regs, 4), end))
		gpuprof_job_end_timed(key, &times);
	else
		gpuprof_job_end(key, command && !command->is_submitted && !end ?
					     GPUPROF_JOB_ABORTED :
					     0);
	if (command)
		forget(command);

	/* The GPU stays on for a while yet, and a7xx gives no other last chance. */
	has_worked |= end != 0;
	if (has_worked && !submitted)
		gpuprof_sampler_kick(gpu->index);
	raw_spin_unlock(&command_lock);
}

/*
 * kgsl_drawobj_destroy(object). If that has not retired, it was refused or
 * dropped, or else the GMU schedules jobs and its report has yet to be read.
 */
static void on_destroy(struct pt_regs *regs)
{
	struct command *command;

	if (!gpuprof_kgsl_gpu())
		return;

	raw_spin_lock(&command_lock);
	command = gpuprof_table_find(
		&commands, gpuprof_job_key(gpuprof_arg(void *, regs, 0)));
	if (command) {
		gpuprof_job_end(command->entry.key,
				command->is_submitted ? GPUPROF_JOB_ESTIMATE :
							GPUPROF_JOB_ABORTED);
		forget(command);
	}
	raw_spin_unlock(&command_lock);
}

/* adreno_drawctxt_set_guilty(device, context), when one of its jobs has faulted */
static void on_invalidate(struct pt_regs *regs)
{
	const void *context = gpuprof_arg(void *, regs, 1);
	struct gpuprof_gpu *gpu = gpuprof_kgsl_gpu();

	if (gpu && context)
		gpuprof_jobs_abort(gpu->index, context);
}

struct gpuprof_hook gpuprof_kgsl_retire = {
	.name = "log_kgsl_cmdbatch_retired_event",
	.enter = on_retire,
	.witness = &gpuprof_kgsl_submit,
};

struct gpuprof_hook gpuprof_kgsl_destroy = {
	.name = "kgsl_drawobj_destroy",
	.enter = on_destroy,
	.needs = &gpuprof_kgsl_retire,
	.witness = &gpuprof_kgsl_retire,
};

struct gpuprof_hook gpuprof_kgsl_invalidate = {
	.name = "adreno_drawctxt_set_guilty",
	.enter = on_invalidate,
};

struct gpuprof_hook gpuprof_kgsl_submit = {
	.name = "log_kgsl_cmdbatch_submitted_event",
	.enter = on_submit,
	.needs = &gpuprof_kgsl_retire,
	.witness = &gpuprof_kgsl_clock_pair,
};

struct gpuprof_hook gpuprof_kgsl_queue = {
	.name = "adreno_verify_cmdobj",
	.enter = on_queue,
	.needs = &gpuprof_kgsl_destroy,
	.witness = &gpuprof_kgsl_retire,
};
