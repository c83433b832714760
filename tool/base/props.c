// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "base/props.h"

/* Adds each NUL-ended "key=value" in @text. */
void props_add(struct props *props, const char *text, size_t size)
{
	const char *end = text + size;

	for (const char *nul; (nul = memchr(text, 0, end - text));
	     text = nul + 1) {
		const char *equals = strchr(text, '=');
		char *key;

		if (!equals)
			continue;
		key = xstrdup(text);
		key[equals - text] = '\0';
		vec_push(&props->list,
			 ((struct prop){ key, key + (equals - text) + 1 }));
	}
}

const char *props_get(const struct props *props, const char *key)
{
	props_for_each(prop, props) {
		if (!strcmp(prop->key, key))
			return prop->value;
	}
	return NULL;
}

/* If @prop says why a feature is missing, returns the feature. */
const char *props_missing_feature(const struct prop *prop)
{
	return strncmp(prop->key, "no_", 3) ? NULL : prop->key + 3;
}

void props_free(struct props *props)
{
	props_for_each(prop, props)
		free(prop->key);
	free(props->list.items);
	*props = (struct props){};
}
