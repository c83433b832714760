// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/parse.h"
#include "views/frame_table.h"

#define TEXT_COLUMNS \
	"frame,pid,process,display,frame_time,gpu_time,clock,bandwidth,late,notes"
#define DATA_COLUMNS \
	"frame,ts,pid,process,display,frame_time,gpu_time,present_time,jobs,clock,memory,bandwidth,late,draw_calls,cause,notes,gpu"
#define COLUMNS_MAX 2048
#define NOTES_MAX 128

enum id {
	FRAME,
	TS,
	PID,
	PROCESS,
	DISPLAY,
	GPU,
	FRAME_TIME,
	GPU_TIME,
	PRESENT_TIME,
	JOBS,
	CLOCK,
	MEMORY,
	LATE,
	DRAW_CALLS,
	CAUSE,
	NOTES,
	METRIC
};

const struct frame_column frame_columns[] = {
	[FRAME] = { { "frame", NULL, 5, false },
		    "Its number, for its process and display" },
	[TS] = { { "ts", "ns", 14, false },
		 "When it was submitted, since boot" },
	[PID] = { { "pid", NULL, 6, false }, "Its process" },
	[PROCESS] = { { "process", NULL, 12, true }, "That process's name" },
	[DISPLAY] = { { "display", NULL, 0, false },
		      "The display whose flip ended it" },
	[GPU] = { { "gpu", NULL, 0, false },
		  "The GPU that its figures are for" },
	[FRAME_TIME] = { { "frame_time", "ms", 0, false },
			 "From the boundary before it to its own" },
	[GPU_TIME] = { { "gpu_time", "ms", 0, false },
		       "Time in which any of its jobs ran" },
	[PRESENT_TIME] = { { "present_time", "ms", 0, false },
			   "From submitted to shown" },
	[JOBS] = { { "jobs", NULL, 0, false }, "Jobs that were queued in it" },
	[CLOCK] = { { "clock", "MHz", 0, false },
		    "The GPU's mean clock over its jobs, or else at its end" },
	[MEMORY] = { { "memory", "MiB", 8, false },
		     "The process's GPU memory at its end" },
	[LATE] = { { "late", NULL, 0, true },
		   "Its work had begun, and it missed its refresh" },
	[DRAW_CALLS] = { { "draw_calls", NULL, 0, false },
			 "Always missing: the kernel cannot see them" },
	[CAUSE] = { { "cause", NULL, 0, true },
		    "Always missing: causes are not worked out" },
	[NOTES] = { { "notes", NULL, 0, true },
		    "Why figures are missing or not exact" },
};

const size_t frame_column_count = ARRAY_SIZE(frame_columns);

/* What fills a column. */
struct source {
	enum id id;
	uint8_t decimals;
};

struct frame_table {
	struct table table;
	char *names;
	DECLARE_VEC(struct column, columns);
	DECLARE_VEC(struct source, sources);
	struct cell *cells;
};

static void add_metric(struct frame_table *table, const char *name,
		       const struct entry *entry)
{
	bool is_ratio =
		entry && entry->equation &&
		(strpbrk(entry->unit, "%/") || !strcmp(entry->unit, "ratio"));
	struct column column = { entry ? entry->name : name,
				 entry ? entry->unit : NULL, is_ratio ? 8 : 10,
				 false };

	vec_push(&table->columns, column);
	vec_push(&table->sources,
		 ((struct source){ METRIC, is_ratio ? 2 : 0 }));
}

static int add_column(struct frame_table *table, const char *name)
{
	const struct entry *entry;

	if (table->columns.count == COLUMNS_MAX)
		return fail("there are over %d columns", COLUMNS_MAX);

	for (size_t id = 0; id < frame_column_count; id++) {
		if (!strcasecmp(name, frame_columns[id].column.name)) {
			vec_push(&table->columns, frame_columns[id].column);
			vec_push(&table->sources, ((struct source){ id, 0 }));
			return 0;
		}
	}
	if (!metric_is_anywhere(name, &entry))
		return fail(
			"'%s' is not a column, a metric or a counter: see 'gpuprofctl list'",
			name);
	add_metric(table, name, entry);
	return 0;
}

/* With no @names, has the usual columns for @format. */
struct frame_table *frame_table_new(FILE *out, enum format format,
				    const char *names)
{
	struct frame_table *table = xcalloc(1, sizeof(*table));
	char *rest, *name;
	int err = 0;

	if (!names)
		names = format == FORMAT_TEXT ? TEXT_COLUMNS : DATA_COLUMNS;
	table->names = xstrdup(names);
	for (rest = table->names; !err && (name = parse_next_item(&rest));)
		err = add_column(table, name);
	if (!err && !table->columns.count)
		err = fail("no column is named");
	if (err) {
		frame_table_free(table);
		return NULL;
	}

	table->table = (struct table){ out, format, table->columns.items,
				       table->columns.count, false };
	table->cells = xcalloc(table->columns.count, sizeof(*table->cells));
	return table;
}

