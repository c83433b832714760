// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "model/system.h"

/* A module that loads later than this was loaded by hand. */
#define BOOT_NS (120 * NS_PER_S)

static uint64_t layout_key(uint8_t gpu, uint32_t number)
{
	return (uint64_t)gpu << 32 | number;
}

static void add_layout(struct system *system,
		       const struct gpuprof_layout *record)
{
	uint64_t key = layout_key(record->head.unit, record->head.pid);
	struct gpu *gpu = &system->gpus[record->head.unit];
	struct layout *layout;

	if (map_get(&system->layouts, key))
		return;
	if (!gpu->model)
		gpu->model = catalogue_model_for(&gpu->props);

	layout = xcalloc(1, sizeof(*layout));
	layout->gpu = gpu;
	for (uint32_t i = 0; i < record->count; i++)
		vec_push(&layout->ids.list, record->ids[i]);
	map_put(&system->layouts, key, layout);
}

static void read_session(struct system *system,
			 const struct gpuprof_record *record)
{
	struct props props = {};
	const char *boundary, *starter;

	record_props(record, &props);
	boundary = props_get(&props, "boundary");
	for (size_t i = 0; boundary && i < ARRAY_SIZE(boundary_names); i++) {
		if (!strcmp(boundary, boundary_names[i]))
			system->boundary = i;
	}
	starter = props_get(&props, "started_by");
	system->began_at_boot = starter && !strcmp(starter, "parameters");
	system->names_process = props_get(&props, "process") ||
				props_get(&props, "process_pid") ||
				props_get(&props, "command_pid");
	props_free(&props);
}

static void read_source(struct system *system,
			const struct gpuprof_record *record)
{
	struct props props = {};

	record_props(record, &props);
	system->lacks_jobs |= props_get(&props, "no_jobs") &&
			      !props_get(&props, "no_gpu");
	props_free(&props);
}

static void read_board(struct system *system,
		       const struct gpuprof_record *record)
{
	const char *budget;

	record_props(record, &system->board);
	budget = props_get(&system->board, "frame_budget_us");
	system->budget_ns =
		budget ? 1000ULL * (uint32_t)strtoul(budget, NULL, 10) : 0;
}

static void set_heat(struct gpu *gpu, unsigned int way,
		     const struct gpuprof_value *value)
{
	gpu->heat &= ~(1U << way);
	gpu->heat |= !!(value->flags & GPUPROF_VALUE_THERMAL) << way;
}

/* With a record for which record_changes_gpu() holds. */
void gpu_update(struct gpu *gpu, const struct gpuprof_value *value)
{
	uint8_t type = value->head.type;

	if (type == GPUPROF_REC_CLOCK) {
		if (value->kind < ARRAY_SIZE(gpu->clock_hz))
			gpu->clock_hz[value->kind] = value->value;
		gpu->top_hz = MAX(gpu->top_hz, value->value);
	} else if (type == GPUPROF_REC_POWER) {
		gpu->is_off = value->value == GPUPROF_POWER_OFF;
	} else if (type == GPUPROF_REC_LIMIT) {
		gpu->limit_hz = value->value;
		set_heat(gpu, 0, value);
	} else if (value->kind == GPUPROF_LEVEL_SCALE) {
		gpu->scale = value->value;
		set_heat(gpu, 1, value);
	} else if (value->kind == GPUPROF_LEVEL_PIN) {
		gpu->pin_hz = value->value;
		set_heat(gpu, 2, value);
	} else if (value->kind == GPUPROF_LEVEL_TOP) {
		gpu->top_hz = MAX(gpu->top_hz, value->value);
	}
}

static void read_gpu(struct gpu *gpu, const struct gpuprof_record *record)
{
	record_props(record, &gpu->props);
	gpu->model = catalogue_model_for(&gpu->props);
	gpu->is_main = props_get(&gpu->props, "main");
}

void system_update(struct system *system, const struct gpuprof_record *record)
{
	const struct gpuprof_display *display =
		record_as(gpuprof_display, record);
	const struct gpuprof_value *value = record_as(gpuprof_value, record);

	switch (record->type) {
	case GPUPROF_REC_SYSTEM:
		read_board(system, record);
		break;
	case GPUPROF_REC_SESSION:
		read_session(system, record);
		break;
	case GPUPROF_REC_GPU:
		read_gpu(&system->gpus[record->unit], record);
		break;
	case GPUPROF_REC_SOURCE:
		read_source(system, record);
		break;
	case GPUPROF_REC_LAYOUT:
		add_layout(system, record_as(gpuprof_layout, record));
		break;
	case GPUPROF_REC_WINDOW:
		if (value->kind == GPUPROF_WINDOW_OPENED)
			system->opened_ns = value->value;
		system->began_at_boot &= system->opened_ns < BOOT_NS;
		break;
	case GPUPROF_REC_PROCESS:
		free(map_put(&system->names, record->pid,
			     xstrdup(record_text(record))));
		break;
	case GPUPROF_REC_EXIT:
		free(map_take(&system->names, record->pid));
		break;
	case GPUPROF_REC_SUSPEND:
		if (value->value)
			system->suspended_ns = record->ts;
		system->resumed_ns = value->value ? UINT64_MAX : record->ts;
		break;
	case GPUPROF_REC_DISPLAY:
		system->displays[record->unit] =
			(struct display){ display->refresh_ns, display->width,
					  display->height };
		break;
	case GPUPROF_REC_CLOCK ... GPUPROF_REC_POWER:
	case GPUPROF_REC_LEVEL:
		gpu_update(&system->gpus[record->unit], value);
		break;
	case GPUPROF_REC_CPU:
		if (value->kind <= GPUPROF_CPU_TOP)
			system->cpus[record->unit].values[value->kind] =
				value->value;
		break;
	default:
		break;
	}
}

