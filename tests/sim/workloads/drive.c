// SPDX-License-Identifier: GPL-2.0
/*
 * A long drive: a dashboard on the Mali stand-in and the 50 Hz frame buffer. It
 * prints the number of each slow frame. Its arguments are steps:
 *
 *	frames N	that keep the pace
 *	heavy N		the same at 60 fps, with 20 jobs each and every counter busy
 *	usual N		at 60 fps: 20 jobs at once, noisy counters, 5,000 context switches a second
 *	slow MS		a frame whose job takes that long
 *	stall MS	one in which it waits that long, and then draws
 *	begin		a frame's job, and no flip
 *	idle MS
 */
#include <fcntl.h>
#include <linux/fb.h>
#include <signal.h>
#include <sys/ioctl.h>

#include "mali.h"

#define PERIOD_NS 20000000
#define HEAVY_PERIOD_NS 16666667
#define SWITCH_PERIOD_NS 400000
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

/* Against a busy CPU, each of its sleeps is two switches. */
static pid_t start_switching(void)
{
	pid_t child = (pid_t)must(fork(), "fork");

	if (child)
		return child;
	for (;;)
		usleep((SWITCH_PERIOD_NS - now_ns() % SWITCH_PERIOD_NS) / 1000);
}

static double noisy(double value)
{
	return value * (0.95 + 0.1 * drand48());
}

static void draw_as_usual(unsigned long frames)
{
	static uint32_t levels[ARRAY_SIZE(mali.planted)];
	struct mali_atom atoms[HEAVY_JOBS];
	pid_t switcher = start_switching();

	for (size_t i = 0; i < ARRAY_SIZE(levels); i++)
		levels[i] = 1U << lrand48() % 21;
	while (frames--) {
		for (size_t i = 0; i < ARRAY_SIZE(levels); i++)
			mali.planted[i] = (uint32_t)noisy(levels[i]);
		for (unsigned int i = 0; i < HEAVY_JOBS; i++)
			atoms[i] = mali_atom(
				i + 1, MALI_NEEDS_FRAGMENT,
				(uint64_t)noisy(CYCLES_PER_MS * 0.3), 0);
		mali_plant(&mali);
		mali_submit(&mali, atoms, HEAVY_JOBS);
		if (mali_wait(&mali, HEAVY_JOBS))
			errx(1, "a job failed");
		flip(HEAVY_PERIOD_NS);
	}
	kill(switcher, SIGKILL);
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
	} else if (!strcmp(name, "usual")) {
		draw_as_usual(number);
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
