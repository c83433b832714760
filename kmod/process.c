// SPDX-License-Identifier: GPL-2.0
/* Who the processes are, and which of them a session's settings mean. */
#include <linux/mm_types.h>
#include <linux/pid_namespace.h>
#include <linux/sched/signal.h>

#include "process.h"
#include "ring.h"
#include "session.h"
#include "source.h"
#include "state.h"
#include "window.h"

#define COMM_CHARS (TASK_COMM_LEN - 1)

DEFINE_RAW_SPINLOCK(gpuprof_process_lock);
struct gpuprof_table gpuprof_processes;

int gpuprof_processes_init(void)
{
	return gpuprof_table_init(&gpuprof_processes, GPUPROF_MAX_PROCESSES,
				  sizeof(struct gpuprof_process));
}

void gpuprof_processes_uninit(void)
{
	gpuprof_table_uninit(&gpuprof_processes);
}

static bool descends_from(u32 pid)
{
	struct task_struct *task = current;

	rcu_read_lock();
	while (task->tgid != pid && task->pid)
		task = rcu_dereference(task->real_parent);
	pid -= task->tgid;
	rcu_read_unlock();
	return !pid;
}

/*
 * The kernel keeps the first 15 characters of a long name, and Android keeps
 * the last 15.
 */
static bool is_cut_from(const char *comm, const char *name)
{
	size_t len = strlen(name);

	return strlen(comm) == COMM_CHARS && len > COMM_CHARS &&
	       (!strncasecmp(comm, name, COMM_CHARS) ||
		!strcasecmp(comm, name + len - COMM_CHARS));
}

struct names {
	char name[GPUPROF_NAME_MAX];
	char program[GPUPROF_NAME_MAX];
};

static void read_names(struct names *names)
{
	*names = (struct names){};
	memcpy(names->name, current->group_leader->comm, COMM_CHARS);

	rcu_read_lock();
	if (current->mm && rcu_access_pointer(current->mm->exe_file))
		snprintf(names->program, sizeof(names->program), "%pD",
			 rcu_dereference(current->mm->exe_file));
	rcu_read_unlock();
	if (is_cut_from(names->name, names->program))
		strscpy(names->name, names->program, sizeof(names->name));
}

static bool matches(const struct names *names)
{
	const struct gpuprof_settings *settings = gpuprof_session.settings;
	const char *wanted = settings->process;

	if (settings->command)
		return descends_from(settings->pid);
	if (settings->pid)
		return current->tgid == settings->pid;
	return !*wanted || !strcasecmp(wanted, names->name) ||
	       !strcasecmp(wanted, names->program) ||
	       is_cut_from(names->name, wanted);
}

/* Records the current process's name, when it is new or has changed. */
static noinline void learn_name(struct gpuprof_process *process)
{
	struct {
		struct gpuprof_name record;
		struct names names;
	} named = {};

	memcpy(process->comm, current->group_leader->comm, TASK_COMM_LEN);
	read_names(&named.names);
	process->matches |= matches(&named.names);

	named.record.head.type = GPUPROF_REC_PROCESS;
	named.record.head.pid = current->tgid;
	named.record.head.size =
		sizeof(named.record) + ALIGN(strlen(named.names.name) + 1, 8);
	gpuprof_state_set(&named.record.head);
}

static noinline void forget(struct gpuprof_process *process)
{
	const struct gpuprof_record record = { .size = sizeof(record),
					       .type = GPUPROF_REC_EXIT,
					       .pid = process->entry.key };

	gpuprof_state_forget(record.pid);
	gpuprof_record_copy(&record);
	gpuprof_table_remove(&gpuprof_processes, &process->entry);
}

static noinline struct gpuprof_process *add_current(u64 born_ns)
{
	const struct gpuprof_settings *settings = gpuprof_session.settings;
	struct gpuprof_process *process;

	process = gpuprof_table_add(&gpuprof_processes, current->tgid);
	if (!process) {
		gpuprof_session_lose(GPUPROF_LOSS_TABLE, 1);
		return NULL;
	}

	memset_after(process, 0, entry);
	process->born_ns = born_ns;
	process->is_new = born_ns >= gpuprof_window_armed_ns() ||
			  (settings->command && current->tgid == settings->pid);
	learn_name(process);
	return process;
}

/* The calling task's process; NULL if there are too many. */
struct gpuprof_process *gpuprof_process_current(void)
{
	const struct task_struct *leader = current->group_leader;
	struct gpuprof_process *process;

