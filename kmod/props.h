/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_PROPS_H
#define _GPUPROF_PROPS_H

#include <linux/string.h>

/* "key=value" strings, each with its NUL, as descriptors hold them. */
struct gpuprof_props {
	unsigned int size;
	char text[1020];
};

#define gpuprof_for_each_prop(prop, props)                               \
	for (prop = (props)->text; prop < (props)->text + (props)->size; \
	     prop += strlen(prop) + 1)

__printf(2, 3) void gpuprof_props_add(struct gpuprof_props *props,
				      const char *fmt, ...);
void gpuprof_props_append(struct gpuprof_props *props,
			  const struct gpuprof_props *more);

#endif
