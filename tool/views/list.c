// SPDX-License-Identifier: GPL-2.0
#include "model/column.h"
#include "views/list.h"

static const struct column columns[] = {
	{ "gpu", NULL, 15, true },	  { "kind", NULL, 7, true },
	{ "name", NULL, 35, true },	  { "unit", NULL, 12, true },
	{ "description", NULL, 0, true }, { "equation", NULL, 0, true },
};

static void put_entry(struct table *table, const char *gpu, const char *kind,
		      const struct entry *entry)
{
	const struct cell cells[] = {
		cell_text(gpu),
		cell_text(kind),
		cell_text(entry->name),
		cell_text(entry->unit),
		cell_text(entry->description),
		cell_text(entry->equation),
	};

	table_put_row(table, cells);
}

void list_view_begin(struct table *table, FILE *out, enum format format)
{
	/* Equations are too wide for a terminal. */
	*table = (struct table){ out, format, columns,
				 ARRAY_SIZE(columns) - (format == FORMAT_TEXT),
				 false };

	for (size_t id = 0; id < COLUMN_METRIC; id++)
		put_entry(table, "any", "column", &column_entries[id]);
	vec_for_each(entry, &catalogue_get()->common.entries)
		put_entry(table, "any", "metric", entry);
}

/* Of @offered, lists the counters that have no other name than a raw one. */
void list_view_put(struct table *table, const struct gpu_model *model,
		   const struct counter_ids *offered)
{
	vec_for_each(entry, &model->entries) {
		if (entry->equation)
			put_entry(table, model->name, "metric", entry);
	}
	vec_for_each(entry, &model->entries) {
		if (!entry->equation)
			put_entry(table, model->name, "counter", entry);
	}

	vec_for_each(id, &offered->list) {
		char raw[COUNTER_NAME_MAX];
		const struct entry entry = { .name = gpu_model_counter_name(
						     model, *id, raw) };

		if (entry.name == raw)
			put_entry(table, model->name, "raw", &entry);
	}
}
