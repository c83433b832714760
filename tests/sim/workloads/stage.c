// SPDX-License-Identifier: GPL-2.0
/*
 * The machine that a scene plays on, and a second process that gets in its way.
 *
 * The guest's clock counts instructions, so a loop takes a known time. QEMU has no
 * slow CPU: on one that the kernel takes for slow, the loop is made longer.
 */
#include <fcntl.h>
#include <glob.h>
#include <linux/fb.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "scene.h"

#define TOP_MHZ 800
#define SLOW_CPU_FACTOR 8
#define CALIBRATION_LOOPS 100000

struct order {
	enum errand errand;
	double ms;
};

static int orders[2], answers[2], fb, cpu_limit, gpu_limit, cooling, wake_time;
static struct fb_var_screeninfo var;
static double loops_per_ms, slowness = 1;
static sem_t *lock;

/* Each copy of it might take another number of instructions. */
static __attribute__((noinline)) void loop(uint64_t count)
{
	while (count--)
		asm volatile("");
}

void stage_spin(double ms)
{
	loop((uint64_t)(ms * slowness * loops_per_ms));
}

/* A job that takes @ms at the top clock. */
void stage_submit(double ms, bool is_vertex)
{
	client_submit(
		&(struct job){ .us = SIM_KILOCYCLES | (uint32_t)(ms * TOP_MHZ),
			       .is_vertex = is_vertex });
}

static void answer(void)
{
	must(write(answers[1], "", 1), "answer");
}

static void run_errand(struct order order)
{
	switch (order.errand) {
	case ERRAND_HOG_CPU:
		stage_spin(order.ms);
		answer();
		break;
	case ERRAND_HOG_GPU:
		stage_submit(order.ms, false);
		answer();
		client_wait();
		break;
	case ERRAND_HOLD_LOCK:
		sem_wait(lock);
		answer();
		usleep((useconds_t)(order.ms * 1000));
		sem_post(lock);
		break;
	case ERRAND_ANSWER:
		usleep((useconds_t)(order.ms * 1000));
		answer();
	}
}

/* It outranks the application on their one CPU. */
static void be_the_other(void)
{
	struct order order;

	close(orders[1]);
	prctl(PR_SET_NAME, "other");
	must(sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 }),
	     "priority");
	client_open(0);
	answer();
	while (read(orders[0], &order, sizeof(order)) > 0)
		run_errand(order);
	exit(0);
}

static void await_answer(void)
{
	char byte;

	must(read(answers[0], &byte, 1), "answer");
}

void stage_send(enum errand errand, double ms)
{
	must(write(orders[1], &(struct order){ errand, ms },
		   sizeof(struct order)),
	     "order");
	await_answer();
}

void stage_take_lock(void)
{
	sem_wait(lock);
	sem_post(lock);
}

/* The last that matches; -1 if there is none. */
static int open_knob(const char *pattern)
{
	glob_t paths;
	int fd;

	if (glob(pattern, 0, NULL, &paths))
		return -1;
	fd = (int)must(open(paths.gl_pathv[paths.gl_pathc - 1], O_WRONLY),
		       pattern);
	globfree(&paths);
	return fd;
}

static void turn(int knob, unsigned long value)
{
	must(dprintf(knob, "%lu", value), "a knob");
}

void stage_move(unsigned int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	must(sched_setaffinity(0, sizeof(set), &set), "affinity");
	slowness = cpu ? SLOW_CPU_FACTOR : 1;
}

void stage_slow_cpu(bool is_slow)
{
	turn(cpu_limit, is_slow ? 125000 : 1000000);
	slowness = is_slow ? SLOW_CPU_FACTOR : 1;
}

/* To a quarter of its clock. galcore's thermal code goes to its least scale. */
void stage_slow_gpu(bool is_slow, bool by_heat)
{
	for (const struct extra *extra = client_extras; extra->name; extra++) {
		if (!strcmp(extra->name, "scale")) {
			extra->run(!is_slow ? "64" : by_heat ? "1" : "16");
			return;
		}
	}
	if (by_heat)
		turn(cooling, is_slow ? 3 : 0);
	else
		turn(gpu_limit, TOP_MHZ * (is_slow ? 250000UL : 1000000UL));
}

void stage_set_wake(double ms)
{
	turn(wake_time, (unsigned long)(ms * 1000));
}

/* The display first lets @missed refreshes go by. Returns when it was shown. */
uint64_t stage_flip(unsigned int missed)
{
	var.yoffset = var.yoffset ? 0 : var.yres;
	var.reserved[0] = missed;
	must(ioctl(fb, FBIOPAN_DISPLAY, &var), "pan");
	return now_ns();
}

void stage_open(void)
{
	stage_move(0);
	for (int i = 0; i < 5; i++) {
		uint64_t began_ns = now_ns();
		double rate;

		loop(CALIBRATION_LOOPS);
		rate = CALIBRATION_LOOPS * 1e6 / (double)(now_ns() - began_ns);
		loops_per_ms = rate > loops_per_ms ? rate : loops_per_ms;
	}

	lock = mmap(NULL, sizeof(*lock), PROT_READ | PROT_WRITE,
		    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	must(sem_init(lock, true, 1), "lock");
	must(pipe(orders) | pipe(answers), "pipe");
	if (!must(fork(), "fork"))
		be_the_other();
	await_answer();

	client_open(0);
	fb = (int)must(open("/dev/fb1", O_RDWR), "/dev/fb1");
	must(ioctl(fb, FBIOGET_VSCREENINFO, &var), "/dev/fb1");
	cpu_limit = open_knob(
		"/sys/devices/system/cpu/cpu0/cpufreq/scaling_setspeed");
	gpu_limit = open_knob("/sys/class/devfreq/*/max_freq");
	cooling = open_knob("/sys/class/thermal/cooling_device*/cur_state");
	wake_time = open_knob("/sys/module/sim_board/parameters/wake_us");
}
