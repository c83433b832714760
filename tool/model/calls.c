// SPDX-License-Identifier: GPL-2.0
/* Adds up what a process tells of its graphics calls, which may be several times a frame. */
#include <math.h>
#include <stdlib.h>

#include "model/calls.h"

#define PROGRAMS_MAX 256

static void add_program(struct calls *calls, uint32_t id)
{
	vec_for_each(each, &calls->programs) {
		if (*each == id)
			return;
	}
	if (calls->programs.count < PROGRAMS_MAX)
		vec_push(&calls->programs, id);
	else
		calls->known &= ~GPUPROF_KNOWS_PROGRAMS;
}

void calls_take(struct calls **to, const struct gpuprof_record *record)
{
	struct calls_told told;
	struct calls *calls;

	if (!*to)
		*to = xmemdup(&(struct calls){ .known = UINT32_MAX },
			      sizeof(**to));
	calls = *to;

	record_calls(record, &told);
	calls->known &= told.known;
	for (size_t i = 0; i < GPUPROF_SUMS; i++)
		calls->sums[i] += (double)told.sums[i];
	for (size_t i = 0;
	     i < told.program_count && calls->known & GPUPROF_KNOWS_PROGRAMS;
	     i++)
		add_program(calls, told.programs[i]);
}

double calls_sum(const struct calls *calls, enum gpuprof_sum sum)
{
	return calls && calls->known >> sum & 1 ? calls->sums[sum] : NAN;
}

/* Of those from @first to @last that the process's APIs have. */
static double total(const struct calls *calls, enum gpuprof_sum first,
		    enum gpuprof_sum last)
{
	double ns = NAN;

	for (enum gpuprof_sum sum = first; sum <= last; sum++) {
		if (!isnan(calls_sum(calls, sum)))
			ns = fmax(ns, 0) + calls->sums[sum];
	}
	return ns;
}

double calls_ns(const struct calls *calls, enum call_kind kind)
{
	if (kind == CALL_COMPILE)
		return total(calls, GPUPROF_SUM_COMPILE_NS,
			     GPUPROF_SUM_LINK_NS);
	return calls_sum(calls, kind == CALL_DRAW ? GPUPROF_SUM_DRAW_NS :
						    GPUPROF_SUM_UPLOAD_NS);
}

double calls_driver_ns(const struct calls *calls)
{
	return total(calls, GPUPROF_SUM_DRAW_NS, GPUPROF_SUM_SUBMIT_NS);
}

double calls_programs(const struct calls *calls)
{
	return calls && calls->known & GPUPROF_KNOWS_PROGRAMS ?
		       (double)calls->programs.count :
		       NAN;
}

void calls_free(struct calls *calls)
{
	if (calls)
		free(calls->programs.items);
	free(calls);
}
