// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "views/summary.h"
#include "views/table.h"

enum {
	AT_PROCESS,
	AT_PID,
	AT_DISPLAY,
	AT_GPU,
	AT_NAME,
	AT_VALUE,
	AT_UNIT,
	AT_TEXT,
	AT_ESTIMATE,
	COLUMNS
};

static const struct column columns[COLUMNS] = {
	{ .name = "process" }, { .name = "pid" },  { .name = "display" },
	{ .name = "gpu" },     { .name = "name" }, { .name = "value" },
	{ .name = "unit" },    { .name = "text" }, { .name = "estimate" },
};

/* The first cells say what the next rows are about. */
struct sheet {
	struct table table;
	struct cell cells[COLUMNS];
};

static void put(struct sheet *rows, const char *name, struct cell value,
		const char *unit, const char *text)
{
	rows->cells[AT_NAME] = cell_text(name);
	rows->cells[AT_VALUE] = value;
	rows->cells[AT_UNIT] = cell_text(unit);
	rows->cells[AT_TEXT] = cell_text(text);
	rows->cells[AT_ESTIMATE] = cell_bool(value.is_estimate);
	table_put_row(&rows->table, rows->cells);
}

static void set_subject(struct sheet *rows, const char *process, uint32_t pid,
			struct cell display, struct cell gpu)
{
	rows->cells[AT_PROCESS] = cell_text(process);
	rows->cells[AT_PID] = cell_nonzero(pid);
	rows->cells[AT_DISPLAY] = display;
	rows->cells[AT_GPU] = gpu;
}

static void put_series(struct sheet *rows, const struct overview *overview,
		       const struct series *series)
{
	static const char *const paces[SERIES_PACES] = { "paced_1", "paced_2",
							 "paced_3",
							 "paced_slower" };
	uint8_t display = series->first.head.unit;

	set_subject(rows, series->process, series->first.head.pid,
		    display == GPUPROF_NO_DISPLAY ? CELL_NONE :
						    cell_count(display),
		    CELL_NONE);
	for (const struct measure *measure = overview->measures;
	     measure < overview->measures + KEYS; measure++)
		put(rows, measure->name, summary_cell(measure, series),
		    measure->unit, NULL);
	for (size_t i = 0; i < SERIES_PACES; i++)
		put(rows, paces[i],
		    series->display.refresh_ns ? cell_count(series->paces[i]) :
						 CELL_NONE,
		    NULL, NULL);
	put(rows, "idle_time", cell_real(series->idle_ns / NS_PER_S, 3), "s",
	    NULL);
}

static struct cell cell_share(const struct run *run, double ns,
			      bool is_estimate)
{
	struct cell cell = cell_real(100 * ns / run->usage.ns, 3);

	cell.is_estimate = is_estimate;
	return cell;
}

static void put_gpu(struct sheet *rows, const struct run *run, size_t gpu)
{
	const struct gpu_usage *its = &run->usage.gpus[gpu];
	char *name = gpu_describe(&run_system(run)->gpus[gpu]);

	set_subject(rows, NULL, 0, CELL_NONE, cell_count(gpu));
	put(rows, "model", CELL_NONE, NULL, name);
	put(rows, "busy",
	    its->users.count ? cell_share(run, its->all.ns, its->has_estimate) :
			       CELL_NONE,
	    "%", NULL);
	free(name);
	vec_for_each(residence, &its->residences) {
		name = residence->hz ? xasprintf("%.6g MHz",
						 (double)residence->hz / 1e6) :
				       xstrdup("off");
		put(rows, "clock_share", cell_share(run, residence->ns, false),
		    "%", name);
		free(name);
	}
	vec_for_each(user, &its->users) {
		set_subject(rows, (*user)->name, (*user)->pid, CELL_NONE,
			    cell_count(gpu));
		put(rows, "gpu_share",
		    cell_share(run, (*user)->ns, its->has_estimate), "%", NULL);
	}
}

static void put_lack(void *rows, const char *feature, const char *why)
{
	char *name = xasprintf("no_%s", feature);

	put(rows, name, CELL_NONE, NULL, why);
	free(name);
}

static struct cell cell_since_boot(const struct run *run, uint64_t ns)
{
	return run_system(run)->began_at_boot && ns ?
		       cell_real((double)ns / NS_PER_S, 6) :
		       CELL_NONE;
}

static void put_cost(struct sheet *rows, const struct cost *cost)
{
	double known = cost->ns > 0 ? 1 : NAN;

	put(rows, "cost_time", cell_real(known * cost->ns / NS_PER_S, 6), "s",
	    NULL);
	put(rows, "cost_hits", cell_real(known * cost->hits, 0), NULL, NULL);
	put(rows, "cost_samples", cell_real(known * cost->samples, 0), NULL,
	    NULL);
	put(rows, "cost_sampling",
	    cell_real(known * cost->sampling_ns / NS_PER_MS, 3), "ms", NULL);
}

void summary_put_rows(FILE *out, enum format format,
		      const struct overview *overview, const struct run *run)
{
	struct sheet rows = { .table = { out, format, columns, COLUMNS,
					 false } };

	props_for_each(prop, &run_system(run)->board)
		put(&rows, prop->key, CELL_NONE, NULL, prop->value);
	put(&rows, "boot_first_frame",
	    cell_since_boot(run, run->first_frame_ns), "s", NULL);
	put(&rows, "boot_first_job", cell_since_boot(run, run->first_job_ns),
	    "s", NULL);
	put(&rows, "lost_records", cell_count(run->tally.lost), NULL, NULL);
	put(&rows, "lost_parts",
	    cell_count(run->tally.gaps +
		       (!run->tally.ended && !run->tally.is_excerpt)),
	    NULL, NULL);
	put_cost(&rows, &run->cost);
	overview_lacks(run, put_lack, &rows);

	vec_for_each(series, &run->series)
		put_series(&rows, overview, *series);
	for (size_t gpu = 0; gpu < GPUPROF_MAX_GPUS; gpu++) {
		if (run_system(run)->gpus[gpu].model)
			put_gpu(&rows, run, gpu);
	}
}
