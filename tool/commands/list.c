// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "capture/control.h"
#include "commands/command.h"
#include "views/list.h"

/* The length of the brand in a name, with its dash: of "Mali-" in "Mali-G52". */
static size_t brand_length(const char *name)
{
	const char *dash = strchr(name, '-');

	return dash ? dash + 1 - name : 0;
}

/* The brand may be left out. */
static const struct gpu_model *find_model(const char *name)
{
	vec_for_each(model, &catalogue_get()->models) {
		if (gpu_model_is_known(model) &&
		    (!strcasecmp(name, model->name) ||
		     !strcasecmp(name,
				 model->name + brand_length(model->name))))
			return model;
	}
	return NULL;
}

/* Says each brand once, to keep the line short. */
static int fail_with_models(const char *name)
{
	const char *last = "";

	error_set("'%s' is not in the catalogue, which has", name);
	vec_for_each(model, &catalogue_get()->models) {
		size_t brand = brand_length(model->name);

		if (!gpu_model_is_known(model))
			continue;
		if (brand && !strncmp(model->name, last, brand))
			error_set("%s, %s", error_text(), model->name + brand);
		else
			error_set("%s%s %s", error_text(), *last ? ";" : "",
				  model->name);
		last = model->name;
	}
	return -1;
}

static int list_model(enum format format, const char *name)
{
	const struct gpu_model *model = find_model(name);
	const struct counter_ids none = {};
	struct table table;

	if (!model)
		return fail_with_models(name);

	list_view_begin(&table, stdout, format);
	list_view_put(&table, model, &none);
	return 0;
}

static int list_gpus(enum format format, const struct status *status,
		     bool with_raw)
{
	struct table table;

	if (!status->gpus.count)
		return fail(
			"there is no GPU that gpuprof knows: load its driver, or name one with --gpu");

	list_view_begin(&table, stdout, format);
	vec_for_each(gpu, &status->gpus) {
		const struct gpu_model *model =
			catalogue_model_for(&gpu->props);
		struct counter_ids offered = {};

		if (with_raw || !gpu_model_is_known(model))
			counter_ids_offered(&offered, &gpu->props);
		list_view_put(&table, model, &offered);
		free(offered.list.items);
	}
	return 0;
}

static int run(const struct arguments *arguments)
{
	struct status status = {};
	enum format format;
	int err;

	if (argument_format(arguments, &format))
		return -1;
	if (argument(arguments, "gpu"))
		return list_model(format,
				  parse_trim(argument(arguments, "gpu")));

	err = control_ask(&status) ||
	      list_gpus(format, &status, argument(arguments, "raw"));
	status_free(&status);
	return -err;
}

static const struct flag flags[] = {
	{ "gpu", 0, "MODEL",
	  "those of a model, such as Mali-G52; needs no module" },
	{ "raw", 0, NULL,
	  "also the counters that the catalogue does not name" },
	METRICS_FLAG,
	FORMAT_FLAG,
	{},
};

const struct command list_command = {
	.name = "list",
	.operands = "",
	.summary = "List the columns, metrics and counters, with their units",
	.flags = { flags },
	.run = run,
};
