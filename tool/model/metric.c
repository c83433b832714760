// SPDX-License-Identifier: GPL-2.0
/* Gives the names in the catalogue's equations their meaning on one GPU. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "gpuprof_stream.h"
#include "model/metric.h"

struct scope {
	const struct gpu_model *model;
	const struct props *gpu;
	const struct counter_ids *counters;
	struct counter_ids *used; /* optional */
};

static const char *const variables[] = {
	[METRIC_SECONDS] = "seconds",
	[METRIC_CLOCK_HZ] = "clock_hz",
	[METRIC_SCREEN_PIXELS] = "screen_pixels",
};

/* The properties of a GPU that equations may use. */
static const char *const constants[] = { "cores", "l2_slices", "bus_bytes",
					 "peak_mb_s" };

static long find_name(const char *name, const char *const *names, size_t count)
{
	while (count--) {
		if (!strcasecmp(name, names[count]))
			return (long)count;
	}
	return -1;
}

static long counter_ids_find(const struct counter_ids *ids, uint32_t id)
{
	vec_for_each(each, &ids->list) {
		if (*each == id)
			return each - ids->list.items;
	}
	return -1;
}

/* Reads the GPU's property "counters": "block:first-last,...". */
void counter_ids_offered(struct counter_ids *ids, const struct props *gpu)
{
	const char *ranges = props_get(gpu, "counters");

	while (ranges && *ranges) {
		char *end;
		unsigned long block = strtoul(ranges, &end, 10);
		unsigned long index = *end ? strtoul(end + 1, &end, 10) : 1;
		unsigned long last = *end ? strtoul(end + 1, &end, 10) : 0;

		for (; index <= last && ids->list.count < GPUPROF_MAX_COUNTERS;
		     index++)
			vec_push(&ids->list, GPUPROF_COUNTER_ID(block, index));
		ranges = end + (*end != '\0');
	}
}

static int add_counter(struct scope *scope, struct expr *expr, const char *name,
		       uint32_t id)
{
	long index = counter_ids_find(scope->counters, id);

	if (index < 0 && scope->used)
		return fail(
			"this GPU has no counter '%s': see 'gpuprofctl list'",
			name);
	if (scope->used && counter_ids_find(scope->used, id) < 0)
		vec_push(&scope->used->list, id);

	if (index < 0)
		expr_add_number(expr, NAN);
	else
		expr_add_variable(expr, METRIC_FIRST_COUNTER + index);
	return 0;
}

static int resolve(void *data, struct expr *expr, const char *name)
{
	struct scope *scope = data;
	const struct entry *entry = gpu_model_entry(scope->model, name);
	long variable = find_name(name, variables, ARRAY_SIZE(variables));
	long constant = find_name(name, constants, ARRAY_SIZE(constants));
	uint32_t id;

	if (entry && entry->equation) {
		expr->is_estimate |= entry->is_estimate;
		return expr_compile(expr, entry->equation, resolve, scope);
	}
	if (gpu_model_counter_id(scope->model, name, &id))
		return add_counter(scope, expr, name, id);

	if (variable >= 0) {
		expr_add_variable(expr, variable);
		return 0;
	}
	if (constant >= 0) {
		const char *value = props_get(scope->gpu, constants[constant]);

		expr_add_number(expr, value ? strtod(value, NULL) : NAN);
		return 0;
	}
	return fail(
		"'%s' is not a counter or a metric of this GPU: see 'gpuprofctl list'",
		name);
}

/* For samples of @counters. A counter that they lack makes it missing. */
int metric_compile(struct expr *expr, const char *name,
		   const struct gpu_model *model, const struct props *gpu,
		   const struct counter_ids *counters)
{
	struct scope scope = { model, gpu, counters, NULL };

	if (!resolve(&scope, expr, name))
		return 0;
	expr_free(expr);
	return -1;
}

/* Adds to @wanted the counter @name, or those that the metric @name needs. */
int metric_add_counters(struct counter_ids *wanted, const char *name,
			const struct gpu_model *model,
			const struct counter_ids *offered)
{
	const struct props none = {};
	struct scope scope = { model, &none, offered, wanted };
	struct expr expr = {};
	int err = resolve(&scope, &expr, name);

	expr_free(&expr);
	return err;
}

/* Whether any GPU has a counter or a metric called @name. Not all have an entry. */
bool metric_is_anywhere(const char *name, const struct entry **entry)
{
	uint32_t id;

	*entry = NULL;
	if (find_name(name, variables, ARRAY_SIZE(variables)) >= 0 ||
	    find_name(name, constants, ARRAY_SIZE(constants)) >= 0)
		return true;
	vec_for_each(model, &catalogue_get()->models) {
		*entry = gpu_model_entry(model, name);
		if (*entry || gpu_model_counter_id(model, name, &id))
			return true;
	}
	return false;
}
