// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "recorder/history.h"

/* By this long after a head, no earlier chunk is missed and all state has come. */
#define LEAD_NS (GPUPROF_CHUNK_SPAN_NS + 6 * NS_PER_S / 5)

struct link {
	struct link *next;
	struct gpuprof_chunk chunk; /* and its records */
};

void history_add(struct history *history, const struct gpuprof_chunk *chunk)
{
	struct link *link = xreallocarray(
		NULL, offsetof(struct link, chunk) + chunk->size, 1);

	link->next = NULL;
	memcpy((char *)link + offsetof(struct link, chunk), chunk, chunk->size);
	*(history->oldest ? &history->newest->next : &history->oldest) = link;
	history->newest = link;
	history->bytes += chunk->size;
}

static struct link *next_head(const struct link *after)
{
	struct link *link = after->next;

	while (link && link->chunk.ring != GPUPROF_RING_HEAD)
		link = link->next;
	return link;
}

/* The latest head from which all since @since_ns is whole; else the oldest. */
static struct link *find_start(const struct history *history, uint64_t since_ns)
{
	struct link *start = history->oldest, *head;

	while (start && (head = next_head(start)) && since_ns > LEAD_NS &&
	       head->chunk.watermark_ns <= since_ns - LEAD_NS)
		start = head;
	return start;
}

static void drop_until(struct history *history, const struct link *end)
{
	while (history->oldest != end) {
		struct link *link = history->oldest;

		history->oldest = link->next;
		history->bytes -= link->chunk.size;
		free(link);
	}
}

/* Keeps what is needed from @since_ns on, as far as that fits. */
void history_trim(struct history *history, uint64_t since_ns, size_t most_bytes)
{
	drop_until(history, find_start(history, since_ns));
	while (history->bytes > most_bytes && next_head(history->oldest))
		drop_until(history, next_head(history->oldest));
}

/* Writes an excerpt, from @since_ns to the present, with these properties. */
int history_write(const struct history *history, struct writer *writer,
		  uint64_t since_ns, const char *props, size_t size)
{
	const struct link *start = find_start(history, since_ns);

	for (const struct link *link = start; link; link = link->next) {
		if (writer_put(writer, &link->chunk))
			return -1;
		if (link == start)
			writer_label(writer, props, size);
	}
	return 0;
}

void history_free(struct history *history)
{
	drop_until(history, NULL);
}
