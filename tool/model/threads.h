/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_THREADS_H
#define GPUPROF_MODEL_THREADS_H

#include "model/system.h"
#include "model/track.h"

/* Beside each enum gpuprof_pause. */
#define THREAD_RUNNING 0xff

/**
 * struct step - what a thread does from a time on
 * @ns: that time
 * @state: THREAD_RUNNING, or why it is not. One that has been woken is preempted.
 * @cpu: the rest is for one that is running
 * @capacity: that CPU's, or 0
 * @mhz: its clock, or 0
 * @speed: as cpu_speed() gives it
 */
struct step {
	uint64_t ns;
	uint8_t state;
	uint8_t cpu;
	uint16_t capacity;
	float mhz;
	float speed;
};

/* Who was behind the wait, or the sleep, that ended at @ns. */
struct meeting {
	uint64_t ns;
	struct gpuprof_peer peer;
};

struct thread {
	uint32_t tid;
	DECLARE_VEC(struct step, steps);
	DECLARE_VEC(struct meeting, meetings);
};

/* Those of one process that submit or present. All zeros is none. */
struct threads {
	DECLARE_VEC(struct thread, list);
};

void threads_take(struct threads *threads, const struct gpuprof_thread *record,
		  const struct cpu *cpu, uint64_t whole_ns);
void threads_change_cpu(struct threads *threads,
			const struct gpuprof_record *record,
			const struct cpu *cpu);
void threads_lose(struct threads *threads, uint64_t since_ns);
const struct gpuprof_peer *thread_peer(const struct thread *thread, uint64_t ns,
				       enum gpuprof_peer_role role);
void threads_free(struct threads *threads);

#endif
