// SPDX-License-Identifier: GPL-2.0
/*
 * Frames are stored in blocks, and a block by its columns, so that a chart and a
 * frame's tree each unpack little. A column is an array of the cells that 'frames'
 * gives, with each estimate in brackets of its own. One that may be given up is
 * split in two: the frames in focus, and the rest.
 */
#include <stdlib.h>
#include <string.h>

#include "model/frames.h"
#include "views/frame_table.h"
#include "views/report/sheet.h"

#define BLOCK_ROWS 2048

enum choice {
	CHOICE_ALL,
	CHOICE_FOCUS,
	CHOICE_REST
};

static void add_column(void *data, const struct figure *figure)
{
	struct sheet *sheet = data;

	if (!map_put(&sheet->known, (uintptr_t)figure->name, sheet))
		vec_push(&sheet->columns,
			 ((struct sheet_column){ .figure = *figure }));
}

static enum tier tier_of(const struct figure *figure)
{
	if (figure->id < COLUMN_METRIC)
		return TIER_KEPT;
	return figure->entry->equation ? TIER_METRICS : TIER_COUNTERS;
}

/* If the array so far only repeats its first @width bytes, goes back to after those. */
static void fold(struct store *store, size_t width)
{
	fflush(store->json);
	if (store->length > width && store->length % width == 0 &&
	    store->text[width] == ',' &&
	    !memcmp(store->text + 1, store->text + 1 + width,
		    store->length - width - 1))
		fseek(store->json, (long)width, SEEK_SET);
}

/* A piece with no value is left out, and one with a single cell has it in every row. */
static void put_column(struct sheet *sheet, struct store *store, size_t index,
		       size_t count, enum choice choice)
{
	static const char *const names[] = { "all", "focus", "rest" };
	struct sheet_column *column = &sheet->columns.items[index];
	enum tier tier = choice == CHOICE_REST ? tier_of(&column->figure) :
						 TIER_KEPT;
	FILE *json = store_begin(store);
	char notes[FRAME_NOTES_MAX];
	size_t width = 0;
	bool has_value = false;

	for (size_t i = 0; tier >= store->least && i < count; i++) {
		const struct sheet_row *row = &sheet->rows.items[i];
		struct cell cell;

		if (choice == (row->is_in_focus ? CHOICE_REST : CHOICE_FOCUS))
			continue;
		cell = frame_cell(&column->figure, row->frame, notes);
		has_value |= cell.kind != CELL_MISSING;

		putc_unlocked(width ? ',' : '[', json);
		if (cell.is_estimate)
			putc_unlocked('[', json);
		cell_put(json, FORMAT_JSON, &cell);
		if (cell.is_estimate)
			putc_unlocked(']', json);
		width = width ? width : (size_t)ftell(json);
	}
	if (!has_value)
		return;

	fold(store, width);
	putc_unlocked(']', json);
	store_end(store, tier, "%zu/%zu/%s", sheet->blocks, index,
		  names[choice]);
	column->has_value = true;
}

/* For each, twice the number of its series, and one more if it is in focus. */
static void put_rows(struct sheet *sheet, struct store *store, size_t count)
{
	FILE *json = store_begin(store);

	for (size_t i = 0; i < count; i++) {
		struct sheet_row *row = &sheet->rows.items[i];

		row->is_in_focus =
			store_is_in_focus(store, frame_life(row->frame));
		fprintf(json, "%c%u", i ? ',' : '[',
			2 * row->series + row->is_in_focus);
	}
	fputc(']', json);
	store_end(store, TIER_KEPT, "%zu/rows", sheet->blocks);
}

static void put_block(struct sheet *sheet, struct store *store)
{
	size_t count = MIN(sheet->rows.count, BLOCK_ROWS);

	put_rows(sheet, store, count);
	for (size_t i = 0; i < sheet->columns.count; i++) {
		if (tier_of(&sheet->columns.items[i].figure) == TIER_KEPT) {
			put_column(sheet, store, i, count, CHOICE_ALL);
		} else {
			put_column(sheet, store, i, count, CHOICE_FOCUS);
			put_column(sheet, store, i, count, CHOICE_REST);
		}
	}

	for (size_t i = 0; i < count; i++)
		frame_put(sheet->rows.items[i].frame);
	vec_drop_front(&sheet->rows, count);
	sheet->blocks++;
}

/* A block waits for as many frames again, since they may bring it into focus. */
void sheet_add(struct sheet *sheet, struct store *store,
	       const struct frame *frame, unsigned int series)
{
	if (!map_put(&sheet->known, (uintptr_t)frame->layout, sheet))
		figure_for_each(frame->layout, COLUMN_FRAME, add_column, sheet);

	vec_push(&sheet->rows,
		 ((struct sheet_row){ frame_get(frame), series, false }));
	if (sheet->rows.count == 2 * (size_t)BLOCK_ROWS)
		put_block(sheet, store);
}

void sheet_finish(struct sheet *sheet, struct store *store)
{
	while (sheet->rows.count)
		put_block(sheet, store);

	STORE_BEGIN_TABLE(store, "index", "name", "group", "unit", "decimals",
			  "description", "tier", "is_text", "spans_idleness");
	vec_for_each(column, &sheet->columns) {
		const struct figure *figure = &column->figure;

		if (column->has_value)
			STORE_PUT_ROW(
				store,
				cell_count(column - sheet->columns.items),
				cell_text(figure->name),
				cell_text(figure->id < COLUMN_FRAME_TIME ?
						  NULL :
						  figure_group(figure)),
				cell_text(figure_unit(figure)),
				cell_count(figure_decimals(figure)),
				cell_text(figure->entry->description),
				cell_word(tier_names[tier_of(figure)]),
				cell_bool(column_is_text(figure->id)),
				cell_bool(column_spans_idleness(figure->id)));
	}
	store_end(store, TIER_KEPT, "figures");
}

void sheet_free(struct sheet *sheet)
{
	vec_for_each(row, &sheet->rows)
		frame_put(row->frame);
	free(sheet->rows.items);
	free(sheet->columns.items);
	map_free(&sheet->known, NULL);
}
