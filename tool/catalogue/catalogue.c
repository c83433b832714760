// SPDX-License-Identifier: GPL-2.0
/* Finds GPU models, and their counters and metrics. Letter case never matters. */
#include <ctype.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "catalogue/catalogue.h"
#include "gpuprof_stream.h"

extern const char catalogue_data[];

static struct catalogue catalogue;

const struct catalogue *catalogue_get(void)
{
	if (!catalogue.texts[0] && catalogue_parse(&catalogue, catalogue_data))
		errx(EXIT_ERROR, "the built-in catalogue is faulty: %s",
		     error_text());
	return &catalogue;
}

/* Adds a user's text, once, before any model has been found. */
int catalogue_extend(const char *text)
{
	catalogue_get();
	return catalogue_parse(&catalogue, text);
}

/* The next to ask gets the built-in one. */
void catalogue_forget(void)
{
	catalogue_free(&catalogue);
	catalogue = (struct catalogue){};
}

const struct gpu_model *catalogue_model_named(const char *name)
{
	vec_for_each(model, &catalogue_get()->models) {
		if (!strcasecmp(model->name, name))
			return model;
	}
	return NULL;
}

static bool has_product(const struct gpu_model *model, uint64_t id)
{
	vec_for_each(product, &model->products) {
		if ((id & product->mask) == product->id)
			return true;
	}
	return false;
}

const struct gpu_model *catalogue_model_for(const struct props *gpu)
{
	static const struct gpu_model unknown = { .name = "unknown" };
	const char *family = props_get(gpu, "family");
	const char *product = props_get(gpu, "product");
	const struct gpu_model *general =
		family ? catalogue_model_named(family) : NULL;
	const struct gpu_model *found = NULL;

	if (!general || gpu_model_is_known(general))
		return &unknown;

	vec_for_each(model, &catalogue_get()->models) {
		if (product && has_product(model, strtoull(product, NULL, 0)) &&
		    !strcasecmp(model->family, family) &&
		    (!found || (model->is_users && !found->is_users)))
			found = model;
	}
	return found ? found : general;
}

const struct entry *gpu_model_entry(const struct gpu_model *model,
				    const char *name)
{
	vec_for_each(entry, &model->entries) {
		if (!strcasecmp(entry->name, name))
			return entry;
	}
	return NULL;
}

/* Reads the digits of @text that end at @stop. */
static bool is_number(const char *text, char stop, uint32_t *number)
{
	char *end;
	unsigned long value = strtoul(text, &end, 10);

	*number = value;
	return isdigit((unsigned char)*text) && *end == stop &&
	       value <= UINT16_MAX;
}

/* A block is called as its model says, or "blockN". @stop ends the @name. */
bool gpu_model_block(const struct gpu_model *model, const char *name,
		     const char *stop, uint32_t *block)
{
	for (*block = 0; *block < model->blocks.count; ++*block) {
		const char *block_name = model->blocks.items[*block];

		if (strlen(block_name) == (size_t)(stop - name) &&
		    !strncasecmp(name, block_name, stop - name))
			return true;
	}
	return !strncasecmp(name, "block", 5) &&
	       is_number(name + 5, *stop, block);
}

/* Any counter has a raw name: its block's, "_", its index. */
bool gpu_model_counter_id(const struct gpu_model *model, const char *name,
			  uint32_t *id)
{
	const struct entry *entry = gpu_model_entry(model, name);
	const char *bar = strrchr(name, '_');
	uint32_t block, index;

	if (entry) {
		*id = entry->id;
		return !entry->equation;
	}
	if (!bar || !is_number(bar + 1, '\0', &index) ||
	    !gpu_model_block(model, name, bar, &block))
		return false;
	*id = GPUPROF_COUNTER_ID(block, index);
	return true;
}

/* Returns the catalogue's name for it, or else @raw with its raw name. */
const char *gpu_model_counter_name(const struct gpu_model *model, uint32_t id,
				   char raw[COUNTER_NAME_MAX])
{
	uint32_t block = GPUPROF_COUNTER_BLOCK(id);

	vec_for_each(entry, &model->entries) {
		if (!entry->equation && entry->id == id)
			return entry->name;
	}
	if (block < model->blocks.count)
		snprintf(raw, COUNTER_NAME_MAX, "%s_%u",
			 model->blocks.items[block], GPUPROF_COUNTER_INDEX(id));
	else
		snprintf(raw, COUNTER_NAME_MAX, "block%u_%u", block,
			 GPUPROF_COUNTER_INDEX(id));
	return raw;
}
