// SPDX-License-Identifier: GPL-2.0
/* What a summary says of a run. */
#include <math.h>
#include <string.h>

#include "model/overview.h"

const char *const overview_figures[OVERVIEW_FIGURES] = {
	"frame_time", "cpu_time",   "gpu_time",	  "present_time",
	"bandwidth",  "draw_calls", "driver_time"
};
const char *const overview_statistics[OVERVIEW_STATISTICS] = { "median", "p90",
							       "p99", "max",
							       "mean" };

void overview_plan(struct overview *overview, struct plan *plan)
{
	static const char *const names[KEY_CAUSE] = {
		"frames",      "duration",   "fps",    "median_budget",
		"late_frames", "late_rate",  "jitter", "memory_growth",
		"max_memory",  "first_frame"
	};
	char name[MEASURE_NAME_MAX];

	for (size_t key = 0; key < KEYS; key++) {
		size_t spread = key - KEY_SPREAD;

		if (key < KEY_CAUSE)
			snprintf(name, sizeof(name), "%s", names[key]);
		else if (key < KEY_SPREAD)
			measure_name_cause(name, key - KEY_CAUSE);
		else
			snprintf(
				name, sizeof(name), "%s_%s",
				overview_statistics[spread %
						    OVERVIEW_STATISTICS],
				overview_figures[spread / OVERVIEW_STATISTICS]);
		overview->measures[key] = measure_called(plan, name);
	}
}

void overview_causes(const struct overview *overview,
		     const struct series *series, size_t counts[CAUSES])
{
	for (enum cause cause = 0; cause < CAUSES; cause++)
		counts[cause] = (size_t)fmax(
			measure_value(&overview->measures[KEY_CAUSE + cause],
				      series),
			0);
}

static void list_lacks(const struct props *props, lack_handler handler,
		       void *data)
{
	if (props_get(props, "no_gpu"))
		return;
	props_for_each(prop, props) {
		if (props_missing_feature(prop))
			handler(data, props_missing_feature(prop), prop->value);
	}
}

/* A source for another vendor's GPU lacks nothing. */
void overview_lacks(const struct run *run, lack_handler handler, void *data)
{
	const struct system *system = run_system(run);
	bool has_gpu = false, has_sched = false;

	for (const struct gpu *gpu = system->gpus;
	     gpu < system->gpus + GPUPROF_MAX_GPUS; gpu++) {
		has_gpu |= !!gpu->model;
		list_lacks(&gpu->props, handler, data);
	}
	if (!has_gpu)
		handler(data, "gpu",
			"no GPU that gpuprof knows was bound to its driver");

	for (size_t i = 0; i < ARRAY_SIZE(run->sources); i++) {
		const char *name = props_get(&run->sources[i], "name");

		has_sched |= name && !strcmp(name, "sched");
		list_lacks(&run->sources[i], handler, data);
	}
	if (!has_sched)
		handler(data, "threads",
			"the module that made the capture had no sched source");
}
