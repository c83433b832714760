// SPDX-License-Identifier: GPL-2.0
/* Lays out the screen, for 80x24 and up. Nothing is told by colour. */
#include <curses.h>
#include <inttypes.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

#include "views/screen/draw.h"
#include "views/text.h"

#define NAME_WIDTH 15
#define AXIS_WIDTH 6
#define LEVELS 8

/* Text that is being put together. */
struct draft {
	FILE *out;
	char *text;
	size_t size;
};

static FILE *draft_open(struct draft *draft)
{
	draft->out = xopen_memstream(&draft->text, &draft->size);
	return draft->out;
}

/* Shows its lines from @y on, cut at the screen's edge. The one at @marked stands out. */
static int draft_show(struct draft *draft, int y, attr_t first, int marked)
{
	char *rest;

	fclose(draft->out);
	rest = draft->text;
	for (int i = 0; rest && *rest; i++, y++) {
		const char *line = strsep(&rest, "\n");

		mvinsstr(y, 0, line);
		mvchgat(y, 0, -1,
			i == marked ? A_REVERSE :
			i	    ? A_NORMAL :
				      first,
			0, NULL);
	}
	free(draft->text);
	return y;
}

static const struct reading *focus_in(const struct board *board,
				      const struct beat *beat)
{
	return beat_reading(beat, board->pid, board->track);
}

static void put_gauge(FILE *out, const struct board *board, enum gauge gauge)
{
	const struct reading *reading = focus_in(board, board_latest(board));
	const struct column column = gauge_column(gauge, board->chosen);
	const struct cell cell = gauge_cell(gauge, board->chosen, reading);

	text_put(out, column.name);
	fputc(' ', out);
	if (gauge == GAUGE_CLOCK && cell.kind == CELL_REAL && cell.real == 0) {
		fputs("off   ", out);
		return;
	}
	cell_put(out, FORMAT_TEXT, &cell);
	if (column.unit && cell.kind != CELL_MISSING) {
		fputc(' ', out);
		text_put(out, column.unit);
	}
	fputs("   ", out);
}

static int draw_heading(const struct board *board)
{
	const struct beat *beat = board_latest(board);
	const struct reading *reading = focus_in(board, beat);
	struct draft draft;
	FILE *out = draft_open(&draft);

	fprintf(out, "gpuprof  %s at %.0f s%s  ", board->status,
		(double)beat->span.end_ns / NS_PER_S,
		beat->is_lossy ? ", RECORDS LOST" : "");
	text_put(out, beat->gpu ? beat->gpu : "no GPU");
	if (board->pid) {
		fprintf(out, "\nProcess %" PRIu32 ": ", board->pid);
		text_put(out, !reading	    ? "not seen in this second" :
			      reading->name ? reading->name :
					      "");
	} else {
		fputs("\nWhole GPU", out);
	}
	fputc('\n', out);

	for (enum gauge gauge = GAUGE_BUSY;
	     gauge < GAUGE_CHOSEN + board->chosen->list.count; gauge++) {
		if (gauge >= GAUGE_CHOSEN && (gauge - GAUGE_CHOSEN) % 2 == 0)
			fputc('\n', out);
		put_gauge(out, board, gauge);
	}
	return draft_show(&draft, 0, A_REVERSE, -1);
}

/* A character that is filled from below by so many eighths. */
static const char *bar(int level)
{
	static const char *const blocks[LEVELS + 1] = {
		" ",	  "\u2581", "\u2582", "\u2583", "\u2584",
		"\u2585", "\u2586", "\u2587", "\u2588"
	};
	static const char *const plain[LEVELS + 1] = { " ", "_", "_", ".", ".",
						       "=", "=", "#", "#" };

	level = MAX(0, MIN(level, LEVELS));
	return strcmp(nl_langinfo(CODESET), "UTF-8") ? plain[level] :
						       blocks[level];
}

static double value_ago(const struct board *board, enum gauge gauge, int ago)
{
	const struct reading *reading =
		(size_t)ago < board->beats.count ?
			focus_in(board,
				 board->beats
					 .items[board->beats.count - 1 - ago]) :
			NULL;

	return reading ? reading->values[gauge] : NAN;
}

/* A column for each second, the latest on the right. One with late frames has a "!" below. */
static void draw_graph(const struct board *board, enum gauge gauge, int y,
		       int x, int height)
{
	int width = COLS / 2 - AXIS_WIDTH - 1;
	double most = 1;

	for (int ago = 0; ago < width; ago++)
		most = fmax(most, value_ago(board, gauge, ago));
	mvprintw(y, x, "%*.0f", AXIS_WIDTH - 1, fmin(most, 99999));
	mvprintw(y + height - 1, x, "%*d", AXIS_WIDTH - 1, 0);

	for (int ago = 0; ago < width; ago++) {
		double value = fmax(value_ago(board, gauge, ago), 0);
		int level =
			value > 0 ?
				(int)fmax(round(value / most * height * LEVELS),
					  1) :
				0;
		int at = x + AXIS_WIDTH + width - 1 - ago;

		for (int row = 0; row < height; row++)
			mvaddstr(y + height - 1 - row, at,
				 bar(level - row * LEVELS));
		mvaddch(y + height, at,
			value_ago(board, GAUGE_LATE, ago) > 0 ? '!' | A_BOLD :
								'-');
	}
}

