// SPDX-License-Identifier: GPL-2.0
/* The live view as plain lines. */
#include <stdlib.h>
#include <string.h>

#include "views/beat_table.h"
#include "views/explanation.h"

enum {
	AT_TIME,
	AT_PID,
	AT_PROCESS,
	AT_DISPLAY,
	AT_GAUGES
};

static const struct {
	struct column column;
	uint8_t decimals;
} usual[GAUGE_CHOSEN] = {
	[GAUGE_FRAMES] = { { "frames", NULL, 0, false }, 0 },
	[GAUGE_FPS] = { { "fps", NULL, 5, false }, 1 },
	[GAUGE_MEDIAN] = { { "median", "ms", 0, false }, 1 },
	[GAUGE_LONGEST] = { { "longest", "ms", 0, false }, 1 },
	[GAUGE_BUDGET] = { { "budget", "ms", 0, false }, 1 },
	[GAUGE_LATE] = { { "late", NULL, 0, false }, 0 },
	[GAUGE_BUSY] = { { "busy", "%", 5, false }, 1 },
	[GAUGE_CLOCK] = { { "clock", "MHz", 0, false }, 0 },
	[GAUGE_MEMORY] = { { "memory", "MiB", 0, false }, 1 },
	[GAUGE_BANDWIDTH] = { { "bandwidth", "MB/s", 0, false }, 0 },
};

/* With no subject, none is. */
bool subject_is(const struct subject *subject, const struct reading *reading)
{
	return reading->pid && (subject->process || subject->pid) &&
	       (!subject->pid || subject->pid == reading->pid) &&
	       (!subject->process ||
		(reading->name &&
		 !strcasecmp(subject->process, reading->name)));
}

struct column gauge_column(enum gauge gauge, const struct figures *chosen)
{
	const struct figure *figure;

	if (gauge < GAUGE_CHOSEN)
		return usual[gauge].column;
	figure = &chosen->list.items[gauge - GAUGE_CHOSEN];
	return (struct column){ figure->name, figure_unit(figure), 8, false };
}

struct cell gauge_cell(enum gauge gauge, const struct figures *chosen,
		       const struct reading *reading)
{
	struct cell cell = cell_real(
		reading ? reading->values[gauge] : NAN,
		gauge < GAUGE_CHOSEN ?
			usual[gauge].decimals :
			figure_decimals(
				&chosen->list.items[gauge - GAUGE_CHOSEN]));

	cell.is_estimate = reading && reading->estimates >> gauge & 1;
	return cell;
}

/* As "gpu 3, app 1; lost", for the caller to free. */
static char *notes_of(const struct beat *beat, const struct reading *reading)
{
	size_t size, counts[CAUSES] = {};
	char *text;
	FILE *out = xopen_memstream(&text, &size);

	vec_for_each(frame, &beat->late) {
		if ((*frame)->boundary.head.pid == reading->pid &&
		    frame_track(*frame) == reading->track)
			counts[(*frame)->finding.cause]++;
	}
	explanation_put_causes(out, "", counts);
	if (beat->is_lossy)
		fputs(ftell(out) ? "; lost" : "lost", out);
	fclose(out);
	return text;
}

static void put_reading(struct table *table, const struct beat *beat,
			const struct figures *chosen,
			const struct reading *reading)
{
	bool is_text = table->format == FORMAT_TEXT;
	char *notes = notes_of(beat, reading);
	struct cell cells[AT_GAUGES + GAUGES + 1] = {
		cell_real((double)beat->span.end_ns / NS_PER_S,
			  is_text ? 0 : 3),
		cell_nonzero(reading->pid),
		cell_text(!reading->pid && is_text ? "(all)" : reading->name),
		reading->pid && reading->track < GPUPROF_MAX_DISPLAYS ?
			cell_count(reading->track) :
			CELL_NONE,
	};

	for (size_t i = AT_GAUGES; i < table->count - 1; i++)
		cells[i] = gauge_cell(i - AT_GAUGES, chosen, reading);
	cells[table->count - 1] = cell_text(*notes || is_text ? notes : NULL);
	table_put_row(table, cells);
	free(notes);
}

void beat_table_put(struct table *table, const struct beat *beat,
		    const struct figures *chosen, const struct subject *subject)
{
	struct column columns[AT_GAUGES + GAUGES + 1] = {
		{ "time", "s", 6, false },
		{ "pid", NULL, 6, false },
		{ "process", NULL, 12, true },
		{ "display", NULL, 0, false },
	};

	table->columns = columns;
	table->count = AT_GAUGES;
	for (enum gauge gauge = 0; gauge < GAUGE_CHOSEN + chosen->list.count;
	     gauge++)
		columns[table->count++] = gauge_column(gauge, chosen);
	columns[table->count++] = (struct column){ "notes", NULL, 0, true };

	vec_for_each(reading, &beat->readings) {
		if ((!subject->process && !subject->pid) ||
		    subject_is(subject, reading))
			put_reading(table, beat, chosen, reading);
	}
	table->columns = NULL;
}
