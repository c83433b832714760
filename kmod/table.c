// SPDX-License-Identifier: GPL-2.0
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
	INIT_HLIST_HEAD(&table->free);
	for (next = (void *)table->buckets + buckets_size; capacity--;
	     next += entry_size) {
		struct gpuprof_entry *entry = next;

		hlist_add_head(&entry->hash, &table->free);
	}
	return 0;
}

void gpuprof_table_uninit(struct gpuprof_table *table)
{
	kvfree(table->buckets);
	table->buckets = NULL;
}
