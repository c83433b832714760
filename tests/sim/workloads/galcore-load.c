// SPDX-License-Identifier: GPL-2.0
/*
 * A client of galcore 6.4.3 or 6.4.11, or of its stand-in. See load.c. It also has:
 *
 *	merged COUNT	commits that ask for no event, and then one event
 *	spaced COUNT	the same, with pauses
 *	profiled COUNT	jobs with the vendor's profiler on
 *	refused		a commit that the driver refuses, and then a good one
 *	scale [PARTS]	runs the core at so many 64ths of its clock, or prints them
 */
#include <fcntl.h>
#include <sys/ioctl.h>

#include "../galcore/client_abi.h"
#include "vivante.h"

#define SLOT_BYTES 128
#define SLOTS 128
#define COMMAND_MEMORY 16
#define TEXTURE_MEMORY 3
#define DEFAULT_POOL 1
#define LOCK_AND_MAP 3
#define FROM_PIXEL_ENGINE 4
#define WAIT_MS 30000

#define U32(offset) galcore_field(uint32_t, request, layout->body + (offset))
#define U64(offset) galcore_field(uint64_t, request, layout->body + (offset))

static const struct galcore_layout *layout = &galcore_6_4_3;
static uint64_t request[GALCORE_REQUEST_MAX / sizeof(uint64_t)];
static uint32_t signal_id, context;
static unsigned int submitted;
static int fd;

static struct {
	uint32_t node;
	uint32_t gpu_address;
	uint64_t cpu_address;
} buffer;

/* The 3D core and the NPU are numbered together, and the 2D core apart. */
static unsigned int core_number(void)
{
	return vivante_core == VIP8000;
}

static void begin(enum galcore_command command)
{
	static const uint32_t types[] = { GALCORE_3D, GALCORE_NPU, GALCORE_2D };

	memset(request, 0, sizeof(request));
	galcore_field(uint32_t, request, 0) = command;
	galcore_field(uint32_t, request, sizeof(uint32_t)) =
		types[vivante_core];
	galcore_field(uint32_t, request, layout->core) = core_number();
}

static int try_to_send(unsigned int code, unsigned int size)
{
	struct galcore_ioctl sizes = { (uintptr_t)request, size,
				       (uintptr_t)request, size };

	return ioctl(fd, code, &sizes) ?
		       -1 :
		       galcore_field(int32_t, request, layout->status);
}

static void send_request(const char *what)
{
	int status = try_to_send(GALCORE_REQUEST, layout->size);

	if (status)
		errx(1, "%s: status %d", what, status);
}

static uint32_t allocate(size_t bytes, uint32_t type, uint32_t pool)
{
	begin(GALCORE_ALLOCATE);
	U64(GALCORE_ALLOCATE_BYTES) = bytes;
	U32(GALCORE_ALLOCATE_ALIGNMENT) = 64;
	U32(GALCORE_ALLOCATE_TYPE) = type;
	U32(GALCORE_ALLOCATE_POOL) = pool;
	send_request("allocate");
	return U32(layout->allocated_node);
}

void client_allocate(size_t bytes)
{
	allocate(bytes, TEXTURE_MEMORY, layout->virtual_pool);
}

void client_open(unsigned int gpu)
{
	vivante_core = gpu;
	fd = (int)must(open("/dev/galcore", O_RDWR), "/dev/galcore");
	begin(GALCORE_VERSION);
	if (try_to_send(GALCORE_REQUEST, layout->size))
		layout = &galcore_6_4_11;

	buffer.node = allocate((size_t)SLOTS * SLOT_BYTES, COMMAND_MEMORY,
			       DEFAULT_POOL);
	begin(GALCORE_LOCK);
	U32(GALCORE_LOCK_NODE) = buffer.node;
	U32(GALCORE_LOCK_OPERATION) = LOCK_AND_MAP;
	send_request("lock");
	buffer.gpu_address = U32(GALCORE_LOCK_GPU_ADDRESS);
	buffer.cpu_address = U64(GALCORE_LOCK_CPU_ADDRESS);

	begin(GALCORE_USER_SIGNAL);
	U32(GALCORE_USER_SIGNAL_ACTION) = GALCORE_SIGNAL_CREATE;
	send_request("create a signal");
	signal_id = U32(GALCORE_USER_SIGNAL_ID);
}

