// SPDX-License-Identifier: GPL-2.0
/*
 * Finds drivers' functions, so that they can be called.
 *
 * A kprobe that is registered disabled gives a function's address, and changes
 * no code. Calling it is an indirect branch, which three defences trap: CFI
 * unless the prototype is the driver's very own, which would need its headers,
 * and BTI and IBT unless the function has a landing pad.
 */
#include <asm/cpufeature.h>
#include <linux/kprobes.h>

#include "call.h"

static void *address_of(const struct module *mod, const char *name)
{
	struct kprobe probe = { .flags = KPROBE_FLAG_DISABLED };
	char symbol[GPUPROF_SYMBOL_MAX];

	probe.symbol_name = gpuprof_symbol_in(symbol, mod, name);
	if (register_kprobe(&probe))
		return NULL;
	unregister_kprobe(&probe);
	return (void *)((unsigned long)probe.addr |
			IS_ENABLED(CONFIG_THUMB2_KERNEL));
}

static bool enforces_ibt(void)
{
#ifdef CONFIG_X86_KERNEL_IBT
	return cpu_feature_enabled(X86_FEATURE_IBT);
#else
	return false;
#endif
}

const char *gpuprof_call_obstacle(void)
{
	if (IS_ENABLED(CONFIG_CFI_CLANG) || IS_ENABLED(CONFIG_CFI))
		return "CFI";
#ifdef CONFIG_ARM64_BTI_KERNEL
	if (system_supports_bti())
		return "BTI";
#endif
	return enforces_ibt() ? "IBT" : NULL;
}

bool gpuprof_call_exists(const struct module *mod, const char *name)
{
	return address_of(mod, name);
}

/* NULL if there is none, or if gpuprof_call_obstacle() forbids it. */
void *gpuprof_call_find(const struct module *mod, const char *name)
{
	return gpuprof_call_obstacle() ? NULL : address_of(mod, name);
}

/*
 * For a function that symbol_get() refuses, since its export is not a GPL one.
 * It has a landing pad, though under IBT a kprobe lies past that. The caller
 * declares its exact prototype.
 */
void *gpuprof_call_find_exported(const struct module *mod, const char *name)
{
	return enforces_ibt() ? NULL : address_of(mod, name);
}
