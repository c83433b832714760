// SPDX-License-Identifier: GPL-2.0
/*
 * An application on a 60 Hz display, with random sizes and timings. It prints, for
 * each frame, what was planted in it and whether it missed a refresh. Its kinds:
 *
 *	faults	COUNT rounds of every fault, in a random order, among sound frames
 *	healthy	COUNT frames, whose work has a jitter of 3%, at PERCENT of its size
 *	static	COUNT short animations, or single frames, between pauses
 *	half	COUNT frames at 30 fps, by a timer of its own
 */
#include <math.h>

#include "scene.h"

#define REFRESH_MS (1000.0 / 60)

enum fault {
	NONE,
	APP,
	SLEEP,
	LOCK,
	REPLY,
	HOG,
	LITTLE_CORE,
	SLOW_CORE,
	GPU,
	OTHER,
	CAP,
	HEAT,
	WAKE,
	TURNS,
	DISPLAY,
	QUEUES, /* only a Mali has two */
	FAULTS
};

static const char *const names[FAULTS][2] = {
	[APP] = { "app", "" },
	[SLEEP] = { "blocked", "timer" },
	[LOCK] = { "blocked", "lock" },
	[REPLY] = { "blocked", "event" },
	[HOG] = { "cpu-starved", "waiting" },
	[LITTLE_CORE] = { "cpu-starved", "little-core" },
	[SLOW_CORE] = { "cpu-starved", "slow-core" },
	[GPU] = { "gpu", "" },
	[OTHER] = { "other-process", "" },
	[CAP] = { "clock", "limit" },
	[HEAT] = { "thermal", "" },
	[WAKE] = { "wake-up", "" },
	[TURNS] = { "serialised", "cpu-gpu" },
	[DISPLAY] = { "display", "" },
	[QUEUES] = { "serialised", "queues" },
};

static double usual_cpu_ms, usual_gpu_ms, jitter = 0.1;
static unsigned int frame;
static uint64_t shown_ns;

static double between(double least, double most)
{
	return least + (most - least) * drand48();
}

/* Normal, by Box and Muller. */
static double jittered(double ms)
{
	return ms * (1 + jitter * sqrt(-2 * log(1 - drand48())) *
				 cos(2 * M_PI * drand48()));
}

static void pause_for(double ms)
{
	usleep((useconds_t)(ms * 1000));
}

static void interrupt(enum fault fault, double ms)
{
	if (fault == APP)
		stage_spin(ms);
	else if (fault == SLEEP)
		pause_for(ms);
	else if (fault == LOCK || fault == REPLY)
		stage_send(fault == LOCK ? ERRAND_HOLD_LOCK : ERRAND_ANSWER,
			   ms);
	else if (fault == HOG || fault == OTHER)
		stage_send(fault == HOG ? ERRAND_HOG_CPU : ERRAND_HOG_GPU, ms);
	if (fault == LOCK)
		stage_take_lock();
}

/* Each of the two would fit in a refresh. */
static void take_turns(enum fault fault, double *cpu_ms, double *gpu_ms)
{
	unsigned int turns = 2 + lrand48() % 3;
	double first_ms = between(9, 13), second_ms = between(9, 13);

	if (fault == QUEUES)
		stage_spin(*cpu_ms);
	for (unsigned int turn = 0; turn < turns; turn++) {
		if (fault == QUEUES)
			stage_submit(first_ms / turns, true);
		else
			stage_spin(first_ms / turns);
		stage_submit(second_ms / turns, false);
		if (fault == TURNS)
			client_wait();
	}
	*cpu_ms = fault == QUEUES ? *cpu_ms : first_ms;
	*gpu_ms = second_ms + (fault == QUEUES ? first_ms : 0);
}

