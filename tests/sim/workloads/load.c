// SPDX-License-Identifier: GPL-2.0
/*
 * Works a GPU, and prints as JSON what it did. $GPU says which of the driver's.
 *
 *	jobs COUNT [US]			jobs, five at a time
 *	counts ROUNDS SEED [PAUSE_MS]	jobs of random weights, with pauses
 *	frames COUNT [blind]		two jobs and a flip, or no flip, each time
 *	memory PAGES GO			allocates; again once the file GO exists
 *	hang				a job that never ends, with one behind it
 *	scene KIND SEED COUNT		see scene.c
 */
#include "kms.h"
#include "scene.h"

#define JOB_US 2000
#define FRAME_PAUSE_US 25000

void print_counts(uint64_t weight)
{
	const char *before = "{";

	for (const struct planted *counter = client_planted(); counter->name;
	     counter++) {
		printf("%s\"%s\":%" PRIu64, before, counter->name,
		       weight * counter->factor);
		before = ",";
	}
	puts("}");
}

static void run_jobs(unsigned long count, uint32_t us)
{
	for (unsigned long i = 1; i <= count; i++) {
		client_submit(&(struct job){ .us = us });
		if (i % LOAD_BATCH == 0 || i == count)
			client_wait();
	}
	printf("{\"pid\":%d,\"queues\":[%lu]}\n", getpid(), count);
}

static uint32_t submit_random(uint32_t us, bool ends_frame)
{
	const struct job job = { .us = us,
				 .weight = 1 + lrand48() % SIM_WEIGHT_MAX,
				 .ends_frame = ends_frame };

	client_submit(&job);
	return job.weight;
}

static void run_counts(unsigned long rounds, unsigned long seed,
		       unsigned long pause_ms)
{
	uint64_t weight = 0;

	srand48((long)seed);
	while (rounds--) {
		weight += submit_random(JOB_US, false);
		client_wait();
		/* Long enough for a sample, so that no counter wraps twice unseen. */
		usleep(1000 * (rounds ? pause_ms : 20));
	}
	print_counts(weight);
}

static void run_frames(unsigned long count, bool flips)
{
	struct screen screen;

	if (flips)
		screen_open(&screen, kms_open(), 0);
	for (unsigned long frame = 1; frame <= count; frame++) {
		uint32_t us = JOB_US + lrand48() % JOB_US;
		uint64_t weight = submit_random(us, false);

		weight += submit_random(us, true);
		client_wait();
		if (flips) {
			screen_submit(&screen);
			screen_wait(&screen);
		}
		printf("{\"frame\":%lu,\"us\":%u,\"read_bytes\":%" PRIu64
		       ",\"weight\":%" PRIu64 "}\n",
		       frame, 2 * us, weight * client_read_bytes(), weight);
		usleep(FRAME_PAUSE_US);
	}
}

static void wait_for_file(const char *path, bool exists)
{
	while (!access(path, F_OK) != exists)
		usleep(10000);
}

/* It exits when the file is gone again. */
static void run_memory(size_t pages, const char *go)
{
	client_allocate(pages * 4096);
	printf("{\"pid\":%d,\"bytes\":%zu}\n", getpid(), pages * 4096);
	fflush(stdout);
	wait_for_file(go, true);
	client_submit(&(struct job){});
	client_wait();
	usleep(500000);
	client_allocate(pages * 4096);
	wait_for_file(go, false);
}

static void run_hang(void)
{
	client_submit(&(struct job){ .hangs = true });
	client_submit(&(struct job){});
	client_wait();
}

static unsigned long number_or(int argc, char **argv, int index,
			       unsigned long usual)
{
	return index < argc ? to_number(argv[index]) : usual;
}

int main(int argc, char **argv)
{
	const char *what = argc > 1 ? argv[1] : "";

	if (!strcmp(what, "scene") && argc > 4) {
		scene_run(argv + 2);
		return 0;
	}

	client_open(getenv("GPU") ? to_number(getenv("GPU")) : 0);
	for (const struct extra *extra = client_extras; extra->name; extra++) {
		if (!strcmp(what, extra->name)) {
			extra->run(argv[2]);
			return 0;
		}
	}

	if (!strcmp(what, "jobs"))
		run_jobs(to_number(argv[2]), number_or(argc, argv, 3, 10));
	else if (!strcmp(what, "counts") && argc > 3)
		run_counts(to_number(argv[2]), to_number(argv[3]),
			   number_or(argc, argv, 4, 20));
	else if (!strcmp(what, "frames"))
		run_frames(to_number(argv[2]), argc == 3);
	else if (!strcmp(what, "memory") && argc > 3)
		run_memory(to_number(argv[2]), argv[3]);
	else if (!strcmp(what, "hang"))
		run_hang();
	else
		errx(2, "'%s' is not a load, or it lacks an argument", what);
	return 0;
}
