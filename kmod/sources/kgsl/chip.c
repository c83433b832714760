// SPDX-License-Identifier: GPL-2.0
/*
 * The counters that are asked of each generation of Adreno.
 *
 * A group has only a few registers, each of which can count any of the group's
 * countables. So there is no taking them all. These leave most registers to
 * other clients, but for the bus's, which they share with the driver itself.
 */
#include "kgsl.h"

enum generation {
	A5XX = BIT(0),
	A630 = BIT(1), /* it has the bus of an a5xx */
	A6XX = BIT(2),
	A7XX = BIT(3),
	ANY = A5XX | A630 | A6XX | A7XX,
};

/* In order. The numbers are those of freedreno's register database. */
static const struct {
	u8 group;
	u8 countable;
	u8 generations;
} counters[] = {
	{ KGSL_CP, 2, ANY },
	{ KGSL_RBBM, 6, ANY },
	{ KGSL_PC, 21, A7XX },
	{ KGSL_PC, 22, ANY & ~A7XX },
	{ KGSL_PC, 25, A7XX },
	{ KGSL_PC, 26, ANY & ~A7XX },
	{ KGSL_HLSQ, 8, ANY & ~A7XX },
	{ KGSL_UCHE, 4, ANY },
	{ KGSL_UCHE, 9, ANY },
	{ KGSL_TP, 6, ANY },
	{ KGSL_TP, 7, ANY },
	{ KGSL_SP, 0, ANY },
	{ KGSL_SP, 1, ANY },
	{ KGSL_SP, 35, ANY & ~A5XX },
	{ KGSL_SP, 36, A5XX },
	{ KGSL_SP, 40, ANY & ~A5XX },
	{ KGSL_SP, 41, ANY },
	{ KGSL_SP, 42, A5XX },
	{ KGSL_SP, 101, A7XX },
	{ KGSL_VBIF, 34, A6XX | A7XX },
	{ KGSL_VBIF, 35, A6XX | A7XX },
	{ KGSL_VBIF, 46, A6XX | A7XX },
	{ KGSL_VBIF, 47, A6XX | A7XX },
	{ KGSL_VBIF, 63, A5XX | A630 },
	{ KGSL_VBIF, 84, A5XX | A630 },
	{ KGSL_BV_PC, 21, A7XX },
	{ KGSL_BV_PC, 25, A7XX },
	{ KGSL_BV_TP, 6, A7XX },
	{ KGSL_BV_TP, 7, A7XX },
	{ KGSL_BV_SP, 35, A7XX },
};

/* A chip's id has a byte each for its core, major, minor and patch numbers. */
static u8 generation_of(u32 chip)
{
	if (chip >> 8 == 0x060300)
		return A630;
	if (chip >> 8 == 0x070002)
		return A6XX; /* the a702 */

	switch (chip >> 24) {
	case 0x05:
		return A5XX;
	case 0x06:
		return A6XX;
	case 0x07:
	case 0x43:
		return A7XX;
	default:
		return 0;
	}
}

int gpuprof_kgsl_list_counters(u32 chip, struct gpuprof_counters *all)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(counters); i++) {
		if (counters[i].generations & generation_of(chip))
			all->ids[all->count++] = GPUPROF_COUNTER_ID(
				counters[i].group, counters[i].countable);
	}
	return all->count ? 0 : -EOPNOTSUPP;
}
