// SPDX-License-Identifier: GPL-2.0
#include <linux/kernel.h>

#include "props.h"

/* A property that does not fit is left out whole: half a value would mislead. */
void gpuprof_props_add(struct gpuprof_props *props, const char *fmt, ...)
{
	size_t room = sizeof(props->text) - props->size;
	va_list args;
	int len;

	va_start(args, fmt);
	len = vsnprintf(props->text + props->size, room, fmt, args);
	va_end(args);
	if (len < room)
		props->size += len + 1;
}

void gpuprof_props_append(struct gpuprof_props *props,
			  const struct gpuprof_props *more)
{
	const char *prop;

	gpuprof_for_each_prop(prop, more)
		gpuprof_props_add(props, "%s", prop);
}
