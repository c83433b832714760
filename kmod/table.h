/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_TABLE_H
#define _GPUPROF_TABLE_H

#include <linux/hash.h>
#include <linux/list.h>
#include <linux/types.h>

/* The first member of whatever a table holds. */
struct gpuprof_entry {
	struct hlist_node hash;
	struct list_head link;
	u64 key;
};

/*
 * A hash table whose entries are all allocated beforehand, so that probe
 * handlers can add to it. The caller does the locking.
 */
struct gpuprof_table {
	struct hlist_head *buckets;
	struct list_head used;
	struct hlist_head free;
	unsigned int bits;
	unsigned int count;
};

/* In order of addition. The body may remove @pos. */
#define gpuprof_table_for_each(pos, next, table) \
	list_for_each_entry_safe(pos, next, &(table)->used, entry.link)

int gpuprof_table_init(struct gpuprof_table *table, unsigned int capacity,
		       size_t entry_size);
void gpuprof_table_uninit(struct gpuprof_table *table);

static inline struct hlist_head *
gpuprof_table_bucket(const struct gpuprof_table *table, u64 key)
{
	return &table->buckets[hash_64(key, table->bits)];
}

static inline void *gpuprof_table_find(const struct gpuprof_table *table,
				       u64 key)
{
	struct gpuprof_entry *entry;

	hlist_for_each_entry(entry, gpuprof_table_bucket(table, key), hash) {
		if (entry->key == key)
			return entry;
	}
	return NULL;
}

/* Returns an entry for the caller to fill in whole, or NULL if none is left. */
static inline void *gpuprof_table_add(struct gpuprof_table *table, u64 key)
{
	struct gpuprof_entry *entry =
		hlist_entry_safe(table->free.first, struct gpuprof_entry, hash);

	if (!entry)
		return NULL;

	table->count++;
	entry->key = key;
	__hlist_del(&entry->hash);
	hlist_add_head(&entry->hash, gpuprof_table_bucket(table, key));
	list_add_tail(&entry->link, &table->used);
	return entry;
}

static inline void gpuprof_table_remove(struct gpuprof_table *table,
					struct gpuprof_entry *entry)
{
	table->count--;
	__hlist_del(&entry->hash);
	hlist_add_head(&entry->hash, &table->free);
	list_del(&entry->link);
}

#endif
