// SPDX-License-Identifier: GPL-2.0
/* How GPU memory went over a run. */
#include <stdlib.h>

#include "model/footprint.h"

void footprints_take(struct footprints *footprints, const struct frames *frames,
		     const struct gpuprof_value *record)
{
	const struct gpuprof_record *head = &record->head;
	uint64_t key = (uint64_t)head->pid << 32 | head->unit << 8 |
		       (uint8_t)record->kind;
	struct footprint *it = map_get(&footprints->by_key, key);
	const char *name = frames_process_name(frames, head->pid);
	bool is_relative = record->flags & GPUPROF_VALUE_RELATIVE;

	if (record->kind >= GPUPROF_POOLS)
		return;
	if (!it) {
		it = xcalloc(1, sizeof(*it));
		*it = (struct footprint){ head->pid, head->unit, record->kind,
					  .is_relative = !is_relative };
		map_put(&footprints->by_key, key, it);
		vec_push(&footprints->list, it);
	}
	if (name && !it->name)
		it->name = xstrdup(name);

	/* A change and a total cannot be compared, so it begins anew. */
	it->last = (int64_t)record->value;
	if (it->is_relative != is_relative) {
		it->is_relative = is_relative;
		it->first = it->last;
		it->most = it->last;
	}
	it->most = MAX(it->most, it->last);
}

static void footprint_free(void *data)
{
	free(((struct footprint *)data)->name);
	free(data);
}

void footprints_free(struct footprints *footprints)
{
	map_free(&footprints->by_key, footprint_free);
	free(footprints->list.items);
}
