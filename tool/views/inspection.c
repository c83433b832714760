// SPDX-License-Identifier: GPL-2.0
/* A frame's draws, one draw, or one program. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/map.h"
#include "views/inspection.h"
#include "views/table.h"
#include "views/text.h"

#define COLUMNS_MAX 16
#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

#define DRAW_COLUMNS                                                     \
	"draw", "gpu_time", "function", "mode", "primitives", "program", \
		"calls", "framebuffer", "blend", "depth", "textures"

#define TILING_CAVEAT \
	"Each draw was timed alone. On a GPU that tiles, that includes loading and storing its tiles, which the draws of a pass otherwise share: compare these times, and do not add them up."

struct rows {
	DECLARE_VEC(const struct props *, list);
};

static bool is_number(const char *name)
{
	for (const char *const *each =
		     NAMES("draw", "gpu_time", "primitives", "program", "link",
			   "calls", "framebuffer", "unit", "texture", "width",
			   "height", "layers", "location", "buffer", "size",
			   "stride", "frame", "pid", "inspection");
	     *each; each++) {
		if (!strcmp(name, *each))
			return true;
	}
	return false;
}

static struct cell cell_of(const struct props *row, const char *name)
{
	if (!is_number(name))
		return cell_text(props_get(row, name));
	return cell_real(row_number(row, name),
			 strcmp(name, "gpu_time") ? 0 : 4);
}

static void put_json(FILE *out, const struct props *row)
{
	props_for_each(prop, row) {
		const struct cell cell = cell_of(row, prop->key);

		fputc(prop == row->list.items ? '{' : ',', out);
		text_put_json(out, prop->key);
		fputc(':', out);
		cell_put(out, FORMAT_JSON, &cell);
	}
	fputs("}\n", out);
}

/* The frame's own row is last, so that a file that is cut short is known to be. */
void inspection_put_all(FILE *out, const struct inspection *inspection)
{
	vec_for_each(row, &inspection->rows) {
		if (!row_is(row, "frame"))
			put_json(out, row);
	}
	inspection_for_each(row, inspection, "frame")
		put_json(out, row);
}

/* Those of the @type with this @id for their @key. Either may be NULL. The caller frees them. */
static struct rows rows_of(const struct inspection *inspection,
			   const char *type, const char *key, uint32_t id)
{
	struct rows rows = {};

	vec_for_each(row, &inspection->rows) {
		if ((!type || row_is(row, type)) &&
		    (!key || row_id(row, key) == id))
			vec_push(&rows.list, row);
	}
	return rows;
}

static void put_table(FILE *out, enum format format, const struct rows *rows,
		      const char *const *names)
{
	struct column columns[COLUMNS_MAX];
	struct cell cells[COLUMNS_MAX];
	struct table table = { out, format, columns, 0, false };

	for (; *names; names++) {
		struct column *column = &columns[table.count++];

		*column = (struct column){ *names,
					   strcmp(*names, "gpu_time") ? NULL :
									"ms",
					   0, !is_number(*names) };
		vec_for_each(row, &rows->list) {
			cells[0] = cell_of(*row, *names);
			column->width = MAX(column->width, cell_width(cells));
		}
	}
	vec_for_each(row, &rows->list) {
		for (size_t i = 0; i < table.count; i++)
			cells[i] = cell_of(*row, columns[i].name);
		table_put_row(&table, cells);
	}
	table_finish(&table);
}

static void put_heading(FILE *out, const struct inspection *inspection)
{
	inspection_for_each(row, inspection, "frame") {
		fprintf(out, "Frame %u of ", row_id(row, "frame"));
		text_put(out, props_get(row, "process") ?: "a process");
		fputs(", on ", out);
		text_put(out, props_get(row, "renderer") ?: "an unknown GPU");
		fputs("\n\n", out);
	}
}

/* What is missing comes last, and equals keep their order. */
static int greatest_first(const void *a, const void *b, void *key)
{
	const struct props *x = *(const struct props *const *)a;
	const struct props *y = *(const struct props *const *)b;
	double lead =
		fmax(row_number(x, key), -1) - fmax(row_number(y, key), -1);

	return lead > 0 || (lead == 0 && x < y) ? -1 : 1;
}

/* With no key to @sort by, they are in the frame's order. */
void inspection_put_draws(FILE *out, enum format format,
			  const struct inspection *inspection, const char *sort)
{
	struct rows draws = rows_of(inspection, "draw", NULL, 0);
	bool is_timed = false;

	if (sort && draws.list.count)
		qsort_r(draws.list.items, draws.list.count, sizeof(void *),
			greatest_first, (void *)sort);
	vec_for_each(draw, &draws.list)
		is_timed |= !!props_get(*draw, "gpu_time");

	if (format == FORMAT_TEXT)
		put_heading(out, inspection);
	put_table(out, format, &draws, NAMES(DRAW_COLUMNS));
	if (format == FORMAT_TEXT && draws.list.count) {
		fputc('\n', out);
		text_put_wrapped(
			out, 0, "",
			is_timed ?
				TILING_CAVEAT :
				"No draw could be timed: that needs OpenGL ES 2 or later, with GL_EXT_disjoint_timer_query.");
	}
	free(draws.list.items);
}

