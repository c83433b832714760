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
	for (size_t i = 0; boundary && i < ARRAY_SIZE(boundary_names); i++) {
		if (!strcmp(boundary, boundary_names[i]))
			system->boundary = i;
	}
	system->names_process = props_get(&props, "process") ||
				props_get(&props, "process_pid") ||
				props_get(&props, "command_pid");
	props_free(&props);
}

static void read_board(struct system *system,
		       const struct gpuprof_record *record)
{
	struct props props = {};
	const char *budget;

	record_props(record, &props);
	budget = props_get(&props, "frame_budget_us");
	system->budget_ns =
		budget ? 1000ULL * (uint32_t)strtoul(budget, NULL, 10) : 0;
	props_free(&props);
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
	case GPUPROF_REC_EXIT:
		free(map_take(&system->names, record->pid));
		break;
	case GPUPROF_REC_SUSPEND:
		if (value->value)
			system->suspended_ns = record->ts;
		system->resumed_ns = value->value ? UINT64_MAX : record->ts;
		break;
	case GPUPROF_REC_DISPLAY:
		system->refresh_ns[record->unit] = display->refresh_ns;
		system->pixels[record->unit] =
			(uint64_t)display->width * display->height;
		break;
	case GPUPROF_REC_CLOCK:
		if (value->kind < ARRAY_SIZE(system->gpus[0].clock_hz))
			system->gpus[record->unit].clock_hz[value->kind] =
				value->value;
		break;
	case GPUPROF_REC_LEVEL:
		if (value->kind == GPUPROF_LEVEL_SCALE)
			system->gpus[record->unit].scale = value->value;
		else if (value->kind == GPUPROF_LEVEL_PIN)
			system->gpus[record->unit].pin_hz = value->value;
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

/*
 * The rate that the GPU runs at, or 0. The vendor's word comes first, then the
 * clock framework's, and last devfreq's, which is nominal.
 */
uint64_t gpu_clock_hz(const struct gpu *gpu)
{
	size_t kind = ARRAY_SIZE(gpu->clock_hz) - 1;

	while (kind && !gpu->clock_hz[kind])
		kind--;
	return gpu->scale ?
		       gpu->clock_hz[kind] * gpu->scale / GPUPROF_SCALE_FULL :
		       gpu->clock_hz[kind];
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
	map_free(&system->layouts, free_layout);
	map_free(&system->names, free);
}
