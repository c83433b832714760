// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <string.h>

#include "views/explanation.h"
#include "views/frame_table.h"
#include "views/frame_tree.h"
#include "views/text.h"

/* Text has only the last five. */
static const struct column columns[] = {
	{ "frame", NULL, 0, false },  { "pid", NULL, 0, false },
	{ "group", NULL, 0, true },   { "name", NULL, 30, true },
	{ "value", NULL, 13, false }, { "median", NULL, 13, false },
	{ "ratio", NULL, 7, false },  { "unit", NULL, 0, true },
};

#define TEXT_SKIPS 3

struct tree {
	struct table *table;
	const struct frame *frame;
	const struct sample *sample;
	const char *group;
};

static void put_figure(void *data, const struct figure *figure)
{
	struct tree *tree = data;
	const char *group = figure_group(figure);
	const struct frame *frame = tree->frame;
	bool is_text = tree->table->format == FORMAT_TEXT;
	double value = figure_value(figure, frame);
	double median = sample_median(tree->sample, figure, frame);
	char name[COUNTER_NAME_MAX + 2];
	struct cell cells[] = {
		cell_count(frame->boundary.number),
		cell_count(frame->boundary.head.pid),
		cell_text(group),
		cell_text(is_text ? name : figure->name),
		cell_real(value, figure_decimals(figure)),
		cell_real(median, figure_decimals(figure)),
		cell_real(value / median, 2),
		cell_text(!figure_unit(figure) && is_text ?
				  "" :
				  figure_unit(figure)),
	};

	/* People are spared what this GPU, or this run, never had. */
	if (is_text && !(fabs(value) > 0) && !(fabs(median) > 0))
		return;

	snprintf(name, sizeof(name), "  %s", figure->name);
	cells[4].is_estimate = figure_is_estimate(figure, frame);
	cells[5].is_estimate = cells[4].is_estimate ||
			       !sample_is_whole(tree->sample);
	if (is_text && (!tree->group || strcmp(tree->group, group) != 0)) {
		table_finish(tree->table);
		text_put(tree->table->out, group);
		fputc('\n', tree->table->out);
	}
	tree->group = group;
	table_put_row(tree->table, cells + (is_text ? TEXT_SKIPS : 0));
}

static void put_heading(FILE *out, const struct frame *frame)
{
	char buffer[FRAME_NOTES_MAX];
	const char *notes = frame_notes(frame->notes, buffer);

	fprintf(out, "Frame %" PRIu32 " of ", frame->boundary.number);
	text_put(out, frame->process ? frame->process : "a process");
	fprintf(out, " (pid %" PRIu32 "), at %.3f s%s%s%s\n",
		frame->boundary.head.pid,
		(double)frame->boundary.end_ns / NS_PER_S,
		frame->verdict == VERDICT_LATE ? ", late" : "",
		notes ? ", noted " : "", notes ? notes : "");
	if (frame->verdict == VERDICT_LATE)
		explanation_put_finding(out, frame);
	fputc('\n', out);
}

void frame_tree_put(struct table *table, FILE *out, enum format format,
		    const struct frame *frame, const struct sample *sample)
{
	struct tree tree = { table, frame, sample, NULL };
	size_t skips = format == FORMAT_TEXT ? TEXT_SKIPS : 0;

	if (skips && table->has_header)
		fputc('\n', out);
	*table = (struct table){ out, format, columns + skips,
				 ARRAY_SIZE(columns) - skips,
				 table->has_header && !skips };
	if (format == FORMAT_TEXT)
		put_heading(out, frame);

	figure_for_each(frame->layout, COLUMN_FRAME_TIME, put_figure, &tree);
}
