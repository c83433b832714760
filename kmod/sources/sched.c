// SPDX-License-Identifier: GPL-2.0
/*
 * When the threads that submit or present ran, waited and slept, and how fast
 * their CPUs were.
 *
 * Every context switch and wake-up in the system comes here, under the scheduler's
 * locks. For any other thread that costs a look at one cache line, with no lock and
 * no record. A CPU's clock is likewise recorded only while a followed thread is on
 * it, and its other threads are timed only while one waits for it.
 */
#include <asm/syscall.h>
#include <asm/unistd.h>
#include <linux/compat.h>
#include <linux/cpufreq.h>
#include <linux/hash.h>
#include <linux/sched/task_stack.h>
#include <linux/sched/topology.h>
#include <linux/units.h>

#include "file.h"
#include "list.h"
#include "ring.h"
#include "state.h"

#define SET_BITS 7
#define WAYS 4
#define CPUS_MAX (U8_MAX + 1)

/* After a shorter wait or sleep, nobody asks who was behind it. */
#define LONG_WAIT_NS NSEC_PER_MSEC
#define LONG_SLEEP_NS (4 * NSEC_PER_MSEC)

/**
 * struct thread - one that is followed
 * @left_ns: when it last left a CPU
 * @woken_ns: when it was last woken
 * @queue: the CPU that it waits for, or NULL
 * @waker: the thread that did that, if the sleep was long; else its pid is 0
 */
struct thread {
	u64 left_ns;
	u64 woken_ns;
	struct cpu_state *queue;
	struct gpuprof_peer waker;
};

/* Filled under gpuprof_process_lock. A thread clears its own place as it dies. */
static const struct task_struct *tasks[WAYS << SET_BITS] __cacheline_aligned;
static struct thread threads[WAYS << SET_BITS];
static bool has_overflowed;

/**
 * struct cpu_state - what is known of a CPU
 * @khz: its clock, or 0
 * @recorded_khz: the last that was recorded
 * @has_top: its top clock has been recorded
 * @running: the thread that it runs, if that is followed
 * @waiters: such threads that wait for it
 * @timed_ns: while there are any, since when it has run its thread
 * @held_ns: and the longest that one has run
 * @holder: which
 */
struct cpu_state {
	unsigned int khz;
	unsigned int recorded_khz;
	bool has_top;
	struct thread *running;
	atomic_t waiters;
	u64 timed_ns;
	u64 held_ns;
	struct gpuprof_peer holder;
};

static DEFINE_PER_CPU(struct cpu_state, cpu_states);

/* Among the places that @task may have, the one that holds @wanted; or NULL. */
static __always_inline struct thread *search(const struct task_struct *task,
					     const struct task_struct *wanted)
{
	const struct task_struct **set =
		&tasks[hash_ptr(task, SET_BITS) * WAYS];
	unsigned int way;

	/* Nearly every call ends here. */
	BUILD_BUG_ON(WAYS != 4);
	if (likely(READ_ONCE(set[0]) != wanted && READ_ONCE(set[1]) != wanted &&
		   READ_ONCE(set[2]) != wanted && READ_ONCE(set[3]) != wanted))
		return NULL;

	for (way = 0; way < WAYS; way++) {
		if (READ_ONCE(set[way]) == wanted)
			return &threads[set + way - tasks];
	}
	return NULL;
}

static void record_cpu(unsigned int cpu, enum gpuprof_cpu_kind kind, u64 value)
{
	if (cpu < CPUS_MAX - 1)
		gpuprof_state_set_value(GPUPROF_REC_CPU, cpu, 0, kind, 0,
					value);
}

static void record_clock(unsigned int cpu)
{
	struct cpu_state *state = per_cpu_ptr(&cpu_states, cpu);
	unsigned int khz = READ_ONCE(state->khz);

	if (khz != READ_ONCE(state->recorded_khz)) {
		WRITE_ONCE(state->recorded_khz, khz);
		record_cpu(cpu, GPUPROF_CPU_CLOCK, (u64)khz * HZ_PER_KHZ);
	}
}

