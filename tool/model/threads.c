// SPDX-License-Identifier: GPL-2.0
/* What a process's threads have been doing of late. */
#include <stdlib.h>
#include <string.h>

#include "model/threads.h"

/* As many as the module follows. */
#define THREADS_MAX 512

static void thread_free(struct thread *thread)
{
	free(thread->steps.items);
	free(thread->meetings.items);
}

static const struct step *last_step(const struct thread *thread)
{
	return thread->steps.count ?
		       &thread->steps.items[thread->steps.count - 1] :
		       NULL;
}

/* A new one takes the place of the one that has been still for longest, if it may. */
static struct thread *find_or_add(struct threads *threads, uint32_t tid,
				  uint64_t now)
{
	struct thread *stillest = NULL;

	vec_for_each(thread, &threads->list) {
		if (thread->tid == tid)
			return thread;
		if (!stillest ||
		    last_step(thread)->ns < last_step(stillest)->ns)
			stillest = thread;
	}
	if (stillest && (threads->list.count == THREADS_MAX ||
			 (last_step(stillest)->state == GPUPROF_PAUSE_EXITED &&
			  now > last_step(stillest)->ns + TRACK_KEEP_NS))) {
		thread_free(stillest);
		*stillest = threads->list.items[--threads->list.count];
	}
	vec_push(&threads->list, (struct thread){ .tid = tid });
	return &threads->list.items[threads->list.count - 1];
}

static void add_step(struct thread *thread, uint64_t ns, uint8_t state,
		     uint8_t number, const struct cpu *cpu)
{
	const struct step *last = last_step(thread);
	const struct step step = {
		.ns = last ? MAX(ns, last->ns) : ns,
		.state = state,
		.cpu = number,
		.capacity = (uint16_t)cpu->values[GPUPROF_CPU_CAPACITY],
		.mhz = (float)cpu->values[GPUPROF_CPU_CLOCK] / 1e6F,
		.speed = (float)cpu_speed(cpu),
	};

	track_push(&thread->steps, step);
}

/*
 * No record has been missed since @whole_ns. So a thread's first after that also
 * says what it has been doing since then.
 */
void threads_take(struct threads *threads, const struct gpuprof_thread *record,
		  const struct cpu *cpu, uint64_t whole_ns)
{
	const struct gpuprof_record *head = &record->head;
	struct thread *thread = find_or_add(threads, record->tid, head->ts);
	const struct gpuprof_peer *peer = record_peer(head);
	bool is_on = head->type == GPUPROF_REC_THREAD_ON;
	const struct step *last = last_step(thread);

	if ((!last || last->ns < whole_ns) && head->ts > whole_ns &&
	    !(peer && peer->role == GPUPROF_PEER_SELF))
		add_step(thread, whole_ns,
			 is_on ? GPUPROF_PAUSE_EVENT : THREAD_RUNNING,
			 head->unit, cpu);

	if (!is_on) {
		add_step(thread, head->ts,
			 MIN(record->value, GPUPROF_PAUSE_EVENT), head->unit,
			 cpu);
		return;
	}
	if (record->value && last_step(thread) &&
	    last_step(thread)->state != GPUPROF_PAUSE_PREEMPTED)
		add_step(thread, head->ts - MIN(head->ts, record->value),
			 GPUPROF_PAUSE_PREEMPTED, head->unit, cpu);
	add_step(thread, head->ts, THREAD_RUNNING, head->unit, cpu);
	if (peer)
		track_push(&thread->meetings,
			   ((struct meeting){ last_step(thread)->ns, *peer }));
}

/* The CPU of @record has a new speed. */
void threads_change_cpu(struct threads *threads,
			const struct gpuprof_record *record,
			const struct cpu *cpu)
{
	vec_for_each(thread, &threads->list) {
		if (last_step(thread)->state == THREAD_RUNNING &&
		    last_step(thread)->cpu == record->unit)
			add_step(thread, record->ts, THREAD_RUNNING,
				 record->unit, cpu);
	}
}

/* A thread that seems busy may have gone to sleep unseen. Its next record will tell. */
void threads_lose(struct threads *threads, uint64_t since_ns)
{
	const struct cpu none = {};

	vec_for_each(thread, &threads->list) {
		if (last_step(thread)->state != GPUPROF_PAUSE_EXITED)
			add_step(thread, since_ns, GPUPROF_PAUSE_EVENT, 0,
				 &none);
	}
}

/* Who, in @role, was behind its getting a CPU at @ns; or NULL. */
const struct gpuprof_peer *thread_peer(const struct thread *thread, uint64_t ns,
				       enum gpuprof_peer_role role)
{
	const struct meeting *meeting;

	if (!thread->meetings.count)
		return NULL;
	meeting = &thread->meetings.items[track_find(&thread->meetings, ns)];
	return meeting->ns == ns && meeting->peer.role == role ?
		       &meeting->peer :
		       NULL;
}

void threads_free(struct threads *threads)
{
	vec_for_each(thread, &threads->list)
		thread_free(thread);
	free(threads->list.items);
}