static int draw_graphs(const struct board *board, int y, int height)
{
	struct draft draft;
	FILE *out = draft_open(&draft);

	put_gauge(out, board, GAUGE_FPS);
	put_gauge(out, board, GAUGE_LATE);
	fprintf(out, "%*s", MAX(COLS / 2 - (int)ftell(out), 0), "");
	put_gauge(out, board, GAUGE_LONGEST);
	put_gauge(out, board, GAUGE_BUDGET);
	y = draft_show(&draft, y, A_BOLD, -1);
	draw_graph(board, GAUGE_FPS, y, 0, height);
	draw_graph(board, GAUGE_LONGEST, y, COLS / 2, height);
	return y + height + 1;
}

/* It scrolls so that the process in focus is among its @rows. */
static int draw_processes(const struct board *board, int y, int rows)
{
	static const enum gauge gauges[] = { GAUGE_FPS,	     GAUGE_MEDIAN,
					     GAUGE_LONGEST,  GAUGE_LATE,
					     GAUGE_BUSY,     GAUGE_MEMORY,
					     GAUGE_BANDWIDTH };
	struct column columns[2 + ARRAY_SIZE(gauges)] = {
		{ "pid", NULL, 7, false }, { "process", NULL, NAME_WIDTH, true }
	};
	const struct beat *beat = board_latest(board);
	const struct reading *focus = focus_in(board, beat);
	int marked = focus ? (int)(focus - beat->readings.items) : 0;
	int first = MAX(marked - rows + 1, 1);
	struct draft draft;
	struct table table = { draft_open(&draft), FORMAT_TEXT, columns,
			       ARRAY_SIZE(columns), false };

	for (size_t i = 0; i < ARRAY_SIZE(gauges); i++) {
		columns[2 + i] = gauge_column(gauges[i], board->chosen);
		columns[2 + i].unit = NULL;
	}
	table_finish(&table);
	for (int row = first;
	     row < MIN(first + rows, (int)beat->readings.count); row++) {
		const struct reading *reading = &beat->readings.items[row];
		char name[NAME_WIDTH + 1];
		struct cell cells[ARRAY_SIZE(columns)] = {
			cell_count(reading->pid), cell_text(name)
		};

		snprintf(name, sizeof(name), "%s",
			 reading->name ? reading->name : "-");
		for (size_t i = 0; i < ARRAY_SIZE(gauges); i++)
			cells[2 + i] =
				gauge_cell(gauges[i], board->chosen, reading);
		table_put_row(&table, cells);
	}
	return draft_show(&draft, y, A_BOLD, marked ? marked - first + 1 : -1);
}

static void draw_late(const struct board *board, int y, int rows)
{
	struct draft draft;
	FILE *out = draft_open(&draft);

	fputs("Late frames, the latest first\n", out);
	for (size_t i = board->late.count; i && rows > 0; i--) {
		const struct frame *frame = board->late.items[i - 1];
		const struct finding *finding = &frame->finding;
		char *text;

		if (board->pid && frame->boundary.head.pid != board->pid)
			continue;
		text = xasprintf("%7.1f s  %-*.*s #%-7" PRIu32
				 " %6.1f ms  %s%s%s%s%s",
				 (double)frame->boundary.end_ns / NS_PER_S,
				 NAME_WIDTH, NAME_WIDTH,
				 frame->process ? frame->process : "-",
				 frame->boundary.number,
				 frame_taken_ns(frame) / NS_PER_MS,
				 cause_names[finding->cause],
				 finding->detail ? ", " : "",
				 finding->detail ? finding->detail : "",
				 finding->culprit ? ": " : "",
				 finding->culprit ? finding->culprit : "");
		text_put(out, text);
		fputc('\n', out);
		free(text);
		rows--;
	}
	draft_show(&draft, y, A_BOLD, -1);
}

/* Below the heading, the graphs get a quarter of the lines, and the two lists share the rest. */
void board_draw(const struct board *board)
{
	const struct beat *beat = board_latest(board);
	int y, rows;

	erase();
	if (!beat) {
		mvinsstr(0, 0, "gpuprof  waiting for the first second");
	} else {
		y = draw_heading(board) + 1;
		y = draw_graphs(board, y, MAX((LINES - y) / 4, 2));
		rows = MAX(LINES - y - 4, 2);
		y = draw_processes(board, y,
				   MAX(rows / 2,
				       rows - (int)board->late.count)) +
		    1;
		draw_late(board, y, LINES - y - 2);
	}
	move(LINES - 1, 0);
	clrtoeol();
	insstr("q quit   up, down or j, k choose a process   g whole GPU   space pause a file");
	chgat(-1, A_REVERSE, 0, NULL);
	refresh();
}