const char *system_process_name(const struct system *system, uint32_t pid)
{
	return map_get(&system->names, pid);
}

struct layout *system_layout(const struct system *system,
			     const struct gpuprof_sample *sample)
{
	return map_get(&system->layouts,
		       layout_key(sample->head.unit, sample->layout));
}

/* Enough to tell it from another model, for the caller to free. */
char *gpu_describe(const struct gpu *gpu)
{
	const char *product = props_get(&gpu->props, "product"),
		   *cores = props_get(&gpu->props, "cores");
	const char *name = gpu->model && gpu_model_is_known(gpu->model) ?
				   gpu->model->name :
				   props_get(&gpu->props, "family");

	return xasprintf("%s%s%s%s%s%s", name ? name : "unknown",
			 product ? " " : "", product ? product : "",
			 cores ? " with " : "", cores ? cores : "",
			 cores ? " cores" : "");
}

static uint64_t scaled(const struct gpu *gpu, uint64_t hz)
{
	return gpu->scale ? hz * gpu->scale / GPUPROF_SCALE_FULL : hz;
}

/*
 * The rate that the GPU runs at, or 0. The vendor's word comes first, then the
 * clock framework's, and last devfreq's, which is nominal.
 */
uint64_t gpu_clock_hz(const struct gpu *gpu)
{
	size_t kind = ARRAY_SIZE(gpu->clock_hz) - 1;

	while (kind && !gpu->clock_hz[kind])
		kind--;
	return scaled(gpu, gpu->clock_hz[kind]);
}

/* The most that it is allowed now, or 0. */
uint64_t gpu_ceiling_hz(const struct gpu *gpu)
{
	return scaled(gpu, gpu->limit_hz ? MIN(gpu->limit_hz, gpu->top_hz) :
					   gpu->top_hz);
}

/* Against its top, which is nominal too. With no clock known, it is taken to be there. */
double gpu_speed(const struct gpu *gpu)
{
	uint64_t hz = gpu->clock_hz[GPUPROF_CLOCK_DRIVER];

	if (!hz)
		hz = MAX(gpu->clock_hz[GPUPROF_CLOCK_DEVFREQ],
			 gpu->clock_hz[GPUPROF_CLOCK_CLK]);
	return hz ? (double)scaled(gpu, hz) / (double)gpu->top_hz : 1;
}

/* Against the fastest CPU at its top clock, as far as either is known. */
double cpu_speed(const struct cpu *cpu)
{
	const uint64_t *values = cpu->values;
	double speed = values[GPUPROF_CPU_CAPACITY] ?
			       (double)values[GPUPROF_CPU_CAPACITY] /
				       CPU_CAPACITY_FULL :
			       1;

	if (values[GPUPROF_CPU_CLOCK] && values[GPUPROF_CPU_TOP])
		speed *= (double)values[GPUPROF_CPU_CLOCK] /
			 (double)values[GPUPROF_CPU_TOP];
	return speed;
}

/* Whether the @sample has values. Its @layout may be NULL. */
bool layout_counts(const struct layout *layout,
		   const struct gpuprof_sample *sample,
		   double counts[GPUPROF_MAX_COUNTERS])
{
	uint64_t values[GPUPROF_MAX_COUNTERS];

	if (!layout ||
	    !record_sample_values(sample, values, layout->ids.list.count))
		return false;
	for (size_t i = 0; i < layout->ids.list.count; i++)
		counts[i] = (double)values[i];
	return true;
}

/* A counter or metric; empty if this GPU lacks it. @name must outlive @layout. */
const struct expr *layout_metric(struct layout *layout, const char *name)
{
	struct expr *expr = map_get(&layout->metrics, (uintptr_t)name);

	if (!expr) {
		expr = xcalloc(1, sizeof(*expr));
		metric_compile(expr, name, layout->gpu->model,
			       &layout->gpu->props, &layout->ids);
		map_put(&layout->metrics, (uintptr_t)name, expr);
	}
	return expr;
}

static void free_metric(void *expr)
{
	expr_free(expr);
	free(expr);
}

static void free_layout(void *data)
{
	struct layout *layout = data;

	map_free(&layout->metrics, free_metric);
	free(layout->ids.list.items);
	free(layout);
}

void system_free(struct system *system)
{
	for (size_t i = 0; i < ARRAY_SIZE(system->gpus); i++)
		props_free(&system->gpus[i].props);
	props_free(&system->board);
	map_free(&system->layouts, free_layout);
	map_free(&system->names, free);
}
