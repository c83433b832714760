// SPDX-License-Identifier: GPL-2.0
#include <linux/hash.h>
#include <linux/log2.h>
#include <linux/slab.h>

#include "table.h"

int gpuprof_table_init(struct gpuprof_table *table, unsigned int capacity,
		       size_t entry_size)
{
	size_t buckets_size;
	void *next;

	table->bits = order_base_2(capacity);
	buckets_size = sizeof(*table->buckets) << table->bits;
	table->buckets =
		kvzalloc(buckets_size + capacity * entry_size, GFP_KERNEL);
	if (!table->buckets)
		return -ENOMEM;

	table->count = 0;
	INIT_LIST_HEAD(&table->used);
	INIT_LIST_HEAD(&table->free);
	for (next = (void *)table->buckets + buckets_size; capacity--;
	     next += entry_size) {
		struct gpuprof_entry *entry = next;

		list_add_tail(&entry->link, &table->free);
	}
	return 0;
}

void gpuprof_table_uninit(struct gpuprof_table *table)
{
	kvfree(table->buckets);
	table->buckets = NULL;
}

static struct hlist_head *bucket(const struct gpuprof_table *table, u64 key)
{
	return &table->buckets[hash_64(key, table->bits)];
}

void *gpuprof_table_find(const struct gpuprof_table *table, u64 key)
{
	struct gpuprof_entry *entry;

	hlist_for_each_entry(entry, bucket(table, key), hash) {
		if (entry->key == key)
			return entry;
	}
	return NULL;
}

/* Returns an entry for the caller to fill in whole, or NULL if none is left. */
void *gpuprof_table_add(struct gpuprof_table *table, u64 key)
{
	struct gpuprof_entry *entry;

	entry = list_first_entry_or_null(&table->free, struct gpuprof_entry,
					 link);
	if (!entry)
		return NULL;

	table->count++;
	entry->key = key;
	list_move_tail(&entry->link, &table->used);
	hlist_add_head(&entry->hash, bucket(table, key));
	return entry;
}

void gpuprof_table_remove(struct gpuprof_table *table,
			  struct gpuprof_entry *entry)
{
	table->count--;
	hlist_del(&entry->hash);
	list_move(&entry->link, &table->free);
}
