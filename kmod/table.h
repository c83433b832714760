/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_TABLE_H
#define _GPUPROF_TABLE_H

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
	struct list_head free;
	unsigned int bits;
	unsigned int count;
};

/* In order of addition. The body may remove @pos. */
#define gpuprof_table_for_each(pos, next, table) \
	list_for_each_entry_safe(pos, next, &(table)->used, entry.link)

int gpuprof_table_init(struct gpuprof_table *table, unsigned int capacity,
		       size_t entry_size);
void gpuprof_table_uninit(struct gpuprof_table *table);
void *gpuprof_table_find(const struct gpuprof_table *table, u64 key);
void *gpuprof_table_add(struct gpuprof_table *table, u64 key);
void gpuprof_table_remove(struct gpuprof_table *table,
			  struct gpuprof_entry *entry);

#endif
