// SPDX-License-Identifier: GPL-2.0
#include "model/track.h"

static uint64_t time_of(const void *items, size_t size, size_t index)
{
	return *(const uint64_t *)((const char *)items + index * size);
}

size_t track_search(const void *items, size_t count, size_t size, uint64_t ns)
{
	size_t low = 0;

	while (count > 1) {
		size_t half = count / 2;

		if (time_of(items, size, low + half) <= ns)
			low += half;
		count -= half;
	}
	return low;
}

/* How many to drop now. It is a quarter at a time, so that dropping stays cheap. */
size_t track_stale(const void *items, size_t count, size_t size)
{
	if (count < TRACK_LEAST)
		return 0;
	return count >= TRACK_MOST ||
			       time_of(items, size, count - 1) -
					       time_of(items, size, count / 4) >
				       TRACK_KEEP_NS ?
		       count / 4 :
		       0;
}
