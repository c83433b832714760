/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_TALLY_H
#define GPUPROF_CAPTURE_TALLY_H

#include "capture/chunks.h"

/**
 * struct tally - what a stream was found to hold
 * @frames: boundaries of the process that the window counted
 * @jobs: jobs queued
 * @lost: records, calls and marks that the module lost
 * @gaps: places at which chunks are missing
 * @chunks: so far
 * @is_excerpt: it was meant to leave out its session's start or end
 * @throttled: a GPU ran below its pin
 * @opened: the window opened
 * @ended: the stream has its end
 * @sequence: that of the next chunk
 */
struct tally {
	uint64_t frames;
	uint64_t jobs;
	uint64_t lost;
	uint64_t gaps;
	uint64_t chunks;
	bool is_excerpt;
	bool throttled;
	bool opened;
	bool ended;
	uint32_t sequence;
};

#define TALLY_THROTTLED \
	"heat or another limit took a GPU below its pinned clock: see the frames noted 'throttled'"

void tally_chunk(struct tally *tally, const struct gpuprof_chunk *chunk);

#endif
