// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "model/usage.h"

#define RESIDENCES_MAX 256

static void charge(struct user *user, struct span span)
{
	/* Jobs that overlap count once, so each is kept while one could still do so. */
	if (user->recent.list.count % TRACK_LEAST == TRACK_LEAST - 1)
		user->ns += spans_drop_before(
			&user->recent,
			user->recent.list.count > TRACK_MOST ?
				span.begin_ns :
				span.end_ns - MIN(span.end_ns, TRACK_KEEP_NS));
	spans_add(&user->recent, span);
}

void usage_add_stint(struct usage *usage, uint8_t gpu,
		     const struct stint *stint, const char *name,
		     struct span span)
{
	struct gpu_usage *its = &usage->gpus[gpu];
	struct user *user = map_get(&its->by_pid, stint->pid);

	span = span_clip(stint->span, span);
	if (span_ns(span) == 0)
		return;
	if (!user) {
		user = xmemdup(&(struct user){ .pid = stint->pid },
			       sizeof(*user));
		map_put(&its->by_pid, stint->pid, user);
		vec_push(&its->users, user);
	}
	if (name && !user->name)
		user->name = xstrdup(name);
	its->has_estimate |= stint->flags & GPUPROF_JOB_ESTIMATE;
	charge(&its->all, span);
	span.end_ns -= MIN(stint->yielded_ns, span.end_ns - span.begin_ns);
	charge(user, span);
}

static void reside(struct gpu_usage *its, const struct gpu *gpu, uint64_t now,
		   struct span span)
{
	const struct residence more = {
		gpu->is_off ? 0 : gpu_clock_hz(gpu),
		span_ns(span_clip((struct span){ its->since_ns, now }, span))
	};

	its->since_ns = now;
	if (more.ns == 0 || (!more.hz && !gpu->is_off))
		return;
	vec_for_each(residence, &its->residences) {
		if (residence->hz == more.hz) {
			residence->ns += more.ns;
			return;
		}
	}
	if (its->residences.count < RESIDENCES_MAX)
		vec_push(&its->residences, more);
}

/* Call it with each record but descriptors, before the @system has taken that. */
void usage_advance(struct usage *usage, const struct system *system,
		   const struct gpuprof_record *record, struct span span)
{
	if (!usage->seen.begin_ns)
		usage->seen.begin_ns = record->ts;
	usage->seen.end_ns = MAX(usage->seen.end_ns, record->ts);
	if (record_changes_gpu(record))
		reside(&usage->gpus[record->unit], &system->gpus[record->unit],
		       record->ts, span_clip(usage->seen, span));
}

static int busiest_first(const void *a, const void *b)
{
	const struct user *x = *(struct user *const *)a,
			  *y = *(struct user *const *)b;

	return (x->ns < y->ns) - (x->ns > y->ns);
}

static int longest_first(const void *a, const void *b)
{
	const struct residence *x = a, *y = b;

	return (x->ns < y->ns) - (x->ns > y->ns);
}

void usage_finish(struct usage *usage, const struct system *system,
		  struct span span)
{
	span = span_clip(usage->seen, span);
	usage->ns = span_ns(span);

	for (size_t gpu = 0; gpu < GPUPROF_MAX_GPUS; gpu++) {
		struct gpu_usage *its = &usage->gpus[gpu];

		reside(its, &system->gpus[gpu], span.end_ns, span);
		its->all.ns += spans_drop_before(&its->all.recent, UINT64_MAX);
		vec_for_each(user, &its->users)
			(*user)->ns +=
				spans_drop_before(&(*user)->recent, UINT64_MAX);
		if (its->users.count)
			qsort(its->users.items, its->users.count,
			      sizeof(struct user *), busiest_first);
		if (its->residences.count)
			qsort(its->residences.items, its->residences.count,
			      sizeof(struct residence), longest_first);
	}
}

static void user_free(void *data)
{
	struct user *user = data;

	free(user->name);
	free(user->recent.list.items);
	free(user);
}

void usage_free(struct usage *usage)
{
	for (struct gpu_usage *its = usage->gpus;
	     its < usage->gpus + GPUPROF_MAX_GPUS; its++) {
		map_free(&its->by_pid, user_free);
		free(its->all.recent.list.items);
		free(its->users.items);
		free(its->residences.items);
	}
}
