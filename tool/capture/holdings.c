// SPDX-License-Identifier: GPL-2.0
/*
 * Who has how much of a GPU's memory now, however long ago they took it.
 *
 * The module asks the drivers that it can. The others say it only as text: kbase in
 * debugfs, and the mainline drivers in each open file's fdinfo.
 */
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/parse.h"
#include "capture/holdings.h"

#define DEBUGFS "/sys/kernel/debug/"

typedef void (*line_handler)(void *data, char *line);

/* Returns false if it cannot be opened. */
static bool read_lines(const char *path, line_handler handler, void *data)
{
	FILE *file = fopen(path, "re");
	char line[256];

	if (!file)
		return false;
	while (fgets(line, sizeof(line), file))
		handler(data, line);
	fclose(file);
	return true;
}

/* Frees @pattern. */
static void find(glob_t *found, char *pattern)
{
	*found = (glob_t){};
	glob(pattern, GLOB_NOSORT, NULL, found);
	free(pattern);
}

/* A region's address, size and committed size, in hexadecimal. */
static void take_region(void *bytes, char *line)
{
	char *third = strchr(line, ',') ? strchr(strchr(line, ',') + 1, ',') :
					  NULL;

	if (third && !strstr(line, "Commit") && !strstr(line, "Alias"))
		*(uint64_t *)bytes += strtoull(third + 1, NULL, 16);
}

static int ask_kbase(struct holding *holding, struct control *control,
		     const char *node)
{
	uint32_t pid = holding->pid;
	int err = control_outer_pid(control, &pid);
	glob_t contexts;

	find(&contexts, xasprintf(DEBUGFS "%s/ctx/%u_*", node, pid));
	for (size_t i = 0; !err && i < contexts.gl_pathc; i++) {
		char *path = xasprintf("%s/mem_allocs", contexts.gl_pathv[i]);
		struct stat info;

		if (!read_lines(path, take_region, holding->bytes) &&
		    !stat(contexts.gl_pathv[i], &info))
			err = fail(
				"this kbase has no mem_allocs in debugfs: record, and see the column 'memory'");
		free(path);
	}
	globfree(&contexts);
	return err;
}

/* One open file of a DRM driver. Those that share a client count once. */
struct client {
	const char *driver;
	bool is_ours;
	uint64_t id;
	uint64_t bytes;
};

static void take_fdinfo(void *data, char *line)
{
	struct client *client = data;
	char *value = line;
	const char *key = strsep(&value, ":");
	uint64_t bytes;

	if (!value)
		return;
	value = parse_trim(value);
	if (!strcmp(key, "drm-driver")) {
		client->is_ours = !strcmp(value, client->driver);
	} else if (!strcmp(key, "drm-client-id")) {
		client->id = strtoull(value, NULL, 10);
	} else if (!strcmp(key, "drm-total-memory")) {
		client->bytes = parse_size(value, 0, &bytes) ?
					strtoull(value, NULL, 10) :
					bytes;
	}
}

static void ask_drm(struct holding *holding, const char *driver)
{
	DECLARE_VEC(uint64_t, seen) = {};
	glob_t files;

	find(&files, xasprintf("/proc/%u/fdinfo/*", holding->pid));
	for (size_t i = 0; i < files.gl_pathc; i++) {
		struct client client = { .driver = driver };

		read_lines(files.gl_pathv[i], take_fdinfo, &client);
		vec_for_each(id, &seen)
			client.is_ours &= *id != client.id;
		if (client.is_ours) {
			holding->bytes[GPUPROF_POOL_ALL] += client.bytes;
			vec_push(&seen, client.id);
		}
	}
	globfree(&files);
	free(seen.items);
}

static int ask(struct holding *holding, struct control *control,
	       const struct status_item *gpu)
{
	const char *node = props_get(&gpu->props, "node");

	if (node)
		return ask_kbase(holding, control, node);
	if (!props_get(&gpu->props, "drm_driver"))
		return control_memory(control, gpu->index, holding->pid,
				      holding->bytes);
	ask_drm(holding, props_get(&gpu->props, "drm_driver"));
	return 0;
}

