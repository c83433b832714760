// SPDX-License-Identifier: GPL-2.0
/*
 * A long drive: a dashboard on the Mali stand-in and the 50 Hz frame buffer. It
 * prints the number of each slow frame. Its arguments are steps:
 *
 *	frames N	that keep the pace
 *	heavy N		the same at 60 fps, with 20 jobs each and every counter busy
 *	slow MS		a frame whose job takes that long
 *	stall MS	one in which it waits that long, and then draws
 *	begin		a frame's job, and no flip
 *	idle MS
 */
#include <fcntl.h>
#include <linux/fb.h>
#include <sys/ioctl.h>

#include "mali.h"

#define PERIOD_NS 20000000
#define HEAVY_PERIOD_NS 16666667
#define HEAVY_JOBS 20
#define CYCLES_PER_MS 200000

static struct mali mali;
static struct fb_var_screeninfo var;
static unsigned int frame;
static int fb;

static void run_job(uint64_t cycles)
{
	const struct mali_atom atom =
		mali_atom(1, MALI_NEEDS_FRAGMENT, cycles, 0);

	mali_submit(&mali, &atom, 1);
	if (mali_wait(&mali, 1))
		errx(1, "a job failed");
}

static void flip(uint64_t period_ns)
{
	var.yoffset = ++frame % 2 ? var.yres : 0;
	must(ioctl(fb, FBIOPAN_DISPLAY, &var), "pan");
	usleep((period_ns - now_ns() % period_ns) / 1000);
}

static void draw_heavily(void)
{
	for (unsigned int job = 0; job < HEAVY_JOBS; job++) {
		mali_plant(&mali);
		run_job(CYCLES_PER_MS / 4);
	}
	flip(HEAVY_PERIOD_NS);
}

static void take_step(const char *name, unsigned long number)
{
	if (!strcmp(name, "frames")) {
		while (number--) {
			run_job(2ULL * CYCLES_PER_MS +
				lrand48() % CYCLES_PER_MS);
			flip(PERIOD_NS);
		}
	} else if (!strcmp(name, "heavy")) {
		for (size_t i = 0; i < ARRAY_SIZE(mali.planted); i++)
			mali.planted[i] = 500000 + lrand48() % 500000;
		while (number--)
			draw_heavily();
	} else if (!strcmp(name, "slow") || !strcmp(name, "stall")) {
		usleep(name[1] == 't' ? number * 1000 : 0);
		run_job((name[1] == 't' ? 1 : number) * CYCLES_PER_MS);
		flip(PERIOD_NS);
		printf("%u\n", frame);
	} else if (!strcmp(name, "idle")) {
		usleep(number * 1000);
	} else {
		errx(2, "'%s' is not a step", name);
	}
}

int main(int argc, char **argv)
{
	mali_open(&mali);
	fb = (int)must(open("/dev/fb1", O_RDWR), "/dev/fb1");
	must(ioctl(fb, FBIOGET_VSCREENINFO, &var), "/dev/fb1");

	for (char **step = argv + 1; *step; step++) {
		if (!strcmp(*step, "begin")) {
			run_job(CYCLES_PER_MS);
		} else {
			take_step(step[0], to_number(step[1]));
			step++;
		}
	}
	return 0;
}
