// SPDX-License-Identifier: GPL-2.0
/*
 * Holds what a session recorded against itself. Jobs come from probes, cycles from
 * counters and the clock from a third source, so each is a witness for the others.
 */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/selection.h"
#include "model/selftest.h"

/* A job's time also has its interrupt's latency, in which the GPU counts nothing. */
#define AGREEMENT_LEAST 0.5
#define AGREEMENT_MOST 1.1
/* Fewer cycles than this may be the driver's own housekeeping. */
#define WORK_CYCLES 1e7

static const char CYCLES[] = "gpu_cycles";

struct gpu_facts {
	uint64_t events; /* of work, from probes */
	uint64_t queued;
	uint64_t paired;
	uint64_t samples;
	uint64_t bad_samples;
	uint64_t busy_until_ns;
	bool is_past_backlog;
	double expected_cycles; /* from the busy time and the clock */
	double cycles; /* NAN if a sample could not say */
};

struct facts {
	struct gpu_facts gpus[GPUPROF_MAX_GPUS];
	struct map unfinished; /* for each job, &queued or &started */
	struct props sources[UINT8_MAX + 1];
	struct selection selection;
	uint64_t frames;
};

static char queued, started;

static const struct system *system_of(const struct facts *facts)
{
	return frames_system(facts->selection.frames);
}

static void take_job(struct facts *facts, const struct gpuprof_job *job)
{
	struct gpu_facts *gpu = &facts->gpus[job->head.unit];
	const void *stage = map_take(&facts->unfinished, job->id);

	gpu->events++;
	if (job->head.type == GPUPROF_REC_JOB_QUEUED) {
		gpu->queued++;
		map_put(&facts->unfinished, job->id, &queued);
	} else if (job->head.type == GPUPROF_REC_JOB_START ||
		   job->flags & GPUPROF_JOB_PREEMPTED) {
		if (stage)
			map_put(&facts->unfinished, job->id, &started);
	} else if (stage) {
		gpu->paired += stage == &started ||
			       job->flags & GPUPROF_JOB_ABORTED;
	}
}

static void take_sample(struct facts *facts,
			const struct gpuprof_sample *sample)
{
	struct layout *layout = system_layout(system_of(facts), sample);
	double variables[METRIC_FIRST_COUNTER + GPUPROF_MAX_COUNTERS] = {};
	struct gpu_facts *gpu = &facts->gpus[sample->head.unit];

	gpu->samples++;
	if (layout &&
	    layout_counts(layout, sample, variables + METRIC_FIRST_COUNTER))
		gpu->cycles +=
			expr_eval(layout_metric(layout, CYCLES), variables);
	else
		gpu->bad_samples++;

	/* Jobs from before the session count cycles, but have no busy time. */
	if (gpu->paired && !gpu->is_past_backlog) {
		gpu->is_past_backlog = true;
		gpu->cycles = 0;
		gpu->expected_cycles = 0;
		gpu->busy_until_ns = sample->head.ts;
	}
}

static int take_record(void *data, const struct gpuprof_record *record)
{
	struct facts *facts = data;

	if (record->type >= GPUPROF_REC_JOB_QUEUED &&
	    record->type <= GPUPROF_REC_JOB_END)
		take_job(facts, record_as(gpuprof_job, record));
	else if (record->type == GPUPROF_REC_KICK ||
		 record->type == GPUPROF_REC_BUSY)
		facts->gpus[record->unit].events++;
	else if (record->type == GPUPROF_REC_COUNTERS)
		take_sample(facts, record_as(gpuprof_sample, record));
	else if (record->type == GPUPROF_REC_SOURCE)
		record_props(record, &facts->sources[record->unit]);
	return 0;
}

static void take_stint(void *data, uint8_t index, const struct stint *stint)
{
	struct facts *facts = data;
	struct gpu_facts *gpu = &facts->gpus[index];
	const struct span fresh = { MAX(stint->span.begin_ns,
					gpu->busy_until_ns),
				    stint->span.end_ns };

	gpu->busy_until_ns = MAX(gpu->busy_until_ns, fresh.end_ns);
	gpu->expected_cycles +=
		span_ns(fresh) / 1e9 *
		(double)gpu_clock_hz(&system_of(facts)->gpus[index]);
}

static int take_frame(void *data, const struct system *system,
		      const struct frame *frame)
{
	((struct facts *)data)->frames++;
	return 0;
}

/* It takes over @detail. */
static void add(struct selftest *selftest, const char *name, int gpu,
		enum outcome outcome, char *detail)
{
	vec_push(&selftest->checks,
		 ((struct check){ name, gpu, outcome, detail }));
}

