// SPDX-License-Identifier: GPL-2.0
/*
 * A client of kgsl, or of its stand-in. See load.c. It also has:
 *
 *	preempted US	a job of 10 times US, and in it an urgent one of US
 *	refused		a job that the driver refuses, a marker, and a good job
 *	hoard GO	takes all the shaders' counters, until the file GO exists
 */
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "../kgsl/client_abi.h"
#include "load.h"

#define PAGE 4096
#define SLOT_WORDS 4
#define SLOTS (PAGE / sizeof(uint32_t) / SLOT_WORDS)
#define URGENT_PRIORITY 1
#define WAIT_MS 30000
#define BEAT_BYTES 32

/* The countables are those of freedreno's register database, for a6xx. */
static const struct planted a6xx[] = {
	{ "CP_BUSY_CYCLES", SIM_FACTOR(KGSL_CP, 2) },
	{ "RBBM_STATUS_MASKED", SIM_FACTOR(KGSL_RBBM, 6) },
	{ "PC_PRIMITIVES", SIM_FACTOR(KGSL_PC, 22) },
	{ "PC_VS_INVOCATIONS", SIM_FACTOR(KGSL_PC, 26) },
	{ "HLSQ_QUADS", SIM_FACTOR(KGSL_HLSQ, 8) },
	{ "UCHE_READ_BEATS_TP", SIM_FACTOR(KGSL_UCHE, 4) },
	{ "UCHE_READ_REQUESTS_TP", SIM_FACTOR(KGSL_UCHE, 9) },
	{ "TP_L1_REQUESTS", SIM_FACTOR(KGSL_TP, 6) },
	{ "TP_L1_MISSES", SIM_FACTOR(KGSL_TP, 7) },
	{ "SP_BUSY_CYCLES", SIM_FACTOR(KGSL_SP, 0) },
	{ "SP_ALU_WORKING_CYCLES", SIM_FACTOR(KGSL_SP, 1) },
	{ "SP_VS_FULL_ALU", SIM_FACTOR(KGSL_SP, 35) },
	{ "SP_FS_FULL_ALU", SIM_FACTOR(KGSL_SP, 40) },
	{ "SP_FS_HALF_ALU", SIM_FACTOR(KGSL_SP, 41) },
	{ "GBIF_AXI0_READ_BEATS", SIM_FACTOR(KGSL_VBIF, 34) },
	{ "GBIF_AXI1_READ_BEATS", SIM_FACTOR(KGSL_VBIF, 35) },
	{ "GBIF_AXI0_WRITE_BEATS", SIM_FACTOR(KGSL_VBIF, 46) },
	{ "GBIF_AXI1_WRITE_BEATS", SIM_FACTOR(KGSL_VBIF, 47) },
	{},
};

static int fd;
static struct kgsl_wait last = { .timeout_ms = WAIT_MS };
static struct kgsl_object_info buffer;
static uint32_t *words;
static unsigned int submitted;

const struct planted *client_planted(void)
{
	return a6xx;
}

unsigned int client_read_bytes(void)
{
	return (SIM_FACTOR(KGSL_VBIF, 34) + SIM_FACTOR(KGSL_VBIF, 35)) *
	       BEAT_BYTES;
}

static uint32_t allocate(size_t bytes)
{
	struct kgsl_allocate request = { .size = bytes };

	must(ioctl(fd, KGSL_ALLOCATE, &request), "allocate");
	return request.id;
}

void client_allocate(size_t bytes)
{
	allocate(bytes);
}

static void use_new_context(unsigned int priority)
{
	struct kgsl_create_context request = {
		KGSL_CONTEXT_REQUIRED | priority << KGSL_CONTEXT_PRIORITY_SHIFT,
		0
	};

	must(ioctl(fd, KGSL_CREATE_CONTEXT, &request), "create a context");
	last.context = request.id;
}

void client_open(unsigned int gpu)
{
	fd = (int)must(open("/dev/" KGSL_NAME, O_RDWR), KGSL_NAME);
	use_new_context(KGSL_DEFAULT_PRIORITY);

	buffer.id = allocate(PAGE);
	words = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED, fd,
		     (off_t)buffer.id * PAGE);
	if (words == MAP_FAILED)
		err(1, "mmap");
	must(ioctl(fd, KGSL_OBJECT_INFO, &buffer), "find a buffer");
}

/* With no @size, it is a marker. */
static int try_to_submit(uint64_t gpu_address, uint64_t size, uint64_t flags)
{
	struct kgsl_buffer item = { 0, gpu_address, size, 1, buffer.id };
	struct kgsl_command command = {
		.flags = flags | (size ? 0 : KGSL_MARKER),
		.buffers = { (uintptr_t)&item, sizeof(item), !!size },
		.context = last.context,
	};
	int result = ioctl(fd, KGSL_COMMAND, &command);

	if (!result)
		last.timestamp = command.timestamp;
	return result;
}

void client_submit(const struct job *job)
{
	size_t first = submitted++ % SLOTS * SLOT_WORDS;

	words[first] = SIM_ADRENO_NOP;
	words[first + 1] = job->weight;
	words[first + 2] = job->hangs ? UINT32_MAX : job->us;
	must(try_to_submit(buffer.gpu_address + first * sizeof(uint32_t),
			   3 * sizeof(uint32_t),
			   job->ends_frame ? KGSL_END_OF_FRAME : 0),
	     "submit");
}

void client_wait(void)
{
	must(ioctl(fd, KGSL_WAIT, &last), "wait");
}

static void run_preempted(const char *us)
{
	struct kgsl_wait slow;

	/* The first job wakes the GPU. */
	client_submit(&(struct job){});
	client_wait();
	client_submit(&(struct job){ .us = 10 * to_number(us) });
	slow = last;
	usleep(2 * to_number(us));

	use_new_context(URGENT_PRIORITY);
	client_submit(&(struct job){ .us = to_number(us), .ends_frame = true });
	client_wait();
	last = slow;
	client_wait();
}

static void run_refused(const char *unused)
{
	if (!try_to_submit(buffer.gpu_address, UINT32_MAX - 3, 0))
		errx(1, "a job of 4 GiB was taken");
	must(try_to_submit(0, 0, KGSL_END_OF_FRAME), "submit a marker");
	client_submit(&(struct job){});
	client_wait();
}

static void run_hoard(const char *go)
{
	struct kgsl_counter_get request = { .group = KGSL_SP,
					    .countable = 200 };

	while (!ioctl(fd, KGSL_COUNTER_GET, &request))
		request.countable++;
	printf("%u\n", request.countable - 200);
	fflush(stdout);
	while (access(go, F_OK))
		usleep(10000);
}

const struct extra client_extras[] = {
	{ "preempted", run_preempted },
	{ "refused", run_refused },
	{ "hoard", run_hoard },
	{},
};