	lockdep_assert_held(&gpuprof_process_lock);
	process = gpuprof_table_find(&gpuprof_processes, current->tgid);
	if (process && process->born_ns != leader->start_boottime) {
		forget(process);
		process = NULL;
	}
	if (!process)
		return add_current(leader->start_boottime);

	if (memcmp(process->comm, leader->comm, TASK_COMM_LEN))
		learn_name(process);
	return process;
}

/* The same, for a task that gives a GPU work or ends a frame. */
struct gpuprof_process *gpuprof_process_drawing(void)
{
	struct gpuprof_process *process = gpuprof_process_current();

	if (process && process->drawer != current->pid) {
		process->drawer = current->pid;
		gpuprof_sources_note_thread();
	}
	return process;
}

bool gpuprof_process_is_alive(u32 pid, u64 born_ns)
{
	struct task_struct *task;
	bool alive;

	rcu_read_lock();
	task = pid_task(find_pid_ns(pid, &init_pid_ns), PIDTYPE_TGID);
	alive = task && task->start_boottime == born_ns &&
		!(task->exit_state && thread_group_empty(task));
	rcu_read_unlock();
	return alive;
}

void gpuprof_processes_prune(void)
{
	struct gpuprof_process *process, *next;

	raw_spin_lock_irq(&gpuprof_process_lock);
	gpuprof_table_for_each(process, next, &gpuprof_processes) {
		if (!process->holds_memory &&
		    !gpuprof_process_is_alive(process->entry.key,
					      process->born_ns))
			forget(process);
	}
	raw_spin_unlock_irq(&gpuprof_process_lock);
}

/*
 * Whether the current process may write marks. Anyone can ask, so this leaves no
 * trace, and it keeps half of the table for processes that use a GPU.
 */
bool gpuprof_process_may_mark(void)
{
	const struct gpuprof_process *process;
	bool has_matched, has_room;
	struct names names;

	raw_spin_lock(&gpuprof_process_lock);
	process = gpuprof_table_find(&gpuprof_processes, current->tgid);
	has_matched = process && process->matches &&
		      process->born_ns == current->group_leader->start_boottime;
	has_room = process ||
		   gpuprof_processes.count < GPUPROF_MAX_PROCESSES / 2;
	raw_spin_unlock(&gpuprof_process_lock);
	if (has_matched)
		return true;

	read_names(&names);
	if (!matches(&names))
		return false;
	if (!has_room)
		gpuprof_session_lose(GPUPROF_LOSS_MARKS, 1);
	return has_room;
}

void gpuprof_process_note_name(void)
{
	raw_spin_lock(&gpuprof_process_lock);
	gpuprof_process_current();
	raw_spin_unlock(&gpuprof_process_lock);
}

/* It marks its frames. */
void gpuprof_process_note_marker(bool holds_seat)
{
	struct gpuprof_process *process;

	raw_spin_lock(&gpuprof_process_lock);
	process = gpuprof_process_current();
	if (process)
		process->is_client = !holds_seat;
	raw_spin_unlock(&gpuprof_process_lock);
}

static void note_activity(bool is_work)
{
	struct gpuprof_process *process = is_work ? gpuprof_process_drawing() :
						    gpuprof_process_current();

	if (process) {
		process->is_active = true;
		process->has_work |= is_work;
	}
}

/* It has opened a GPU. */
void gpuprof_process_note_client(void)
{
	raw_spin_lock(&gpuprof_process_lock);
	note_activity(false);
	raw_spin_unlock(&gpuprof_process_lock);
}

void gpuprof_process_note_work(void)
{
	note_activity(true);
}

static void change_memory(u32 pid, u8 gpu, s64 bytes, bool is_total)
{
	struct gpuprof_process *process;
	unsigned long flags;

	raw_spin_lock_irqsave(&gpuprof_process_lock, flags);
	if (gpuprof_in_user_task() && pid == current->tgid)
		process = gpuprof_process_current();
	else
		process = gpuprof_table_find(&gpuprof_processes, pid);
	if (process) {
		process->memory[gpu] =
			bytes + (is_total ? 0 : process->memory[gpu]);
		gpuprof_state_set_value(GPUPROF_REC_MEMORY, gpu, pid, 0,
					is_total || process->is_new ?
						0 :
						GPUPROF_VALUE_RELATIVE,
					process->memory[gpu]);
	}
	raw_spin_unlock_irqrestore(&gpuprof_process_lock, flags);
}

void gpuprof_process_add_memory(u32 pid, u8 gpu, s64 bytes)
{
	change_memory(pid, gpu, bytes, false);
}

void gpuprof_process_set_memory(u32 pid, u8 gpu, u64 bytes)
{
	change_memory(pid, gpu, bytes, true);
}