static enum outcome outcome_of(bool is_testable, bool is_right)
{
	return !is_testable ? OUTCOME_UNTESTED :
	       is_right	    ? OUTCOME_PASS :
			      OUTCOME_FAIL;
}

static void judge_cycles(struct selftest *selftest, int index,
			 const struct gpu_facts *gpu)
{
	double agreement = gpu->cycles / gpu->expected_cycles;

	if (!gpu->samples || gpu->bad_samples || isnan(gpu->cycles))
		add(selftest, "cycles", index, OUTCOME_UNTESTED,
		    xstrdup("they were not all counted"));
	else if (gpu->expected_cycles < WORK_CYCLES)
		add(selftest, "cycles", index, OUTCOME_UNTESTED,
		    xasprintf(
			    "%.0f were counted, with too little work at a known clock",
			    gpu->cycles));
	else
		add(selftest, "cycles", index,
		    outcome_of(true, agreement >= AGREEMENT_LEAST &&
					     agreement <= AGREEMENT_MOST),
		    xasprintf(
			    "%.0f were counted, which is %.1f%% of the busy time at the clock",
			    gpu->cycles, 100 * agreement));
}

static void judge_gpu(struct selftest *selftest, int index,
		      const struct gpu_facts *gpu, const struct props *props)
{
	const char *no_counters = props_get(props, "no_counters");
	bool has_worked = gpu->events || gpu->cycles >= WORK_CYCLES;

	selftest->saw_work |= has_worked;
	add(selftest, "probes", index, outcome_of(has_worked, gpu->events),
	    gpu->events ?
		    xasprintf("%" PRIu64 " records of work", gpu->events) :
	    has_worked ?
		    xstrdup("the counters show work, and no probe saw it") :
		    xstrdup("it had no work"));
	add(selftest, "jobs", index,
	    outcome_of(gpu->queued, gpu->paired == gpu->queued),
	    xasprintf("%" PRIu64 " of %" PRIu64
		      " that were queued then started and ended",
		      gpu->paired, gpu->queued));
	add(selftest, "counters", index,
	    outcome_of(gpu->samples, !gpu->bad_samples),
	    !gpu->samples && no_counters ?
		    xstrdup(no_counters) :
		    xasprintf("%" PRIu64 " of %" PRIu64 " samples were whole",
			      gpu->samples - gpu->bad_samples, gpu->samples));
	judge_cycles(selftest, index, gpu);
}

/* Every source of jobs says so in these words, if it cannot follow them for want of a function. */
static void judge_source(struct selftest *selftest, const struct props *source)
{
	props_for_each(prop, source) {
		if (!strncmp(prop->key, "no_job", strlen("no_job")) &&
		    strstr(prop->value, "()"))
			add(selftest, "probes", -1, OUTCOME_FAIL,
			    xstrdup(prop->value));
	}
}

static void judge(struct selftest *selftest, const struct facts *facts,
		  const struct tally *tally)
{
	for (int i = 0; i < GPUPROF_MAX_GPUS; i++) {
		const struct props *props = &system_of(facts)->gpus[i].props;

		if (props->list.count)
			judge_gpu(selftest, i, &facts->gpus[i], props);
	}
	for (size_t i = 0; i < ARRAY_SIZE(facts->sources); i++)
		judge_source(selftest, &facts->sources[i]);
	add(selftest, "frames", -1, outcome_of(facts->frames, true),
	    xasprintf("%" PRIu64 " were seen", facts->frames));
	add(selftest, "losses", -1, outcome_of(true, !tally->lost),
	    xasprintf("%" PRIu64 " records were lost", tally->lost));
}

int selftest_read(struct selftest *selftest, struct chunks *chunks)
{
	const struct criteria all = { .all = true,
				      .display = SELECTION_ANY,
				      .gpu = SELECTION_ANY };
	struct facts *facts = xcalloc(1, sizeof(*facts));
	struct tally tally = {};
	int err;

	facts->selection = (struct selection){ &all, take_frame, take_stint,
					       take_record, .data = facts };
	err = selection_read(&facts->selection, chunks, &tally);
	if (!err)
		judge(selftest, facts, &tally);

	for (size_t i = 0; i < ARRAY_SIZE(facts->sources); i++)
		props_free(&facts->sources[i]);
	map_free(&facts->unfinished, NULL);
	selection_free(&facts->selection);
	free(facts);
	return err;
}

bool selftest_has_passed(const struct selftest *selftest)
{
	vec_for_each(check, &selftest->checks) {
		if (check->outcome == OUTCOME_FAIL)
			return false;
	}
	return selftest->saw_work;
}

void selftest_free(struct selftest *selftest)
{
	vec_for_each(check, &selftest->checks)
		free(check->detail);
	free(selftest->checks.items);
}