struct meminfo {
	struct holdings *holdings;
	bool in_system;
};

/* The processes' sum counts twice what they share, and leaves out the driver's own. */
static void take_meminfo(void *data, char *line)
{
	struct meminfo *meminfo = data;
	const char *colon = strchr(line, ':');

	line = parse_trim(line);
	if (!strncmp(line, "POOL ", 5))
		meminfo->in_system = !strcmp(line, "POOL SYSTEM:");
	else if (colon && meminfo->in_system && !strncmp(line, "Used", 4))
		meminfo->holdings->used[GPUPROF_POOL_SYSTEM] =
			strtoull(colon + 1, NULL, 10);
	else if (colon && meminfo->in_system && !strncmp(line, "Total", 5))
		meminfo->holdings->size[GPUPROF_POOL_SYSTEM] =
			strtoull(colon + 1, NULL, 10);
}

static void take_name(void *data, char *line)
{
	struct holding *holding = data;

	snprintf(holding->name + strlen(holding->name),
		 sizeof(holding->name) - strlen(holding->name), "%s", line);
}

static void add(struct holdings *holdings, struct holding *holding)
{
	char *path = xasprintf("/proc/%u/comm", holding->pid);

	if (read_lines(path, take_name, holding) && *holding->name)
		holding->name[strlen(holding->name) - 1] = '\0';
	free(path);
	for (size_t pool = 0; pool < GPUPROF_POOLS; pool++)
		holdings->used[pool] += holding->bytes[pool];
	vec_push(&holdings->processes, *holding);
}

static int largest_first(const void *first, const void *second)
{
	const struct holding *a = first, *b = second;

	if (a->bytes[GPUPROF_POOL_ALL] != b->bytes[GPUPROF_POOL_ALL])
		return a->bytes[GPUPROF_POOL_ALL] < b->bytes[GPUPROF_POOL_ALL] ?
			       1 :
			       -1;
	return a->pid < b->pid ? -1 : 1;
}

static int check_debugfs(const char *node)
{
	char *path = xasprintf(DEBUGFS "%s/ctx", node);
	struct stat info;
	int err =
		stat(path, &info) ?
			fail("cannot open %s: %m; kbase tells only root, with debugfs mounted",
			     path) :
			0;

	free(path);
	return err;
}

/* The caller frees its processes, even if this fails. */
int holdings_read(struct holdings *holdings, struct control *control,
		  const struct status_item *gpu)
{
	const char *node = props_get(&gpu->props, "node");
	struct meminfo meminfo = { .holdings = holdings };
	int err = node ? check_debugfs(node) : 0;
	glob_t processes;

	*holdings = (struct holdings){};
	find(&processes, xstrdup("/proc/[1-9]*"));
	for (size_t i = 0; !err && i < processes.gl_pathc; i++) {
		struct holding holding = {
			.pid = strtoul(strrchr(processes.gl_pathv[i], '/') + 1,
				       NULL, 10)
		};

		err = ask(&holding, control, gpu);
		if (!err && holding.bytes[GPUPROF_POOL_ALL])
			add(holdings, &holding);
	}
	globfree(&processes);

	if (!err && !holdings->processes.count &&
	    props_get(&gpu->props, "drm_driver"))
		err = fail(
			"no process has any memory, or this kernel's %s does not say",
			props_get(&gpu->props, "drm_driver"));
	if (holdings->processes.count)
		qsort(holdings->processes.items, holdings->processes.count,
		      sizeof(struct holding), largest_first);
	if (props_get(&gpu->props, "pools"))
		holdings->lacks_sizes = !read_lines(DEBUGFS "gc/meminfo",
						    take_meminfo, &meminfo);
	return err;
}
