// SPDX-License-Identifier: GPL-2.0
/* Measures of one run, or of runs before and after. */
#include <string.h>

#include "views/comparison.h"
#include "views/summary.h"

#define NAME_WIDTH 22

/* Unless it is there already. */
void rows_add(struct rows *rows, const struct measure *measure, int worse)
{
	vec_for_each(row, &rows->list) {
		if (!strcmp(row->measure.name, measure->name))
			return;
	}
	vec_push(&rows->list, ((struct row){ *measure, worse }));
}

static struct cell cell_unit(const struct measure *measure, enum format format)
{
	return cell_text(
		!measure->unit && format == FORMAT_TEXT ? "" : measure->unit);
}

static const char *verdict(const struct row *row, const struct change *change)
{
	if (isnan(change->delta))
		return "missing";
	if (change->delta == 0)
		return "same";
	if (!row->worse)
		return change->delta > 0 ? "higher" : "lower";
	return change->delta * row->worse > 0 ? "worse" : "better";
}

void comparison_put(FILE *out, enum format format, const struct rows *rows,
		    const struct trial *trial)
{
	static const struct column columns[] = {
		{ "name", NULL, NAME_WIDTH, true },
		{ "before", NULL, 11, false },
		{ "after", NULL, 11, false },
		{ "unit", NULL, 6, true },
		{ "change", "%", 7, false },
		{ "noise", "%", 6, false },
		{ "verdict", NULL, 0, true },
		{ "estimate", NULL, 0, true },
	};
	struct table table = { out, format, columns,
			       ARRAY_SIZE(columns) - (format == FORMAT_TEXT),
			       false };

	vec_for_each(row, &rows->list) {
		const struct measure *measure = &row->measure;
		const struct change change = change_of(measure, trial);
		double difference = change.after - change.before,
		       percent = 100 / fabs(change.before);
		struct cell cells[] = {
			cell_text(measure->name),
			cell_real(change.before, measure->decimals),
			cell_real(change.after, measure->decimals),
			cell_unit(measure, format),
			cell_real(difference == 0 ? 0 : difference * percent,
				  1),
			cell_real(change.noise * percent, 1),
			cell_word(verdict(row, &change)),
			cell_bool(change.is_estimate),
		};

		cells[1].is_estimate = change.is_estimate;
		cells[2].is_estimate = change.is_estimate;
		table_put_row(&table, cells);
	}
}

/* The @table starts as zeros, and may take several series. */
void comparison_put_one(struct table *table, FILE *out, enum format format,
			const struct rows *rows, const struct series *series)
{
	static const struct column columns[] = {
		{ "process", NULL, 0, true },
		{ "pid", NULL, 0, false },
		{ "display", NULL, 0, false },
		{ "name", NULL, NAME_WIDTH, true },
		{ "value", NULL, 11, false },
		{ "unit", NULL, 0, true },
		{ "estimate", NULL, 0, true },
	};
	size_t skips = format == FORMAT_TEXT ? 3 : 0;
	uint8_t display = series->first.head.unit;

	*table = (struct table){ out, format, columns + skips,
				 ARRAY_SIZE(columns) - skips - !!skips,
				 table->has_header || skips };
	vec_for_each(row, &rows->list) {
		const struct cell cells[] = {
			cell_text(series->process),
			cell_count(series->first.head.pid),
			display == GPUPROF_NO_DISPLAY ? CELL_NONE :
							cell_count(display),
			cell_text(row->measure.name),
			summary_cell(&row->measure, series),
			cell_unit(&row->measure, format),
			cell_bool(measure_is_estimate(&row->measure, series)),
		};

		table_put_row(table, cells + skips);
	}
}