static void write_commit(const struct job *job)
{
	unsigned int offset = submitted++ % SLOTS * SLOT_BYTES;
	unsigned int words = layout->commit_cpu_address + sizeof(uint64_t);
	uint32_t *slot;

	/* NOLINTNEXTLINE(performance-no-int-to-ptr): the driver gave it so. */
	slot = (uint32_t *)(uintptr_t)(buffer.cpu_address + offset +
				       GALCORE_HEAD_BYTES);
	vivante_write_job(slot, job);
	begin(GALCORE_COMMIT);
	U32(GALCORE_COMMIT_CORE) = core_number();
	U64(GALCORE_COMMIT_CONTEXT) = context;
	U32(GALCORE_COMMIT_NODE) = buffer.node;
	U32(layout->commit_gpu_address) = buffer.gpu_address;
	U64(layout->commit_cpu_address) = buffer.cpu_address;
	U32(words) = offset;
	U32(words + 4) = GALCORE_HEAD_BYTES +
			 VIVANTE_JOB_WORDS * sizeof(uint32_t) +
			 GALCORE_TAIL_BYTES;
	U32(words + 8) = GALCORE_HEAD_BYTES;
	U32(words + 12) = GALCORE_TAIL_BYTES;
	U32(GALCORE_COMMIT_CORE_MASK) = 1U << core_number();
}

void client_submit(const struct job *job)
{
	write_commit(job);
	send_request("commit");
}

void client_wait(void)
{
	uint64_t queue[1 + ARRAY_SIZE(request)] = {};
	unsigned int body = GALCORE_QUEUE_REQUEST + layout->event_body;

	galcore_field(uint32_t, queue, GALCORE_QUEUE_REQUEST) = GALCORE_SIGNAL;
	galcore_field(uint64_t, queue, body + GALCORE_SIGNAL_ID) = signal_id;
	galcore_field(uint64_t, queue, body + GALCORE_SIGNAL_PID) = getpid();
	galcore_field(uint32_t, queue, body + GALCORE_SIGNAL_SOURCE) =
		FROM_PIXEL_ENGINE;
	begin(GALCORE_COMMIT_EVENTS);
	U64(GALCORE_COMMIT_EVENTS_QUEUE) = (uintptr_t)queue;
	U32(GALCORE_COMMIT_EVENTS_CORE_MASK) = 1U << core_number();
	send_request("commit an event");

	begin(GALCORE_USER_SIGNAL);
	U32(GALCORE_USER_SIGNAL_ACTION) = GALCORE_SIGNAL_WAIT;
	U32(GALCORE_USER_SIGNAL_ID) = signal_id;
	U32(GALCORE_USER_SIGNAL_WAIT_MS) = WAIT_MS;
	send_request("wait");
}

static void commit_all(const char *count, unsigned int pause_us)
{
	for (unsigned long i = to_number(count); i; i--) {
		client_submit(&(struct job){ .us = 100, .weight = 1 });
		usleep(pause_us);
	}
	client_wait();
	print_counts(to_number(count));
}

static void run_merged(const char *count)
{
	commit_all(count, 0);
}

static void run_spaced(const char *count)
{
	commit_all(count, 20000);
}

static void set_profiler(bool is_on)
{
	begin(GALCORE_SET_PROFILER);
	U32(GALCORE_SET_PROFILER_ENABLE) = is_on;
	U32(GALCORE_SET_PROFILER_MODE) = layout->profiler_mode;
	if (try_to_send(GALCORE_PROFILER_REQUEST, layout->profiler_size))
		errx(1, "the profiler cannot be set");
}

/* 6.4.3 profiles only clients that have a context. The core must be on. */
static void run_profiled(const char *count)
{
	if (layout == &galcore_6_4_3) {
		begin(GALCORE_ATTACH);
		send_request("attach");
		context = U32(GALCORE_ATTACH_CONTEXT);
	}
	set_profiler(true);
	for (unsigned long i = to_number(count); i; i--) {
		client_submit(&(struct job){ .us = 2000, .weight = 1000 });
		usleep(5000);
	}
	set_profiler(false);
	print_counts(1000);
}

static void run_refused(const char *unused)
{
	write_commit(&(struct job){});
	U32(GALCORE_COMMIT_NODE) = 0;
	if (!try_to_send(GALCORE_REQUEST, layout->size))
		errx(1, "a commit with no buffer was taken");
	client_submit(&(struct job){});
	client_wait();
}

static void run_scale(const char *parts)
{
	if (!parts) {
		begin(GALCORE_GET_SCALE);
		send_request("get the scale");
		printf("%u\n", U32(GALCORE_SET_SCALE_CORE));
		return;
	}
	begin(GALCORE_SET_SCALE);
	U32(GALCORE_SET_SCALE_CORE) = to_number(parts);
	U32(GALCORE_SET_SCALE_SHADERS) = to_number(parts);
	send_request("set the scale");
}

const struct extra client_extras[] = {
	{ "merged", run_merged },     { "spaced", run_spaced },
	{ "profiled", run_profiled }, { "refused", run_refused },
	{ "scale", run_scale },	      {},
};
