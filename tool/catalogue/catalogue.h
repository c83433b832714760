/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CATALOGUE_H
#define GPUPROF_CATALOGUE_H

#include "base/props.h"

#define COUNTER_NAME_MAX 48

/* A hardware counter or, if it has an equation, a metric. */
struct entry {
	const char *name;
	const char *unit;
	const char *description;
	const char *equation;
	uint32_t id;
	bool is_estimate;
	unsigned int line; /* in a user's file; 0 if it is built in */
};

/**
 * struct rule - advice for a late frame
 * @cause: that it is for, or "any"
 * @name: the detail that it is for or, with a @condition, that it gives; or NULL
 * @condition: on the frame's figures, or NULL
 * @text: the advice
 * @line: as in an entry
 */
struct rule {
	const char *cause;
	const char *name;
	const char *condition;
	const char *text;
	unsigned int line;
};

/* Matches the GPUs whose "product", under the mask, is the id. */
struct product {
	uint32_t id;
	uint32_t mask;
};

/* A section of the catalogue, with all that it uses. */
struct gpu_model {
	const char *name;
	const char *family;
	DECLARE_VEC(struct product, products); /* none if it is not a GPU's */
	DECLARE_VEC(const char *, blocks);
	DECLARE_VEC(struct entry, entries);
	DECLARE_VEC(const char *,
		    used); /* the names of those, however remote */
	bool is_users;
};

struct catalogue {
	char *texts[2]; /* the built-in one, and a user's */
	DECLARE_VEC(struct gpu_model, models);
	struct gpu_model common; /* a user's metrics from outside any section */
	DECLARE_VEC(struct rule, rules);
};

int catalogue_parse(struct catalogue *catalogue, const char *text);
void catalogue_free(struct catalogue *catalogue);
const struct catalogue *catalogue_get(void);
int catalogue_extend(const char *text);
void catalogue_forget(void);

/* This never returns NULL: an unknown GPU gets a model with no entries. */
const struct gpu_model *catalogue_model_for(const struct props *gpu);
const struct gpu_model *catalogue_model_named(const char *name);

const struct entry *gpu_model_entry(const struct gpu_model *model,
				    const char *name);
bool gpu_model_block(const struct gpu_model *model, const char *name,
		     const char *stop, uint32_t *block);
bool gpu_model_counter_id(const struct gpu_model *model, const char *name,
			  uint32_t *id);
const char *gpu_model_counter_name(const struct gpu_model *model, uint32_t id,
				   char raw[COUNTER_NAME_MAX]);

static inline bool gpu_model_is_known(const struct gpu_model *model)
{
	return model->products.count;
}

#endif
