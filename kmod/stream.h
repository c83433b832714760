/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_STREAM_H
#define _GPUPROF_STREAM_H

#include <linux/kref.h>
#include <linux/mutex.h>
#include <linux/wait.h>

#include "gpuprof_stream.h"

struct gpuprof_cursor;

/**
 * struct gpuprof_stream - what a session recorded; readers keep it alive
 * @refs: the session and each reader
 * @rings: the records
 * @news: rises when readers should look at the rings again
 * @wait: readers that wait for @news
 * @lock: protects the rest, and the rings' tails
 * @descriptors: the latest of each
 * @generation: rises when @descriptors changes
 * @whole_ns: every record before this time is in the rings; U64_MAX at the end
 * @drain: the reader that consumes
 * @mirror: the one that fills the reserved region
 * @consumed: the drain has taken something
 * @saved: it has been read to its end
 */
struct gpuprof_stream {
	struct kref refs;
	struct gpuprof_ring __percpu *rings;
	atomic_t news;
	wait_queue_head_t wait;
	struct mutex lock;
	struct list_head descriptors;
	unsigned int generation;
	u64 whole_ns;
	const struct gpuprof_cursor *drain;
	const struct gpuprof_cursor *mirror;
	bool consumed;
	bool saved;
};

/* A head's record; the payload follows it. */
struct gpuprof_descriptor {
	struct list_head link;
	struct gpuprof_record record;
};

struct gpuprof_stream *gpuprof_stream_new(unsigned long ring_bytes);
void gpuprof_stream_put(struct gpuprof_stream *stream);
int gpuprof_stream_describe(struct gpuprof_stream *stream,
			    const struct gpuprof_record *head,
			    const void *payload, size_t size);
void gpuprof_stream_wake(struct gpuprof_stream *stream);
void gpuprof_stream_advance(struct gpuprof_stream *stream, u64 whole_ns);
void gpuprof_stream_end(struct gpuprof_stream *stream);

static inline bool
gpuprof_stream_is_drained(const struct gpuprof_stream *stream)
{
	return READ_ONCE(stream->drain);
}

static inline bool gpuprof_stream_is_saved(const struct gpuprof_stream *stream)
{
	return READ_ONCE(stream->saved);
}

static inline void gpuprof_stream_set_saved(struct gpuprof_stream *stream)
{
	WRITE_ONCE(stream->saved, true);
}

#endif
