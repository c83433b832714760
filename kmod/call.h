/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_CALL_H
#define _GPUPROF_CALL_H

#include <linux/module.h>

#define GPUPROF_SYMBOL_MAX (MODULE_NAME_LEN + 64)

/* Names a function for a kprobe. With a @mod, the search is far quicker. */
static inline const char *
gpuprof_symbol_in(char *symbol, const struct module *mod, const char *name)
{
	if (!mod)
		return name;
	snprintf(symbol, GPUPROF_SYMBOL_MAX, "%s:%s", mod->name, name);
	return symbol;
}

/* Each looks in @mod, which the caller keeps loaded, or with NULL everywhere. */
bool gpuprof_call_exists(const struct module *mod, const char *name);
void *gpuprof_call_find(const struct module *mod, const char *name);
void *gpuprof_call_find_exported(const struct module *mod, const char *name);

/* The name of the defence that forbids calls to unexported functions, or NULL. */
const char *gpuprof_call_obstacle(void);

#endif
