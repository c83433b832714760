/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_BASE_MAP_H
#define GPUPROF_BASE_MAP_H

#include "base/util.h"

struct map_slot {
	uint64_t key;
	void *value; /* NULL in an empty slot */
};

/* From integers to pointers. All zeros is an empty one. */
struct map {
	struct map_slot *slots;
	size_t size; /* 0, or a power of two */
	size_t count;
};

/* The body may not add or remove. */
#define map_for_each(slot, map)                                 \
	for (struct map_slot *slot = map_next(map, NULL); slot; \
	     slot = map_next(map, slot))

void *map_get(const struct map *map, uint64_t key);
void *map_put(struct map *map, uint64_t key, void *value);
void *map_take(struct map *map, uint64_t key);
struct map_slot *map_next(const struct map *map, struct map_slot *after);
void map_free(struct map *map, void (*free_value)(void *value));

#endif