static void name_peer(struct gpuprof_peer *peer, const struct task_struct *task,
		      enum gpuprof_peer_role role)
{
	peer->pid = task->tgid;
	peer->role = role;
	memcpy(peer->name, task->comm, sizeof(peer->name));
}

/* As gpuprof_record_begin(), with room for a peer if it @has_peer. */
static __always_inline struct gpuprof_thread *
begin_record(struct gpuprof_ring **ring, u8 type,
	     const struct task_struct *task, bool has_peer)
{
	struct gpuprof_thread *out = gpuprof_record_begin(
		ring, type, struct_size(out, peer, has_peer),
		min_t(unsigned int, smp_processor_id(), CPUS_MAX - 1),
		task->tgid);

	if (out)
		out->tid = task->pid;
	return out;
}

static void record_on(const struct task_struct *task, u32 waited_ns,
		      const struct gpuprof_peer *peer)
{
	struct gpuprof_thread *out;
	struct gpuprof_ring *ring;

	out = begin_record(&ring, GPUPROF_REC_THREAD_ON, task, peer);
	if (!out)
		return;

	out->value = waited_ns;
	if (peer) {
		out->peer->pid = peer->pid;
		out->peer->role = peer->role;
		strscpy_pad(out->peer->name, peer->name, sizeof(peer->name));
	}
	gpuprof_record_end(ring, &out->head);
}

/* Returns its time. */
static u64 record_off(const struct task_struct *task, enum gpuprof_pause pause)
{
	struct gpuprof_thread *out;
	struct gpuprof_ring *ring;

	out = begin_record(&ring, GPUPROF_REC_THREAD_OFF, task, false);
	if (!out)
		return gpuprof_now();

	out->value = pause;
	gpuprof_record_end(ring, &out->head);
	return out->head.ts;
}

/* The numbers of 32-bit ARM, which arm64 has no names for. Those over 400 have 64-bit times. */
static enum gpuprof_pause pause_in_arm_call(int number)
{
	switch (number) {
	case 240: /* futex */
	case 422:
		return GPUPROF_PAUSE_LOCK;
	case 162: /* nanosleep */
	case 265: /* clock_nanosleep */
	case 407:
		return GPUPROF_PAUSE_TIMER;
	case 54: /* ioctl */
		return GPUPROF_PAUSE_DRIVER;
	default:
		return GPUPROF_PAUSE_EVENT;
	}
}

/* @task is the current one. */
static enum gpuprof_pause pause_in_call(struct task_struct *task)
{
	int number = syscall_get_nr(task, task_pt_regs(task));

	if (IS_ENABLED(CONFIG_ARM) || in_compat_syscall())
		return IS_ENABLED(CONFIG_X86) ? GPUPROF_PAUSE_EVENT :
						pause_in_arm_call(number);

	switch (number) {
	case __NR_futex:
		return GPUPROF_PAUSE_LOCK;
	case __NR_nanosleep:
	case __NR_clock_nanosleep:
		return GPUPROF_PAUSE_TIMER;
	case __NR_ioctl:
		return GPUPROF_PAUSE_DRIVER;
	default:
		return GPUPROF_PAUSE_EVENT;
	}
}

static enum gpuprof_pause pause_of(struct task_struct *task, bool preempt,
				   unsigned int state)
{
	if (state & TASK_DEAD)
		return GPUPROF_PAUSE_EXITED;
	if (preempt || state == TASK_RUNNING)
		return GPUPROF_PAUSE_PREEMPTED;
	if (task->in_iowait)
		return GPUPROF_PAUSE_IO;
	if ((state & TASK_IDLE) == TASK_UNINTERRUPTIBLE)
		return GPUPROF_PAUSE_KERNEL;
	return pause_in_call(task);
}

static void end_wait(struct thread *thread)
{
	struct cpu_state *state = xchg(&thread->queue, NULL);

	if (state)
		atomic_dec(&state->waiters);
}

