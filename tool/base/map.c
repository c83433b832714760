// SPDX-License-Identifier: GPL-2.0
/* Open addressing with linear probing, never more than half full. */
#include <stdlib.h>

#include "base/map.h"

static size_t home(const struct map *map, uint64_t key)
{
	return (key * 0x9e3779b97f4a7c15ULL) >>
	       (64 - __builtin_ctzl(map->size));
}

static struct map_slot *probe(const struct map *map, uint64_t key)
{
	size_t at = home(map, key);

	while (map->slots[at].value && map->slots[at].key != key)
		at = (at + 1) & (map->size - 1);
	return &map->slots[at];
}

void *map_get(const struct map *map, uint64_t key)
{
	return map->count ? probe(map, key)->value : NULL;
}

static void grow(struct map *map)
{
	struct map old = *map;

	map->size = MAX(2 * old.size, 16);
	map->slots = xcalloc(map->size, sizeof(*map->slots));
	map_for_each(slot, &old)
		*probe(map, slot->key) = *slot;
	free(old.slots);
}

/* Returns the value that it replaced, or NULL. */
void *map_put(struct map *map, uint64_t key, void *value)
{
	struct map_slot *slot;
	void *old;

	if (2 * map->count >= map->size)
		grow(map);
	slot = probe(map, key);
	old = slot->value;
	*slot = (struct map_slot){ key, value };
	map->count += !old;
	return old;
}

/* Returns the value that it removed, or NULL. */
void *map_take(struct map *map, uint64_t key)
{
	void *value = map_get(map, key);
	size_t mask = map->size - 1;
	size_t hole;

	if (!value)
		return NULL;

	/* Move back each later entry that the hole would hide. */
	hole = probe(map, key) - map->slots;
	for (size_t at = (hole + 1) & mask; map->slots[at].value;
	     at = (at + 1) & mask) {
		if (((at - home(map, map->slots[at].key)) & mask) >=
		    ((at - hole) & mask)) {
			map->slots[hole] = map->slots[at];
			hole = at;
		}
	}
	map->slots[hole].value = NULL;
	map->count--;
	return value;
}

struct map_slot *map_next(const struct map *map, struct map_slot *after)
{
	for (size_t at = after ? (size_t)(after - map->slots) + 1 : 0;
	     at < map->size; at++) {
		if (map->slots[at].value)
			return &map->slots[at];
	}
	return NULL;
}

void map_free(struct map *map, void (*free_value)(void *value))
{
	map_for_each(slot, map) {
		if (free_value)
			free_value(slot->value);
	}
	free(map->slots);
	*map = (struct map){};
}
