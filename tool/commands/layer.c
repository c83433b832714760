// SPDX-License-Identifier: GPL-2.0
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "commands/layer.h"

/* In the build's folder, or where "make install" puts it. NULL if it is in neither. */
static char *find(const char *file)
{
	static const char *const places[] = { "layer", "../lib/gpuprof" };
	char *program = realpath("/proc/self/exe", NULL), *found = NULL;
	const char *folder = program ? dirname(program) : ".";

	for (size_t i = 0; !found && i < ARRAY_SIZE(places); i++) {
		char *path = xasprintf("%s/%s/%s", folder, places[i], file);

		found = realpath(path, NULL);
		free(path);
	}
	if (!found)
		error_set("there is no %s in %s/%s: install it there", file,
			  folder, places[1]);
	free(program);
	return found;
}

static void prepend(const char *variable, const char *item, const char *usual)
{
	const char *old = getenv(variable);
	char *list;

	old = old && *old ? old : usual;
	list = xasprintf("%s%s%s", item, *old ? ":" : "", old);
	setenv(variable, list, true);
	free(list);
}

static int preload(const char *path)
{
	if (strpbrk(path, " :"))
		return fail(
			"%s cannot be preloaded, since its path has a space or a colon: move it",
			path);

	prepend("LD_PRELOAD", path, "");
	/* A program with AddressSanitizer would refuse to start. */
	prepend("ASAN_OPTIONS", "verify_asan_link_order=0", "");
	return 0;
}

/* @wishes are the words of GPUPROF_LAYER. */
int layer_load(const char *wishes)
{
	char *path = find("libgpuprof.so");
	int err = path ? preload(path) : -1;

	if (!err) {
		setenv("GPUPROF_LAYER", wishes, true);
		/* Vulkan's loader looks there for vulkan/implicit_layer.d. */
		prepend("XDG_DATA_DIRS", dirname(path),
			"/usr/local/share:/usr/share");
	}
	free(path);
	return err;
}

int layer_load_inspector(void)
{
	char *path = find("libgpuprof-inspect.so");
	int err = path ? preload(path) : -1;

	free(path);
	return err;
}