static void draw(enum fault fault, bool has_rested)
{
	double cpu_ms = jittered(usual_cpu_ms), gpu_ms = jittered(usual_gpu_ms);
	double extra_ms = between(10, 50), before = between(0.3, 0.9);
	uint64_t began_ns = now_ns(), last_ns = shown_ns;
	bool is_missed;

	if (fault == TURNS || fault == QUEUES) {
		take_turns(fault, &cpu_ms, &gpu_ms);
	} else {
		gpu_ms += fault == GPU ? extra_ms : 0;
		stage_spin(cpu_ms * before);
		interrupt(fault, extra_ms);
		stage_spin(cpu_ms * (1 - before));
		stage_submit(gpu_ms * 0.2, true);
		stage_submit(gpu_ms * 0.8, false);
	}
	client_wait();

	is_missed = has_rested &&
		    (double)(now_ns() - began_ns) / 1e6 > REFRESH_MS;
	shown_ns = stage_flip(fault == DISPLAY ? 1 + lrand48() % 2 : 0);
	is_missed |= !has_rested &&
		     (double)(shown_ns - last_ns) / 1e6 > 1.5 * REFRESH_MS;
	printf("{\"frame\":%u,\"cpu_ms\":%.3f,\"gpu_ms\":%.3f,\"missed\":%s",
	       ++frame, cpu_ms, gpu_ms, is_missed ? "true" : "false");
	if (fault)
		printf(",\"cause\":\"%s\",\"detail\":\"%s\"", names[fault][0],
		       names[fault][1]);
	puts("}");
}

static void draw_soundly(unsigned long count, bool has_rested)
{
	for (; count--; has_rested = false)
		draw(NONE, has_rested);
}

static void set_condition(enum fault fault, bool is_on)
{
	if (fault == LITTLE_CORE)
		stage_move(is_on);
	else if (fault == SLOW_CORE)
		stage_slow_cpu(is_on);
	else if (fault == CAP || fault == HEAT)
		stage_slow_gpu(is_on, fault == HEAT);
	else if (fault == WAKE)
		stage_set_wake(is_on ? between(12, 40) : 0);
}

static void plant(enum fault fault)
{
	set_condition(fault, true);
	for (long count = 1 + lrand48() % 3; count; count--) {
		/* Longer than any of the drivers keeps an idle GPU powered. */
		if (fault == WAKE)
			pause_for(between(400, 700));
		draw(fault, fault == WAKE);
	}
	set_condition(fault, false);
	draw_soundly(8 + lrand48() % 5, false);
}

static void play_faults(unsigned long rounds)
{
	size_t count = getenv("QUEUES") ? FAULTS : QUEUES;
	enum fault order[FAULTS] = {};

	draw_soundly(12, true);
	while (rounds--) {
		for (size_t i = 1; i < count; i++) {
			size_t other = 1 + lrand48() % i;

			order[i] = order[other];
			order[other] = i;
		}
		for (size_t i = 1; i < count; i++)
			plant(order[i]);
	}
}

static void play_static(unsigned long count)
{
	while (count--) {
		draw_soundly(lrand48() % 2 ? 1 : 2 + lrand48() % 12, true);
		pause_for(lrand48() % 2 ? between(5, 100) : between(100, 2000));
	}
}

/* Its timer is a little off the display's, so that the two drift. */
static void play_half(unsigned long count)
{
	uint64_t period_ns = (uint64_t)(between(33.1, 33.6) * 1e6);

	while (count--) {
		usleep((period_ns - now_ns() % period_ns) / 1000);
		draw(NONE, true);
	}
}

void scene_run(char **words)
{
	unsigned long seed = to_number(words[1]), count = to_number(words[2]);

	srand48((long)seed);
	usual_cpu_ms = between(2, 4);
	usual_gpu_ms = between(4, 6);
	stage_open();

	if (!strcmp(words[0], "healthy")) {
		jitter = 0.03;
		usual_cpu_ms = 2;
		usual_gpu_ms =
			8 * (words[3] ? (double)to_number(words[3]) / 100 : 1);
		draw_soundly(count, true);
	} else if (!strcmp(words[0], "faults")) {
		play_faults(count);
	} else if (!strcmp(words[0], "static")) {
		play_static(count);
	} else if (!strcmp(words[0], "half")) {
		play_half(count);
	} else {
		errx(2, "'%s' is not a scene", words[0]);
	}
}
