// SPDX-License-Identifier: MIT
#include <pthread.h>
#include <string.h>
#include <sys/param.h>

#include "layer/tally.h"

/* With these, a batch cannot overflow. */
#define PROGRAMS_MAX 256
#define PASSES_MAX 128
#define SLOW_CALLS_MAX 16

/* A call that takes this long is told by name. */
#define SLOW_NS NS_PER_MS

_Atomic uint64_t tally_sums[GPUPROF_SUMS];
_Atomic uint32_t tally_round;
static _Atomic uint32_t known, doubted;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Under the lock. */
static struct lists {
	uint32_t programs[PROGRAMS_MAX];
	uint32_t program_count;
	uint32_t pass_ns[PASSES_MAX];
	uint32_t pass_count;
	struct slow_call {
		const char *name;
		uint64_t begin_ns;
		uint64_t end_ns;
	} slow_calls[SLOW_CALLS_MAX];
	uint32_t slow_count;
} lists;

void tally_end_timing(const struct timing *timing)
{
	uint64_t now = now_ns();

	tally_add(timing->sum, now - timing->begin_ns);
	if (now - timing->begin_ns < SLOW_NS)
		return;

	pthread_mutex_lock(&lock);
	if (lists.slow_count < SLOW_CALLS_MAX)
		lists.slow_calls[lists.slow_count++] =
			(struct slow_call){ timing->name, timing->begin_ns,
					    now };
	pthread_mutex_unlock(&lock);
}

/* From now on. */
void tally_know(uint32_t bits)
{
	known |= bits;
}

/* Until they are next told. */
void tally_doubt(uint32_t bits)
{
	doubted |= bits;
}

void tally_add_program(uint32_t program)
{
	uint32_t i = 0;

	pthread_mutex_lock(&lock);
	while (i < lists.program_count && lists.programs[i] != program)
		i++;
	if (i == PROGRAMS_MAX)
		tally_doubt(GPUPROF_KNOWS_PROGRAMS);
	else if (i == lists.program_count)
		lists.programs[lists.program_count++] = program;
	pthread_mutex_unlock(&lock);
}

void tally_add_pass(uint64_t ns)
{
	tally_add(GPUPROF_SUM_PASS_NS, ns);
	pthread_mutex_lock(&lock);
	if (lists.pass_count < PASSES_MAX)
		lists.pass_ns[lists.pass_count++] = MIN(ns, UINT32_MAX);
	pthread_mutex_unlock(&lock);
}

static void tell_slow_calls(struct batch *batch)
{
	uint64_t now = lists.slow_count ? now_ns() : 0;

	for (uint32_t i = 0; i < lists.slow_count; i++) {
		const struct slow_call *call = &lists.slow_calls[i];
		const struct gpuprof_mark_range range = {
			now - call->end_ns, call->end_ns - call->begin_ns
		};

		batch_begin(batch, GPUPROF_MARK_RANGE);
		batch_put(batch, &range, sizeof(range));
		batch_put(batch, call->name, strlen(call->name));
	}
}

static void tell_sums(struct batch *batch)
{
	struct gpuprof_mark_calls calls = {
		.known = known & ~atomic_exchange(&doubted, 0),
		.programs = lists.program_count,
		.passes = lists.pass_count
	};
	uint64_t sums[GPUPROF_SUMS];
	size_t given = 0;

	for (size_t i = 0; i < GPUPROF_SUMS; i++)
		sums[i] = tally_sums[i] ? atomic_exchange(&tally_sums[i], 0) :
					  0;
	sums[GPUPROF_SUM_CALLS] += sums[GPUPROF_SUM_STATE_CHANGES];
	for (size_t i = 0; i < GPUPROF_SUMS; i++) {
		if (sums[i] && calls.known >> i & 1) {
			calls.given |= 1U << i;
			sums[given++] = sums[i];
		}
	}

	batch_begin(batch, GPUPROF_MARK_CALLS);
	batch_put(batch, &calls, sizeof(calls));
	batch_put(batch, sums, given * sizeof(*sums));
	batch_put(batch, lists.programs, calls.programs * sizeof(uint32_t));
	batch_put(batch, lists.pass_ns, calls.passes * sizeof(uint32_t));
}

static void empty_lists(void)
{
	lists.program_count = 0;
	lists.pass_count = 0;
	lists.slow_count = 0;
	tally_round++;
}

void tally_tell(struct batch *batch)
{
	pthread_mutex_lock(&lock);
	tell_slow_calls(batch);
	tell_sums(batch);
	empty_lists();
	pthread_mutex_unlock(&lock);
}

/* A child has done nothing yet, and the thread that held the lock is not in it. */
static void start_over(void)
{
	pthread_mutex_init(&lock, NULL);
	for (size_t i = 0; i < GPUPROF_SUMS; i++)
		tally_sums[i] = 0;
	doubted = 0;
	empty_lists();
}

__attribute__((constructor)) static void watch_forks(void)
{
	pthread_atfork(NULL, NULL, start_over);
}