/* Another CPU may race with this, which at worst names the wrong holder. */
static void begin_wait(struct thread *thread, unsigned int cpu, u64 now)
{
	struct cpu_state *state = per_cpu_ptr(&cpu_states, cpu);

	if (READ_ONCE(state->running) == thread ||
	    cmpxchg(&thread->queue, NULL, state))
		return;
	if (atomic_inc_return(&state->waiters) == 1) {
		WRITE_ONCE(state->held_ns, 0);
		WRITE_ONCE(state->timed_ns, now);
	}
}

static noinline void time_holder(struct cpu_state *state,
				 const struct task_struct *task)
{
	u64 now = gpuprof_now();
	s64 ns = now - READ_ONCE(state->timed_ns);

	WRITE_ONCE(state->timed_ns, now);
	if (ns > (s64)READ_ONCE(state->held_ns) && !is_idle_task(task)) {
		WRITE_ONCE(state->held_ns, ns);
		name_peer(&state->holder, task, GPUPROF_PEER_HOLDER);
	}
}

static noinline void leave(struct thread *thread, struct task_struct *task,
			   bool preempt, unsigned int state)
{
	enum gpuprof_pause pause = pause_of(task, preempt, state);

	__this_cpu_write(cpu_states.running, NULL);
	WRITE_ONCE(thread->left_ns, record_off(task, pause));
	if (pause == GPUPROF_PAUSE_PREEMPTED)
		begin_wait(thread, smp_processor_id(), thread->left_ns);
	else if (pause == GPUPROF_PAUSE_EXITED)
		WRITE_ONCE(tasks[thread - threads], NULL);
}

static void take_cpu(struct thread *thread)
{
	__this_cpu_write(cpu_states.running, thread);
	record_clock(smp_processor_id());
}

/* A wake-up can come before the thread has left, which then only waits. */
static noinline void arrive(struct thread *thread,
			    const struct task_struct *task)
{
	struct cpu_state *queue = READ_ONCE(thread->queue);
	u64 woken_ns = READ_ONCE(thread->woken_ns);
	s64 waited_ns = gpuprof_now() - max(woken_ns, thread->left_ns);
	const struct gpuprof_peer *peer = NULL;

	if (waited_ns >= LONG_WAIT_NS && queue && READ_ONCE(queue->held_ns))
		peer = &queue->holder;
	else if (woken_ns > thread->left_ns && thread->waker.pid)
		peer = &thread->waker;

	end_wait(thread);
	take_cpu(thread);
	record_on(task, clamp_t(s64, waited_ns, 0, U32_MAX), peer);
}

/* Interrupts are off. */
static void on_switch(void *hook, bool preempt, struct task_struct *prev,
		      struct task_struct *next COMPAT_SWITCH_STATE_ARGUMENT)
{
	struct cpu_state *state = this_cpu_ptr(&cpu_states);
	struct thread *thread = search(next, next);

	if (unlikely(atomic_read(&state->waiters)))
		time_holder(state, prev);
	if (unlikely(state->running)) {
		gpuprof_hook_hit(hook);
		leave(state->running, prev, preempt, compat_switch_state(prev));
	}
	if (unlikely(thread))
		arrive(thread, next);
}

static noinline void wake(void *hook, struct thread *thread,
			  const struct task_struct *task)
{
	u64 now;

	gpuprof_hook_hit(hook);
	now = gpuprof_now();
	thread->waker.pid = 0;
	if (now - READ_ONCE(thread->left_ns) >= LONG_SLEEP_NS && in_task() &&
	    !(current->flags & PF_KTHREAD))
		name_peer(&thread->waker, current, GPUPROF_PEER_WAKER);
	WRITE_ONCE(thread->woken_ns, now);
	begin_wait(thread, task_cpu(task), now);
}

static void on_waking(void *hook, struct task_struct *task)
{
	struct thread *thread = search(task, task);

	if (unlikely(thread))
		wake(hook, thread, task);
}

