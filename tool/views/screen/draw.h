/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_SCREEN_DRAW_H
#define GPUPROF_VIEWS_SCREEN_DRAW_H

#include "views/beat_table.h"

/**
 * struct board - what the screen shows
 * @chosen: figures beyond the usual ones
 * @beats: the latest seconds, oldest first
 * @late: likewise, the latest late frames
 * @pid: the process that is in focus; 0 for the whole GPU
 * @track: and which of its readings
 * @status: a word on the input
 */
struct board {
	const struct figures *chosen;
	DECLARE_VEC(struct beat *, beats);
	DECLARE_VEC(struct frame *, late);
	uint32_t pid;
	unsigned int track;
	const char *status;
};

static inline const struct beat *board_latest(const struct board *board)
{
	return board->beats.count ? board->beats.items[board->beats.count - 1] :
				    NULL;
}

void board_draw(const struct board *board);

#endif
