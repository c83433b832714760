// SPDX-License-Identifier: GPL-2.0
/* What a job is, and what it counts, on the Vivante model under either driver. */
#include "vivante.h"

enum block {
	CORE,
	AXI,
	FE,
	PE,
	SH,
	PA,
	RA,
	TX
};

/* The GC7000's two pipes count one and two times the factor. */
#define BOTH_PIPES 3

/* The selectors are those of etnaviv's register database. */
static const struct planted gc7000[] = {
	{ "READ_BYTES8", SIM_FACTOR(CORE, 2) * BOTH_PIPES },
	{ "WRITE_BYTES8", SIM_FACTOR(CORE, 3) * BOTH_PIPES },
	{ "READ_REQUEST_STALLS", SIM_FACTOR(AXI, 0) },
	{ "WRITE_REQUEST_STALLS", SIM_FACTOR(AXI, 1) },
	{ "WRITE_DATA_STALLS", SIM_FACTOR(AXI, 2) },
	{ "DRAWS", SIM_FACTOR(FE, 10) },
	{ "VERTICES_FETCHED", SIM_FACTOR(FE, 11) },
	{ "VERTEX_CACHE_MISSES", SIM_FACTOR(FE, 12) },
	{ "PIXELS_KILLED_BY_COLOR", SIM_FACTOR(PE, 0) * BOTH_PIPES },
	{ "PIXELS_KILLED_BY_DEPTH", SIM_FACTOR(PE, 1) * BOTH_PIPES },
	{ "PIXELS_DRAWN_BY_COLOR", SIM_FACTOR(PE, 2) * BOTH_PIPES },
	{ "PIXELS_DRAWN_BY_DEPTH", SIM_FACTOR(PE, 3) * BOTH_PIPES },
	{ "PS_INSTRUCTIONS", SIM_FACTOR(SH, 7) },
	{ "PIXELS_SHADED", SIM_FACTOR(SH, 8) },
	{ "VS_INSTRUCTIONS", SIM_FACTOR(SH, 9) },
	{ "VERTICES_SHADED", SIM_FACTOR(SH, 10) },
	{ "VS_BRANCHES", SIM_FACTOR(SH, 11) },
	{ "VS_TEXTURE_FETCHES", SIM_FACTOR(SH, 12) },
	{ "PS_BRANCHES", SIM_FACTOR(SH, 13) },
	{ "PS_TEXTURE_FETCHES", SIM_FACTOR(SH, 14) },
	{ "VERTICES_IN", SIM_FACTOR(PA, 3) },
	{ "PRIMITIVES_IN", SIM_FACTOR(PA, 4) },
	{ "PRIMITIVES_OUT", SIM_FACTOR(PA, 5) },
	{ "PRIMITIVES_CLIPPED", SIM_FACTOR(PA, 6) },
	{ "PRIMITIVES_REJECTED", SIM_FACTOR(PA, 7) },
	{ "PRIMITIVES_CULLED", SIM_FACTOR(PA, 8) },
	{ "PIXELS_RASTERISED", SIM_FACTOR(RA, 0) },
	{ "QUADS", SIM_FACTOR(RA, 1) },
	{ "QUADS_AFTER_EARLY_Z", SIM_FACTOR(RA, 2) },
	{ "PRIMITIVES_RASTERISED", SIM_FACTOR(RA, 3) },
	{ "QUADS_CULLED", SIM_FACTOR(RA, 11) },
	{ "BILINEAR_REQUESTS", SIM_FACTOR(TX, 0) },
	{ "TRILINEAR_REQUESTS", SIM_FACTOR(TX, 1) },
	{ "DISCARDED_REQUESTS", SIM_FACTOR(TX, 2) },
	{ "TEXTURE_REQUESTS", SIM_FACTOR(TX, 3) },
	{},
};

/* The NPU has all but the first. */
static const struct planted gc520[] = {
	{ "PIXELS_2D", SIM_FACTOR(PE, 11) },
	{ "READ_BYTES8", SIM_FACTOR(CORE, 2) },
	{ "WRITE_BYTES8", SIM_FACTOR(CORE, 3) },
	{ "READ_REQUEST_STALLS", SIM_FACTOR(AXI, 0) },
	{ "WRITE_REQUEST_STALLS", SIM_FACTOR(AXI, 1) },
	{ "WRITE_DATA_STALLS", SIM_FACTOR(AXI, 2) },
	{},
};

enum vivante_core vivante_core;

const struct planted *client_planted(void)
{
	static const struct planted *const all[] = { gc7000, gc520 + 1, gc520 };

	return all[vivante_core];
}

unsigned int client_read_bytes(void)
{
	return SIM_FACTOR(CORE, 2) * (vivante_core == GC7000 ? BOTH_PIPES : 1) *
	       8;
}

void vivante_write_job(uint32_t *words, const struct job *job)
{
	words[0] = job->hangs ? SIM_VIVANTE_HANG : SIM_VIVANTE_DRAW;
	words[1] = 0;
	words[2] = job->weight;
	words[3] = job->us;
}
