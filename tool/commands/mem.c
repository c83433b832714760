// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "capture/holdings.h"
#include "commands/command.h"
#include "views/table.h"
#include "views/text.h"

static const struct column columns[] = {
	{ "gpu", NULL, 0, false },     { "pid", NULL, 6, false },
	{ "process", NULL, 15, true }, { "pool", NULL, 10, true },
	{ "used", "MiB", 9, false },   { "free", "MiB", 9, false },
	{ "total", "MiB", 9, false },
};

static struct cell cell_mib(uint64_t bytes)
{
	return cell_real((double)bytes / (1 << 20), 3);
}

/* With no @process, the row is the whole GPU's. */
static void put_row(struct table *table, uint32_t gpu,
		    const struct holding *process, size_t pool, uint64_t used,
		    uint64_t size)
{
	const struct cell cells[] = {
		cell_count(gpu),
		process ? cell_count(process->pid) : CELL_NONE,
		process ? cell_text(process->name) : CELL_NONE,
		cell_text(pool_names[pool]),
		cell_mib(used),
		size ? cell_mib(size - MIN(used, size)) : CELL_NONE,
		size ? cell_mib(size) : CELL_NONE,
	};

	if (used || size || pool == GPUPROF_POOL_ALL)
		table_put_row(table, cells);
}

static int put_gpu(struct table *table, struct control *control,
		   const struct status_item *gpu)
{
	struct holdings holdings;
	int err = holdings_read(&holdings, control, gpu);

	for (size_t pool = 0; !err && pool < GPUPROF_POOLS; pool++)
		put_row(table, gpu->index, NULL, pool, holdings.used[pool],
			holdings.size[pool]);
	vec_for_each(process, &holdings.processes) {
		for (size_t pool = 0; !err && pool < GPUPROF_POOLS; pool++)
			put_row(table, gpu->index, process, pool,
				process->bytes[pool], 0);
	}
	if (!err && holdings.lacks_sizes)
		text_notice(
			"GPU %" PRIu32
			" tells its pools' sizes only to root, with debugfs mounted",
			gpu->index);
	free(holdings.processes.items);
	return err ? fail("GPU %" PRIu32 ": %s", gpu->index, error_text()) : 0;
}

/* With an earlier GPU, which has it all put down to it. */
static bool shares_memory(const struct status *status,
			  const struct status_item *gpu)
{
	const char *driver = props_get(&gpu->props, "drm_driver");

	for (const struct status_item *other = status->gpus.items;
	     driver && other < gpu; other++) {
		const char *its = props_get(&other->props, "drm_driver");

		if (its && !strcmp(its, driver))
			return true;
	}
	return props_get(&gpu->props, "shares_memory");
}

/* It fails only if no GPU tells. */
static int put_gpus(struct table *table, struct control *control,
		    const struct status *status)
{
	size_t left = 0;

	vec_for_each(gpu, &status->gpus)
		left += !shares_memory(status, gpu);
	if (!left)
		return fail(
			"there is no GPU that gpuprof knows: load its driver");

	vec_for_each(gpu, &status->gpus) {
		if (shares_memory(status, gpu) || !put_gpu(table, control, gpu))
			continue;
		if (!--left)
			return -1;
		text_notice("%s", error_text());
	}
	return 0;
}

static int run(const struct arguments *arguments)
{
	struct table table = { stdout, FORMAT_TEXT, columns,
			       ARRAY_SIZE(columns), false };
	struct control *control = argument_format(arguments, &table.format) ?
					  NULL :
					  control_open();
	struct status status = {};
	int err = !control || control_get(control, &status) ||
		  put_gpus(&table, control, &status);

	status_free(&status);
	control_close(control);
	return -err;
}

const struct command mem_command = {
	.name = "mem",
	.operands = "",
	.summary = "Show GPU memory by pool and by process",
	.flags = { format_flags },
	.run = run,
};
