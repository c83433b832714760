// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: dashboard FRAMES STUTTER [blind]
 *
 * An instrument cluster at 30 fps. Each frame is a vertex job, a fragment job and
 * a flip. Frame STUTTER draws a blurred map, which takes the GPU far longer.
 * With "blind" it is a compositor's client, and does not flip.
 *
 * A simulated GPU counts nothing by itself, so this plants what a Mali-G52 would
 * have counted. It prints as JSON what each frame cost.
 */
#include "kms.h"
#include "mali.h"

#define PERIOD_NS 33333333
#define VERTEX_CYCLES 300000
#define FRAGMENT_CYCLES 1500000
#define STUTTER_FACTOR 24
#define TASKS 1350 /* 1920 by 720 pixels, in squares of 32 */

/* Blocks of the model, and indices in them. */
enum {
	FRONT_END = 0,
	FIRST_CACHE = 2,
	FIRST_CORE = 2 + MALI_PLANT_CACHES
};
enum {
	GPU_ACTIVE = 6,
	FRAGMENT_TASKS = 9,
	READ_BEATS = 32,
	PROMPT_READ_BEATS = 37,
	WRITE_BEATS = 47,
	FRAGMENT_WARPS = 9
};

static void plant(struct mali *mali, unsigned int frame, uint32_t cycles,
		  unsigned int layers)
{
	uint32_t read_beats = 400000 * layers + lrand48() % 20000;
	uint32_t write_beats = 690000 + lrand48() % 2000;

	*mali_counter(mali, FRONT_END, GPU_ACTIVE) = cycles;
	*mali_counter(mali, FRONT_END, FRAGMENT_TASKS) = TASKS;
	*mali_counter(mali, FIRST_CACHE, READ_BEATS) = read_beats;
	*mali_counter(mali, FIRST_CACHE, PROMPT_READ_BEATS) = read_beats;
	*mali_counter(mali, FIRST_CACHE, WRITE_BEATS) = write_beats;
	*mali_counter(mali, FIRST_CORE, FRAGMENT_WARPS) =
		layers * TASKS * 32 * 32 / 8;
	mali_plant(mali);

	printf("{\"frame\":%u,\"cycles\":%u,\"read_bytes\":%u,\"write_bytes\":%u,\"overdraw\":%u}\n",
	       frame, cycles, read_beats * mali->bus_bytes,
	       write_beats * mali->bus_bytes, layers);
}

static void draw(struct mali *mali, unsigned int frame, unsigned int factor)
{
	uint32_t cycles = FRAGMENT_CYCLES * factor + lrand48() % 100000;
	const struct mali_atom atoms[] = {
		mali_atom(1, MALI_NEEDS_VERTEX, VERTEX_CYCLES, 0),
		mali_atom(2, MALI_NEEDS_FRAGMENT, cycles, 1),
	};

	if (mali->is_csf)
		mali_kick(mali);
	else
		mali_submit(mali, atoms, ARRAY_SIZE(atoms));
	plant(mali, frame, VERTEX_CYCLES + cycles, 1 + factor / 3 + 1);

	if (mali->is_csf)
		usleep(2 * SIM_KICK_BUSY_NS / 1000);
	else if (mali_wait(mali, ARRAY_SIZE(atoms)))
		errx(1, "a job failed");
}

static void wait_for_next_period(uint64_t start_ns)
{
	usleep((PERIOD_NS - (now_ns() - start_ns) % PERIOD_NS) / 1000);
}

int main(int argc, char **argv)
{
	static struct mali mali;
	bool flips = argc == 3;
	struct screen screen;
	uint64_t start_ns;

	if (argc < 3)
		errx(2, "usage: dashboard FRAMES STUTTER [blind]");
	mali_open(&mali);
	mali_alloc(&mali, 2700UL * 4096);
	if (flips)
		screen_open(&screen, kms_open(), 0);

	start_ns = now_ns();
	for (unsigned int frame = 1; frame <= to_number(argv[1]); frame++) {
		draw(&mali, frame,
		     frame == to_number(argv[2]) ? STUTTER_FACTOR : 1);
		if (flips) {
			screen_submit(&screen);
			screen_wait(&screen);
		}
		wait_for_next_period(start_ns);
	}
	/* Firmware reports late. */
	if (mali.is_csf)
		usleep(200000);
	return 0;
}
