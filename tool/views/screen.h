/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_SCREEN_H
#define GPUPROF_VIEWS_SCREEN_H

#include "base/error.h"
#include "views/beat_table.h"

/* The live view on a terminal. */
struct screen;

enum wish {
	WISH_NONE,
	WISH_PAUSE,
	WISH_QUIT
};

#ifdef HAVE_CURSES
struct screen *screen_open(const struct figures *chosen,
			   const struct subject *subject);
int screen_keyboard(const struct screen *screen);
void screen_add(struct screen *screen, struct beat *beat);
enum wish screen_update(struct screen *screen, const char *status);
void screen_close(struct screen *screen);
#else
static inline struct screen *screen_open(const struct figures *chosen,
					 const struct subject *subject)
{
	error_set("this gpuprofctl was built without ncurses");
	return NULL;
}

static inline int screen_keyboard(const struct screen *screen)
{
	return -1;
}

static inline void screen_add(struct screen *screen, struct beat *beat)
{
}

static inline enum wish screen_update(struct screen *screen, const char *status)
{
	return WISH_NONE;
}

static inline void screen_close(struct screen *screen)
{
}
#endif

#endif
