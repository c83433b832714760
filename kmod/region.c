// SPDX-License-Identifier: GPL-2.0
/*
 * Keeps the last seconds of a session in reserved memory, which a warm reset spares.
 *
 * The stream's chunks are copied there in a circle, each with a hash. There is no
 * index that a reset could tear: the next boot takes every entry that is sound,
 * so noise gives none. A session that ends clears it, having nothing to explain.
 */
#include <linux/io.h>
#include <linux/jhash.h>
#include <linux/of_reserved_mem.h>
#include <linux/panic_notifier.h>
#include <linux/sizes.h>
#include <linux/vmalloc.h>

#include "board.h"
#include "cursor.h"
#include "props.h"
#include "region.h"
#include "session.h"

/* So that it always holds a head. */
#define MIN_BYTES SZ_512K
#define MAX_BYTES SZ_256M

struct entry {
	u32 hash;
	u32 pad;
	struct gpuprof_chunk chunk;
};

static const struct {
	struct gpuprof_record head;
	char props[24];
} excerpt = { { .size = sizeof(excerpt), .type = GPUPROF_REC_EXCERPT },
	      "reason=reboot" };

static void *memory;
static size_t size, recovered;

/* While there is a cursor, only the work uses these; or else a panic. */
static struct gpuprof_cursor *cursor;
static struct entry *entry;
static size_t position;

static u32 hash(const struct gpuprof_chunk *chunk)
{
	return jhash2((const u32 *)chunk, chunk->size / sizeof(u32), 0);
}

static size_t size_of(const struct entry *entry)
{
	return offsetof(struct entry, chunk) + entry->chunk.size;
}

static void copy_chunks(struct work_struct *work)
{
	while (gpuprof_cursor_next(cursor, &entry->chunk) > 0) {
		if (size_of(entry) > size - position) {
			memset(memory + position, 0, size - position);
			position = 0;
		}
		entry->hash = hash(&entry->chunk);
		memcpy(memory + position, entry, size_of(entry));
		position += size_of(entry);
	}
	/* A reset does not wait for the write buffers. */
	wmb();
}

static DECLARE_WORK(copy_work, copy_chunks);

void gpuprof_region_kick(void)
{
	if (READ_ONCE(cursor))
		queue_work(system_dfl_wq, &copy_work);
}

static int on_panic(struct notifier_block *block, unsigned long event,
		    void *text)
{
	if (cursor) {
		gpuprof_cursor_go_alone(cursor);
		copy_chunks(NULL);
	}
	return NOTIFY_DONE;
}

static struct notifier_block panic_block = { .notifier_call = on_panic };

void gpuprof_region_clear(void)
{
	if (memory && !cursor)
		memset(memory, 0, size);
}

void gpuprof_region_start(struct gpuprof_stream *stream)
{
	if (!memory)
		return;

	gpuprof_region_clear();
	position = 0;
	WRITE_ONCE(cursor, gpuprof_cursor_new(stream, GPUPROF_CURSOR_MIRRORS));
}

void gpuprof_region_stop(void)
{
	struct gpuprof_cursor *last = cursor;

	if (!last)
		return;

	cancel_work_sync(&copy_work);
	WRITE_ONCE(cursor, NULL);
	gpuprof_cursor_free(last);
	gpuprof_region_clear();
}

/* The first sound entry at or after *@at, which is moved past it; or NULL. */
static const struct entry *find_entry(size_t *at)
{
	for (; *at + sizeof(struct entry) <= size; *at += sizeof(u64)) {
		const struct entry *found = memory + *at;
		const struct gpuprof_chunk *chunk = &found->chunk;

		if (chunk->magic != GPUPROF_STREAM_MAGIC ||
		    chunk->size < sizeof(*chunk) ||
		    chunk->size > GPUPROF_CHUNK_MAX ||
		    chunk->size % sizeof(u64) || size_of(found) > size - *at ||
		    found->hash != hash(chunk))
			continue;
		*at += size_of(found);
		return found;
	}
	return NULL;
}

/* Where the oldest entry is: at the first step back in the sequence, or at 0. */
static size_t find_oldest(void)
{
	const struct entry *found, *last = NULL;
	size_t at = 0;

	for (; (found = find_entry(&at)); last = found) {
		if (last &&
		    (s32)(found->chunk.sequence - last->chunk.sequence) < 0)
			return (const void *)found - memory;
	}
	return 0;
}

/* The stream must begin with a head, which is made to say what it is. */
static void recover_span(void *stream, size_t at, size_t end)
{
	struct gpuprof_chunk *first = stream;
	const struct entry *found;

	while (at < end && (found = find_entry(&at)) && at <= end) {
		const struct gpuprof_chunk *chunk = &found->chunk;

		if (!recovered && chunk->ring != GPUPROF_RING_HEAD)
			continue;
		memcpy(stream + recovered, chunk, chunk->size);
		recovered += chunk->size;
		if (recovered == first->size &&
		    recovered + sizeof(excerpt) <= GPUPROF_CHUNK_MAX) {
			memcpy(stream + recovered, &excerpt, sizeof(excerpt));
			recovered += sizeof(excerpt);
			first->size = recovered;
		}
	}
}

static int recover(void)
{
	size_t oldest = find_oldest();
	void *stream = vmalloc(size + sizeof(excerpt));

	if (!stream)
		return -ENOMEM;

	recover_span(stream, oldest, size);
	recover_span(stream, 0, oldest);
	if (!recovered) {
		vfree(stream);
		stream = NULL;
	}
	return gpuprof_previous_init(stream, recovered);
}

void gpuprof_region_describe(struct gpuprof_props *props)
{
	if (!memory)
		return;
	gpuprof_props_add(props, "region_kb=%zu", size / SZ_1K);
	gpuprof_props_add(props, "previous_bytes=%zu", recovered);
}

static void unmap(void)
{
	kvfree(entry);
	if (memory)
		memunmap(memory);
	memory = NULL;
}

/* The module is of use without the region, so this only warns. */
int gpuprof_region_init(void)
{
	const struct reserved_mem *region = gpuprof_board_region();
	int err;

	if (!region)
		return 0;
	if (region->size < MIN_BYTES || region->size > MAX_BYTES) {
		pr_warn("%s is not used: it must have from 512 KiB to 256 MiB\n",
			region->name);
		return 0;
	}

	size = region->size;
	memory = memremap(region->base, size, MEMREMAP_WC);
	entry = kvzalloc(sizeof(*entry) + GPUPROF_CHUNK_MAX, GFP_KERNEL);
	err = memory && entry ? recover() : -ENOMEM;
	if (err) {
		pr_warn("%s is not used (%pe)\n", region->name, ERR_PTR(err));
		unmap();
		return 0;
	}
	atomic_notifier_chain_register(&panic_notifier_list, &panic_block);
	return 0;
}

void gpuprof_region_uninit(void)
{
	if (!memory)
		return;

	atomic_notifier_chain_unregister(&panic_notifier_list, &panic_block);
	gpuprof_previous_uninit();
	unmap();
}
