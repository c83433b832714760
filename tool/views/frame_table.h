/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_FRAME_TABLE_H
#define GPUPROF_VIEWS_FRAME_TABLE_H

#include "model/figure.h"
#include "views/table.h"

#define FRAME_NOTES_MAX 160

const char *frame_notes(unsigned int notes, char buffer[FRAME_NOTES_MAX]);
struct cell frame_cell(const struct figure *figure, const struct frame *frame,
		       char notes[FRAME_NOTES_MAX]);

/* One row a frame. */
struct frame_table;

struct frame_table *frame_table_new(FILE *out, enum format format,
				    const char *names);
int frame_table_put(void *table, const struct frame *frame);
void frame_table_finish(struct frame_table *table);
void frame_table_free(struct frame_table *table);

#endif