static void on_frequency(void *hook, unsigned int khz, unsigned int cpu)
{
	struct cpu_state *state = per_cpu_ptr(&cpu_states, cpu);

	gpuprof_hook_hit(hook);
	WRITE_ONCE(state->khz, khz);
	if (READ_ONCE(state->running))
		record_clock(cpu);
}

static struct gpuprof_hook waking = { .name = "sched_waking",
				      .trace = on_waking };
static struct gpuprof_hook context_switch = { .name = "sched_switch",
					      .trace = on_switch,
					      .needs = &waking };
static struct gpuprof_hook frequency = { .name = "cpu_frequency",
					 .trace = on_frequency,
					 .needs = &context_switch };

static void sched_note_thread(void)
{
	struct thread *thread = search(current, NULL);
	struct gpuprof_peer self;

	if (search(current, current) ||
	    !gpuprof_hook_is_attached(&context_switch))
		return;
	if (!thread) {
		has_overflowed = true;
		return;
	}

	*thread = (struct thread){};
	WRITE_ONCE(tasks[thread - threads], current);
	take_cpu(thread);
	name_peer(&self, current, GPUPROF_PEER_SELF);
	record_on(current, 0, &self);
}

static void record_capacity(unsigned int cpu)
{
#if defined(COMPAT_HAS_CPU_SCALE) || defined(CONFIG_X86)
	record_cpu(cpu, GPUPROF_CPU_CAPACITY, arch_scale_cpu_capacity(cpu));
#else
	char path[64];
	u64 capacity;

	/* Once the top clock is known, the capacity changes no more. */
	if (per_cpu(cpu_states, cpu).has_top &&
	    gpuprof_state_has(GPUPROF_REC_CPU, cpu, GPUPROF_CPU_CAPACITY))
		return;

	snprintf(path, sizeof(path),
		 "/sys/devices/system/cpu/cpu%u/cpu_capacity", cpu);
	if (!gpuprof_file_read_u64(path, &capacity))
		record_cpu(cpu, GPUPROF_CPU_CAPACITY, capacity);
#endif
}

/* At boot, cpufreq's driver may come late, and it rescales the capacities. */
static void sched_poll(void)
{
	unsigned int cpu, top_khz;

	if (!gpuprof_hook_is_attached(&context_switch))
		return;

	for_each_online_cpu(cpu) {
		struct cpu_state *state = per_cpu_ptr(&cpu_states, cpu);

		record_capacity(cpu);
		top_khz = state->has_top ? 0 : cpufreq_get_hw_max_freq(cpu);
		if (!top_khz || !gpuprof_hook_is_attached(&frequency))
			continue;

		state->has_top = true;
		record_cpu(cpu, GPUPROF_CPU_TOP, (u64)top_khz * HZ_PER_KHZ);
		cmpxchg(&state->khz, 0, cpufreq_quick_get(cpu));
	}
}

static int sched_start(void)
{
	unsigned int cpu;

	memset(tasks, 0, sizeof(tasks));
	has_overflowed = false;
	for_each_possible_cpu(cpu)
		per_cpu(cpu_states, cpu) = (struct cpu_state){};
	return 0;
}

static void sched_explain(struct gpuprof_props *props)
{
	if (gpuprof_source_explain_hook(props, "threads", &waking) ||
	    gpuprof_source_explain_hook(props, "threads", &context_switch))
		return;

	gpuprof_source_explain_hook(props, "cpu_clock", &frequency);
	if (has_overflowed)
		gpuprof_props_add(
			props,
			"no_some_threads=too many submit or present for all to be followed");
}

static struct gpuprof_hook *const hooks[] = { &waking, &context_switch,
					      &frequency, NULL };

const struct gpuprof_source gpuprof_sched_source = {
	.name = "sched",
	.hooks = hooks,
	.start = sched_start,
	.poll = sched_poll,
	.note_thread = sched_note_thread,
	.explain = sched_explain,
};
