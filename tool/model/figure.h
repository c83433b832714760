/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_FIGURE_H
#define GPUPROF_MODEL_FIGURE_H

#include "model/column.h"

/* What a name stands for: a column, a metric or a counter. @name never moves. */
struct figure {
	enum column_id id;
	const char *name;
	const struct entry *entry; /* NULL for a counter's raw name */
};

/* All zeros is none. */
struct figures {
	DECLARE_VEC(struct figure, list);
};

static inline struct figure figure_of(enum column_id id)
{
	return (struct figure){ id, column_entries[id].name,
				&column_entries[id] };
}

static inline const char *figure_unit(const struct figure *figure)
{
	return figure->entry ? figure->entry->unit : NULL;
}

typedef void (*figure_handler)(void *data, const struct figure *figure);

void figure_for_each(const struct layout *layout, enum column_id first,
		     figure_handler handler, void *data);
bool figure_exists(struct figure *figure, const char *name);
int figure_find(struct figure *figure, const char *name);
int figures_parse(struct figures *figures, const char *names, size_t most);
void figure_forget_formulas(void);
double figure_value(const struct figure *figure, const struct frame *frame);
bool figure_is_estimate(const struct figure *figure, const struct frame *frame);
const char *figure_group(const struct figure *figure);
unsigned int figure_decimals(const struct figure *figure);

#endif