static struct cell estimate_if(bool is_estimate, struct cell cell)
{
	cell.is_estimate = is_estimate;
	return cell;
}

static struct cell cell_ms(double ns)
{
	return cell_real(ns / NS_PER_MS, 3);
}

static bool shows_estimate(const struct frame_table *table,
			   const struct frame *frame)
{
	for (size_t i = 0; i < table->columns.count; i++) {
		if (table->sources.items[i].id == METRIC &&
		    frame_metric_is_estimate(frame,
					     table->columns.items[i].name))
			return true;
	}
	return false;
}

static struct cell notes_cell(const struct frame_table *table,
			      const struct frame *frame, char *buffer)
{
	static const char *const names[] = {
		"partial",   "lost",   "unfinished", "fault",
		"estimated", "shared", "saturated",  "unsampled",
		"inferred",  "merged", "elsewhere",  "approximate",
	};
	unsigned int flags =
		frame->notes |
		(shows_estimate(table, frame) ? NOTE_APPROXIMATE : 0);
	const char *notes = cell_flag_names(buffer, NOTES_MAX, flags, names,
					    ARRAY_SIZE(names));

	return cell_text(!notes && table->table.format == FORMAT_TEXT ? "" :
									notes);
}

static struct cell metric_cell(const struct frame *frame, const char *name,
			       uint8_t decimals)
{
	return estimate_if(frame->notes & (NOTE_ESTIMATED | NOTE_SHARED |
					   NOTE_SATURATED) ||
				   frame_metric_is_estimate(frame, name),
			   cell_real(frame_metric(frame, name), decimals));
}

static struct cell cell_for(const struct frame_table *table, size_t column,
			    const struct frame *frame, char *notes)
{
	const struct gpuprof_frame *boundary = &frame->boundary;
	const struct source *source = &table->sources.items[column];

	switch (source->id) {
	case FRAME:
		return cell_count(boundary->number);
	case TS:
		return cell_count(boundary->end_ns);
	case PID:
		return cell_count(boundary->head.pid);
	case PROCESS:
		return cell_text(frame->process);
	case DISPLAY:
		return boundary->head.unit == GPUPROF_NO_DISPLAY ?
			       CELL_NONE :
			       cell_count(boundary->head.unit);
	case GPU:
		return frame->gpu < 0 ? CELL_NONE : cell_count(frame->gpu);
	case FRAME_TIME:
		return cell_ms(frame_time_ns(frame));
	case GPU_TIME:
		return estimate_if(frame->notes & (NOTE_ESTIMATED |
						   NOTE_INFERRED | NOTE_MERGED),
				   cell_ms(frame->gpu_ns));
	case PRESENT_TIME:
		return estimate_if(
			frame->shown_is_estimate,
			cell_ms(frame->shown_ns ?
					(double)frame->shown_ns -
						(double)boundary->end_ns :
					NAN));
	case JOBS:
		return cell_real(frame->jobs, 0);
	case CLOCK:
		return cell_real(frame->clock_hz / 1e6,
				 table->table.format == FORMAT_TEXT ? 0 : 3);
	case MEMORY:
		return cell_real(frame->memory / (1 << 20), 3);
	case LATE:
		return frame->verdict == VERDICT_UNKNOWN ?
			       CELL_NONE :
			       cell_bool(frame->verdict == VERDICT_LATE);
	case NOTES:
		return notes_cell(table, frame, notes);
	case METRIC:
		return metric_cell(frame, table->columns.items[column].name,
				   source->decimals);
	default:
		return CELL_NONE;
	}
}

int frame_table_put(struct frame_table *table, const struct frame *frame)
{
	char notes[NOTES_MAX];

	for (size_t i = 0; i < table->columns.count; i++)
		table->cells[i] = cell_for(table, i, frame, notes);
	table_put_row(&table->table, table->cells);
	return ferror_unlocked(table->table.out) ?
		       fail("cannot write the output: %m") :
		       0;
}

void frame_table_finish(struct frame_table *table)
{
	table_finish(&table->table);
}

void frame_table_free(struct frame_table *table)
{
	free(table->names);
	free(table->columns.items);
	free(table->sources.items);
	free(table->cells);
	free(table);
}
