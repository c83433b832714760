// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "model/system.h"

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
	const char *boundary;

	record_props(record, &props);
	boundary = props_get(&props, "boundary");
	system->boundary = boundary && !strcmp(boundary, "app") ?
				   GPUPROF_BOUNDARY_APP :
				   GPUPROF_BOUNDARY_FLIP;
	system->names_process = props_get(&props, "process") ||
				props_get(&props, "process_pid") ||
				props_get(&props, "command_pid");
	props_free(&props);
}

void system_update(struct system *system, const struct gpuprof_record *record)
{
	const struct gpuprof_value *value = record_as(gpuprof_value, record);

	switch (record->type) {
	case GPUPROF_REC_SESSION:
		read_session(system, record);
		break;
	case GPUPROF_REC_GPU:
		record_props(record, &system->gpus[record->unit].props);
		system->gpus[record->unit].model =
			catalogue_model_for(&system->gpus[record->unit].props);
		break;
	case GPUPROF_REC_LAYOUT:
		add_layout(system, record_as(gpuprof_layout, record));
		break;
	case GPUPROF_REC_WINDOW:
		if (value->kind == GPUPROF_WINDOW_OPENED)
			system->opened_ns = value->value;
		break;
	case GPUPROF_REC_PROCESS:
		free(map_put(&system->names, record->pid,
			     xstrdup(record_text(record))));
		break;
	case GPUPROF_REC_DISPLAY:
		system->refresh_ns[record->unit] =
			record_as(gpuprof_display, record)->refresh_ns;
		break;
	case GPUPROF_REC_CLOCK:
		if (value->kind < ARRAY_SIZE(system->gpus[0].clock_hz))
			system->gpus[record->unit].clock_hz[value->kind] =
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

/* A counter or metric; NAN if this GPU lacks it. @name must outlive @layout. */
double layout_eval(struct layout *layout, const char *name,
		   const double *variables)
{
	struct expr *expr = map_get(&layout->metrics, (uintptr_t)name);

	if (!expr) {
		expr = xcalloc(1, sizeof(*expr));
		metric_compile(expr, name, layout->gpu->model,
			       &layout->gpu->props, &layout->ids);
		map_put(&layout->metrics, (uintptr_t)name, expr);
	}
	return expr_eval(expr, variables);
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
	map_free(&system->layouts, free_layout);
	map_free(&system->names, free);
}
