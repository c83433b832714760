// SPDX-License-Identifier: GPL-2.0
/* What a session has recorded: its rings, its descriptors, and how far it is. */
#include <linux/slab.h>

#include "ring.h"
#include "stream.h"

/* All descriptors must fit in one head. */
#define DESCRIPTOR_ROOM (GPUPROF_CHUNK_MAX - sizeof(struct gpuprof_chunk))
/* Kept for GPUPROF_REC_END. */
#define END_ROOM 256

struct gpuprof_stream *gpuprof_stream_new(unsigned long ring_bytes)
{
	struct gpuprof_stream *stream;

	/* Leave the board half of its free memory, whatever was asked for. */
	if ((ring_bytes >> PAGE_SHIFT) * num_possible_cpus() >
	    si_mem_available() / 2)
		return NULL;

	stream = kzalloc(sizeof(*stream), GFP_KERNEL);
	if (!stream)
		return NULL;

	stream->rings = gpuprof_rings_alloc(ring_bytes);
	if (!stream->rings) {
		kfree(stream);
		return NULL;
	}
	kref_init(&stream->refs);
	init_waitqueue_head(&stream->wait);
	mutex_init(&stream->lock);
	INIT_LIST_HEAD(&stream->descriptors);
	return stream;
}

static void release(struct kref *refs)
{
	struct gpuprof_stream *stream =
		container_of(refs, struct gpuprof_stream, refs);
	struct gpuprof_descriptor *descriptor, *next;

	list_for_each_entry_safe(descriptor, next, &stream->descriptors, link)
		kfree(descriptor);
	gpuprof_rings_free(stream->rings);
	kfree(stream);
}

void gpuprof_stream_put(struct gpuprof_stream *stream)
{
	if (stream)
		kref_put(&stream->refs, release);
}

static bool same_subject(const struct gpuprof_record *a,
			 const struct gpuprof_record *b)
{
	return a->type == b->type && a->unit == b->unit && a->pid == b->pid;
}

/* Takes @fresh if it is news, and returns the descriptor that is to be freed. */
static struct gpuprof_descriptor *insert(struct gpuprof_stream *stream,
					 struct gpuprof_descriptor *fresh,
					 int *err)
{
	size_t used = fresh->record.type == GPUPROF_REC_END ? 0 : END_ROOM;
	struct gpuprof_descriptor *each, *old = NULL;

	list_for_each_entry(each, &stream->descriptors, link) {
		if (same_subject(&each->record, &fresh->record))
			old = each;
		else
			used += each->record.size;
	}

	*err = used + fresh->record.size > DESCRIPTOR_ROOM ? -ENOSPC : 0;
	if (*err || (old && old->record.size == fresh->record.size &&
		     !memcmp(old + 1, fresh + 1,
			     fresh->record.size - sizeof(fresh->record))))
		return fresh;

	if (old)
		list_replace(&old->link, &fresh->link);
	else
		list_add_tail(&fresh->link, &stream->descriptors);
	stream->generation++;
	return old;
}

/* Adds a descriptor, or replaces the one with @head's type, unit and pid. */
int gpuprof_stream_describe(struct gpuprof_stream *stream,
			    const struct gpuprof_record *head,
			    const void *payload, size_t size)
{
	struct gpuprof_descriptor *fresh =
		kzalloc(sizeof(*fresh) + ALIGN(size, 8), GFP_KERNEL);
	int err;

	if (!fresh)
		return -ENOMEM;
	fresh->record = *head;
	fresh->record.size = sizeof(*head) + ALIGN(size, 8);
	memcpy(fresh + 1, payload, size);

	mutex_lock(&stream->lock);
	kfree(insert(stream, fresh, &err));
	mutex_unlock(&stream->lock);
	return err;
}

/* From any context that may wake a task. */
void gpuprof_stream_wake(struct gpuprof_stream *stream)
{
	atomic_inc(&stream->news);
	wake_up_interruptible(&stream->wait);
}

void gpuprof_stream_advance(struct gpuprof_stream *stream, u64 whole_ns)
{
	mutex_lock(&stream->lock);
	stream->whole_ns = whole_ns;
	mutex_unlock(&stream->lock);
	gpuprof_stream_wake(stream);
}

void gpuprof_stream_end(struct gpuprof_stream *stream)
{
	mutex_lock(&stream->lock);
	stream->whole_ns = U64_MAX;
	/* If the window never opened there is nothing to lose. */
	WRITE_ONCE(stream->saved, !gpuprof_rings_written(stream->rings));
	mutex_unlock(&stream->lock);
	gpuprof_stream_wake(stream);
}