static void put_lines(FILE *out, const char *text)
{
	char *copy = xstrdup(text), *rest = copy;

	while (rest && *rest) {
		char *line = strsep(&rest, "\n");

		for (char *c = line; *c; c++) {
			if (*c == '\t' || *c == '\r')
				*c = ' ';
		}
		fputs(*line ? "    " : "", out);
		text_put(out, line);
		fputc('\n', out);
	}
	free(copy);
}

/* Each of the rows that has this @field, under its @title, and then its @name if it has one. */
static void put_texts(FILE *out, const struct rows *rows, const char *field,
		      const char *title, const char *name)
{
	bool has_title = false;

	vec_for_each(row, &rows->list) {
		if (!props_get(*row, field))
			continue;
		if (name || !has_title) {
			fprintf(out, "\n%s", title);
			text_put(out, name ? props_get(*row, name) ?: "" : "");
			fputc('\n', out);
		}
		has_title = true;
		put_lines(out, props_get(*row, field));
	}
}

static void put_part(FILE *out, const struct inspection *inspection,
		     uint32_t draw, const char *type, const char *title,
		     const char *const *names)
{
	struct rows rows = rows_of(inspection, type, "draw", draw);

	if (rows.list.count) {
		fprintf(out, "\n%s\n", title);
		put_table(out, FORMAT_TEXT, &rows, names);
	}
	free(rows.list.items);
}

/* @format is text or JSON, here and below. */
int inspection_put_draw(FILE *out, enum format format,
			const struct inspection *inspection, uint32_t number)
{
	const struct props *draw = NULL;
	struct rows rows;
	size_t count = 0;

	inspection_for_each(row, inspection, "draw") {
		draw = row_id(row, "draw") == number ? row : draw;
		count++;
	}
	if (!draw)
		return fail("--draw: the frame has only %zu", count);
	if (format == FORMAT_JSON) {
		vec_for_each(row, &inspection->rows) {
			if (row_id(row, "draw") == number)
				put_json(out, row);
		}
		return 0;
	}

	put_heading(out, inspection);
	for (const char *const *name = NAMES(DRAW_COLUMNS, "stencil", "cull",
					     "scissor", "viewport");
	     *name; name++) {
		const struct cell cell = cell_of(draw, *name);

		fprintf(out, "%-13s", *name);
		cell_put(out, FORMAT_TEXT, &cell);
		fputs(cell.decimals ? " ms\n" : "\n", out);
	}
	rows = rows_of(inspection, NULL, "draw", number);
	put_texts(out, &rows, "call", "Calls since the last draw", NULL);
	put_part(out, inspection, number, "texture", "Textures",
		 NAMES("name", "unit", "texture", "target", "width", "height",
		       "layers", "format"));
	put_part(out, inspection, number, "uniform", "Uniforms",
		 NAMES("name", "kind", "value"));
	put_part(out, inspection, number, "attribute", "Attributes",
		 NAMES("name", "kind", "location", "buffer", "size", "format",
		       "stride"));
	put_texts(out, &rows, "values", "The first values of ", "name");
	free(rows.list.items);
	return 0;
}

static void put_link(FILE *out, const struct inspection *inspection,
		     const struct props *draw)
{
	struct rows rows =
		rows_of(inspection, NULL, "link", row_id(draw, "link"));
	bool is_revealed = false;

	vec_for_each(row, &rows.list)
		is_revealed |= row_is(*row, "compiler");
	fprintf(out, "Program %u, as draw %u has it\n", row_id(draw, "program"),
		row_id(draw, "draw"));
	put_texts(out, &rows, "source", "Source of its ", "stage");
	put_part(out, inspection, row_id(draw, "draw"), "uniform", "Uniforms",
		 NAMES("name", "kind", "value"));
	put_part(out, inspection, row_id(draw, "draw"), "attribute",
		 "Attributes", NAMES("name", "kind", "location"));
	put_texts(out, &rows, "log", "Logs", NULL);
	put_texts(out, &rows, "message", "The compiler's counts", NULL);
	put_texts(out, &rows, "printed", "Disassembly", NULL);
	if (!is_revealed)
		fputs("\nThe driver reveals no instruction counts or disassembly.\n",
		      out);
	free(rows.list.items);
}

/* Contexts that share nothing may each have one of this @number. */
int inspection_put_program(FILE *out, enum format format,
			   const struct inspection *inspection, uint32_t number)
{
	struct map links = {};
	size_t count;

	inspection_for_each(draw, inspection, "draw") {
		if (row_id(draw, "program") != number ||
		    !row_id(draw, "link") ||
		    map_put(&links, row_id(draw, "link"), draw) ||
		    format == FORMAT_JSON)
			continue;
		fputs(links.count > 1 ? "\n" : "", out);
		put_link(out, inspection, draw);
	}
	vec_for_each(row, &inspection->rows) {
		if (format == FORMAT_JSON &&
		    map_get(&links, row_id(row, "link")))
			put_json(out, row);
	}
	count = links.count;
	map_free(&links, NULL);
	return count ? 0 :
		       fail("--program: none of the frame's draws uses %u",
			    number);
}
