/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_TRACK_H
#define GPUPROF_MODEL_TRACK_H

#include "base/util.h"

/*
 * A track is a vector of recent events, oldest first, whose first member is their
 * time. It forgets the old ones only when there are many, so a quiet track reaches
 * far back.
 */

/* The most that a frame waits to be given, and as long again for the frame itself. */
#define TRACK_KEEP_NS (20 * NS_PER_S)
#define TRACK_LEAST 1024
/* A thread that switches 10,000 times a second still has 5 s. */
#define TRACK_MOST 200000

size_t track_search(const void *items, size_t count, size_t size, uint64_t ns);
size_t track_stale(const void *items, size_t count, size_t size);

/* The index of the last event at or before @ns; with none, 0. */
#define track_find(track, ns)                                                 \
	track_search((track)->items, (track)->count, sizeof(*(track)->items), \
		     ns)

/* From that event on. */
#define track_for_each(item, track, ns)                                        \
	for (__auto_type item =                                                \
		     (track)->count ? (track)->items + track_find(track, ns) : \
				      NULL;                                    \
	     item && item < (track)->items + (track)->count; item++)

#define track_push(track, item)                                            \
	(vec_drop_front(track, track_stale((track)->items, (track)->count, \
					   sizeof(*(track)->items))),      \
	 vec_push(track, item))

/* When what @item says stops being so. */
#define track_until(track, item)                                       \
	((item) + 1 < (track)->items + (track)->count ? (item)[1].ns : \
							UINT64_MAX)

#endif
