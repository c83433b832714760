// SPDX-License-Identifier: GPL-2.0
/* The terminal and its keys. Those come from /dev/tty, since the input may be a pipe. */
#include <curses.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

#include "views/screen.h"
#include "views/screen/draw.h"

/* It makes macros of words such as "columns", so it comes last. */
#include <term.h>

#define BEATS_MAX 256
#define LATE_MAX 256
#define KEY_REDRAW ('L' & 0x1f)

struct screen {
	SCREEN *terminal;
	FILE *keyboard;
	struct board board;
	struct subject subject; /* until a key chooses another */
	bool is_stale;
};

static bool is_open;

static void give_back_terminal(void)
{
	if (is_open)
		endwin();
	is_open = false;
}

static bool can_move_cursor(void)
{
	int result;
	bool can = setupterm(NULL, STDOUT_FILENO, &result) == OK &&
		   cursor_address;

	if (cur_term)
		del_curterm(cur_term);
	return can;
}

/* NULL, with the reason, if this terminal cannot show it. */
struct screen *screen_open(const struct figures *chosen,
			   const struct subject *subject)
{
	struct screen *screen;
	FILE *keyboard;

	if (!can_move_cursor()) {
		error_set(
			"TERM names no terminal that is known here and can move its cursor");
		return NULL;
	}
	keyboard = fopen("/dev/tty", "re");
	if (!keyboard)
		keyboard = fdopen(dup(STDOUT_FILENO), "r");
	if (!keyboard) {
		error_set("cannot read the keyboard: %m");
		return NULL;
	}

	/* A serial console may not take UTF-8. */
	if (!setlocale(LC_CTYPE, ""))
		setlocale(LC_CTYPE, "C");
	screen = xcalloc(1, sizeof(*screen));
	*screen = (struct screen){ newterm(NULL, stdout, keyboard),
				   keyboard,
				   { .chosen = chosen },
				   *subject,
				   true };
	is_open = true;
	atexit(give_back_terminal);
	cbreak();
	noecho();
	curs_set(0);
	keypad(stdscr, true);
	nodelay(stdscr, true);
	return screen;
}

int screen_keyboard(const struct screen *screen)
{
	return fileno(screen->keyboard);
}

/* It takes over the @beat. A process that is named is followed as it restarts. */
void screen_add(struct screen *screen, struct beat *beat)
{
	struct board *board = &screen->board;

	if (board->beats.count == BEATS_MAX) {
		beat_free(board->beats.items[0]);
		vec_drop_front(&board->beats, 1);
	}
	vec_push(&board->beats, beat);
	vec_for_each(frame, &beat->late) {
		if (board->late.count == LATE_MAX) {
			frame_put(board->late.items[0]);
			vec_drop_front(&board->late, 1);
		}
		vec_push(&board->late, *frame);
	}
	beat->late.count = 0;

	vec_for_each(reading, &beat->readings) {
		if (subject_is(&screen->subject, reading) &&
		    (!board->pid ||
		     !beat_reading(beat, board->pid, board->track))) {
			board->pid = reading->pid;
			board->track = reading->track;
		}
	}
	screen->is_stale = true;
}

/* Moves the focus through the readings, the whole GPU's among them. With 0, to that. */
static void move_focus(struct screen *screen, int step)
{
	struct board *board = &screen->board;
	const struct beat *beat = board_latest(board);
	const struct reading *reading;
	size_t at;

	if (!beat)
		return;
	reading = beat_reading(beat, board->pid, board->track);
	at = reading ? reading - beat->readings.items : 0;
	reading = &beat->readings.items[step ? (at + beat->readings.count +
						step) % beat->readings.count :
					       0];
	board->pid = reading->pid;
	board->track = reading->track;
	screen->subject = (struct subject){};
}

static enum wish take_key(struct screen *screen, int key)
{
	screen->is_stale = true;
	switch (key) {
	case 'q':
	case 'Q':
		return WISH_QUIT;
	case ' ':
		return WISH_PAUSE;
	case KEY_DOWN:
	case '\t':
	case 'j':
	case 'J':
		move_focus(screen, 1);
		break;
	case KEY_UP:
	case 'k':
	case 'K':
		move_focus(screen, -1);
		break;
	case 'g':
	case 'G':
		move_focus(screen, 0);
		break;
	case KEY_REDRAW:
		clearok(curscr, true);
		break;
	default:
		break;
	}
	return WISH_NONE;
}

/* Takes the keys that have come, up to one that is for the caller, and draws what is new. */
enum wish screen_update(struct screen *screen, const char *status)
{
	enum wish wish = WISH_NONE;
	int key;

	while (wish == WISH_NONE && (key = getch()) != ERR)
		wish = take_key(screen, key);
	if (screen->is_stale || screen->board.status != status) {
		screen->board.status = status;
		screen->is_stale = false;
		board_draw(&screen->board);
	}
	return wish;
}

void screen_close(struct screen *screen)
{
	if (!screen)
		return;
	give_back_terminal();
	delscreen(screen->terminal);
	fclose(screen->keyboard);
	vec_for_each(beat, &screen->board.beats)
		beat_free(*beat);
	vec_for_each(frame, &screen->board.late)
		frame_put(*frame);
	free(screen->board.beats.items);
	free(screen->board.late.items);
	free(screen);
}
