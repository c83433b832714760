/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_BASE_PROPS_H
#define GPUPROF_BASE_PROPS_H

#include "base/util.h"

struct prop {
	char *key; /* owns both strings */
	const char *value;
};

/* The "key=value" properties that the module describes things with. */
struct props {
	DECLARE_VEC(struct prop, list);
};

#define props_for_each(prop, props) vec_for_each(prop, &(props)->list)

void props_add(struct props *props, const char *text, size_t size);
const char *props_get(const struct props *props, const char *key);
const char *props_missing_feature(const struct prop *prop);
void props_free(struct props *props);

#endif
