// SPDX-License-Identifier: MIT
/*
 * Says when frames end.
 *
 * A swap queues the frame's last jobs, so the boundary comes after it. But it may
 * also flip, which is a boundary too, so the frame's calls are told before it.
 */
#include <stdlib.h>
#include <string.h>

#include "layer/frame.h"
#include "layer/tally.h"

static unsigned int wishes;
static atomic_bool marks_its_own, has_ended_one, has_window;

__attribute__((constructor)) static void read_wishes(void)
{
	static const char *const words[] = {
		[WISH_SYNC] = "sync", [WISH_FINISH] = "finish", [WISH_PASSES] = "passes"
	};
	const char *text = getenv("GPUPROF_LAYER");

	for (size_t i = 0; text && i < ARRAY_SIZE(words); i++)
		wishes |= !!strcasestr(text, words[i]) << i;
}

bool frame_wishes(enum wish wish)
{
	return wishes >> wish & 1 && batch_has_reader();
}

static void send_mark(enum gpuprof_mark_kind kind)
{
	struct batch batch;

	batch.size = 0;
	batch_begin(&batch, kind);
	batch_send(&batch);
}

static void send_calls(bool ends_frame)
{
	struct batch batch;

	batch.size = 0;
	tally_tell(&batch);
	if (ends_frame) {
		/* With its own marks, it may flip buffers that are not a window's. */
		batch_begin(&batch, has_window || marks_its_own ?
					    GPUPROF_MARK_CLIENT :
					    GPUPROF_MARK_OFFSCREEN);
		batch_begin(&batch, GPUPROF_MARK_FRAME);
		has_ended_one = true;
	}
	batch_send(&batch);
}

/* It has a window. What it uploads before its first swap must not count as frames. */
void frame_expect(void)
{
	has_window = true;
	send_mark(GPUPROF_MARK_CLIENT);
}

void frame_before_swap(void)
{
	send_calls(false);
}

void frame_after_swap(void)
{
	if (!marks_its_own && !frame_wishes(WISH_FINISH))
		send_calls(true);
}

void frame_after_finish(void)
{
	if (!marks_its_own && frame_wishes(WISH_FINISH))
		send_calls(true);
}

/* Its first may follow a swap that has been counted. */
void gpuprof_layer_frame(void)
{
	if (atomic_exchange(&marks_its_own, true) || !has_ended_one ||
	    tally_sums[GPUPROF_SUM_DRAWS])
		send_calls(true);
}

/* Returns whether there is a module to ask. */
bool frame_move_window(bool open)
{
	if (!open)
		send_calls(false);
	send_mark(open ? GPUPROF_MARK_OPEN : GPUPROF_MARK_CLOSE);
	return batch_has_reader();
}
