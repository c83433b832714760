// SPDX-License-Identifier: GPL-2.0
/*
 * Makes up the stream of a dashboard at 60 fps on a Mali-G52, with seeded noise, for
 * what needs no kernel or is too long for one. It goes to standard output, and each
 * late frame that was planted to standard error, as JSON.
 */
#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/util.h"
#include "gpuprof_marks.h"
#include "gpuprof_stream.h"

#define USAGE \
	"usage: synth [-s SEED] [-l LATE_EVERY] [-g GPU_MS] [-j JOBS] [-x LOST_FRAME] [-i IDLE_FRAME] [-n NAME] [-P PROCESSES] [-C CPUS] [-I] [-F] [-b] [-c] [-p] FRAMES"

#define REFRESH_NS 16666667
#define CLOCK_HZ 600000000
#define APP 300
#define OTHER 400
#define BLOCKS 4
#define FIRST_INDEX 4
#define COUNTERS (BLOCKS * 60)
#define GPU_ACTIVE 2
#define LOST_FRAMES 30

enum fault {
	FAULT_GPU,
	FAULT_APP,
	FAULT_BLOCKED,
	FAULT_OTHER,
	FAULTS,
	FAULT_NONE = FAULTS
};

static struct {
	long late_every, jobs, lost_frame, idle_frame, processes, cpus;
	double gpu_ms;
	const char *name;
	bool is_lopsided; /* all but the first CPU are idle */
	bool has_no_frames;
	bool is_blind; /* it has no counters */
	bool has_calls; /* as if it had the layer */
	bool is_paced; /* it takes as long as it says */
} options = { .jobs = 4,
	      .processes = 1,
	      .cpus = 1,
	      .gpu_ms = 6,
	      .name = "dashboard" };

static union {
	struct gpuprof_chunk head;
	char bytes[GPUPROF_CHUNK_MAX];
} chunk = { .head.size = sizeof(chunk.head) };

static uint64_t now = 10 * NS_PER_S, sampled_ns, submitted_ns, lost;
static uint32_t sequence, job, app = APP;
static double weights[COUNTERS];
static bool is_losing;

static void end_chunk(uint16_t ring, uint64_t watermark_ns)
{
	chunk.head = (struct gpuprof_chunk){ GPUPROF_STREAM_MAGIC,
					     GPUPROF_STREAM_VERSION,
					     ring,
					     chunk.head.size,
					     sequence++,
					     lost,
					     watermark_ns };
	if (fwrite(&chunk, chunk.head.size, 1, stdout) != 1)
		err(1, "cannot write");
	chunk.head.size = sizeof(chunk.head);
}

/* Gives each of the chunk's records, which are from @begin_ns on, to a CPU. */
static void deal_chunk(uint64_t begin_ns)
{
	static char all[GPUPROF_CHUNK_MAX] __attribute__((aligned(8)));
	size_t size = chunk.head.size;

	memcpy(all, chunk.bytes, size);
	for (long cpu = 0; cpu < options.cpus; cpu++) {
		const struct gpuprof_record *record;

		chunk.head.size = sizeof(chunk.head);
		for (size_t at = sizeof(chunk.head); at < size;
		     at += record->size) {
			record = (const void *)(all + at);
			if (cpu !=
			    (options.is_lopsided && at > sizeof(chunk.head) ?
				     0 :
				     (long)(record->ts % options.cpus)))
				continue;
			memcpy(chunk.bytes + chunk.head.size, record,
			       record->size);
			chunk.head.size += record->size;
		}
		end_chunk(cpu, cpu + 1 < options.cpus ? begin_ns : now);
	}
}

static void *add(uint8_t type, uint32_t pid, size_t size)
{
	struct gpuprof_record *record = (void *)(chunk.bytes + chunk.head.size);

	size = roundup(size, 8);
	memset(record, 0, size);
	*record = (struct gpuprof_record){ size, type, 0, pid, now };
	lost += is_losing;
	chunk.head.size += is_losing ? 0 : size;
	return record;
}

#define ADD(type, kind, pid)                                   \
	((struct gpuprof_##kind *)add(GPUPROF_REC_##type, pid, \
				      sizeof(struct gpuprof_##kind)))

/* After @skipped bytes. In a descriptor, spaces part the properties. */
static void add_text(uint8_t type, uint32_t pid, size_t skipped,
		     const char *text)
{
	char *at = (char *)add(type, pid, skipped + strlen(text) + 1) + skipped;

	for (; *text; text++)
		*at++ = (char)(*text == ' ' && type < GPUPROF_REC_STATE_FIRST ?
				       '\0' :
				       *text);
}

static void add_value(uint8_t type, uint32_t pid, uint32_t kind,
		      uint64_t number)
{
	struct gpuprof_value *value = add(type, pid, sizeof(*value));

	value->kind = kind;
	value->value = number;
}

static void describe(void)
{
	const size_t head = sizeof(struct gpuprof_record);
	struct gpuprof_layout *layout;

	add_text(GPUPROF_REC_SYSTEM, 0, head,
		 "board=made-up kernel=none arch=aarch64 cpus=1");
	add_text(GPUPROF_REC_SESSION, 0, head, "boundary=flip");
	add_text(GPUPROF_REC_SOURCE, 0, head, "name=sched");
	add_text(
		GPUPROF_REC_GPU, 0, head,
		options.is_blind ?
			"family=mali product=0x7002 no_counters=none-were-made-up" :
			"family=mali product=0x7002 cores=4 bus_bytes=16");
	if (!options.is_blind) {
		layout = add(GPUPROF_REC_LAYOUT, 0,
			     sizeof(*layout) + sizeof(uint32_t[COUNTERS]));
		for (; layout->count < COUNTERS; layout->count++)
			layout->ids[layout->count] = GPUPROF_COUNTER_ID(
				layout->count / (COUNTERS / BLOCKS),
				FIRST_INDEX +
					layout->count % (COUNTERS / BLOCKS));
	}
	end_chunk(GPUPROF_RING_HEAD, now);
}

static void add_state(uint64_t opened_ns, long frame)
{
	struct gpuprof_display *display = ADD(DISPLAY, display, 0);
	uint64_t bytes = (uint64_t)(32 + frame / 600 % 64) << 20;

	display->refresh_ns = REFRESH_NS;
	display->width = 1920;
	display->height = 720;
	add_value(GPUPROF_REC_WINDOW, 0, GPUPROF_WINDOW_OPENED, opened_ns);
	add_value(GPUPROF_REC_CLOCK, 0, GPUPROF_CLOCK_CLK, CLOCK_HZ);
	add_text(GPUPROF_REC_PROCESS, APP, sizeof(struct gpuprof_name),
		 options.name);
	add_text(GPUPROF_REC_PROCESS, OTHER, sizeof(struct gpuprof_name),
		 "navigation");
	add_value(GPUPROF_REC_MEMORY, APP, GPUPROF_POOL_ALL, bytes);
	add_value(GPUPROF_REC_MEMORY, OTHER, GPUPROF_POOL_ALL, 8 << 20);
	add_value(GPUPROF_REC_MEMORY, 0, GPUPROF_POOL_ALL, bytes + (8 << 20));
}

static double noisy(double value)
{
	return value * (0.95 + 0.1 * drand48());
}

static void pass(double ms)
{
	now += (uint64_t)(noisy(ms) * 1e6);
}

static void switch_thread(uint8_t type, enum gpuprof_pause why)
{
	struct gpuprof_thread *thread = add(type, app, sizeof(*thread));

	thread->tid = app;
	thread->value = why;
}

static void add_job(uint8_t type, uint32_t pid, uint32_t id)
{
	struct gpuprof_job *record = add(type, pid, sizeof(*record));

	record->id = id;
	record->queue = id % 2;
}

static void run_job(uint32_t pid, uint32_t id, double ms)
{
	add_job(GPUPROF_REC_JOB_START, pid, id);
	pass(ms);
	add_job(GPUPROF_REC_JOB_END, pid, id);
}

static void add_sample(uint64_t busy_ns)
{
	double cycles = (double)busy_ns * CLOCK_HZ / 1e9;
	uint8_t bytes[COUNTERS * 10], *at = bytes;
	struct gpuprof_sample *sample;

	for (int i = 0; i < COUNTERS; i++) {
		uint64_t count =
			1 + (uint64_t)(i == GPU_ACTIVE ?
					       cycles :
					       noisy(cycles * weights[i]));

		for (; count > 0x7f; count >>= 7)
			*at++ = count | 0x80;
		*at++ = count;
	}
	if (!options.is_blind) {
		sample = add(GPUPROF_REC_COUNTERS, 0,
			     sizeof(*sample) + (at - bytes));
		sample->begin_ns = sampled_ns;
		memcpy(sample->values, bytes, at - bytes);
	}
	sampled_ns = now;
}

static void render(enum fault fault)
{
	uint32_t first = job + 1;
	uint64_t began_ns = now;

	if (fault == FAULT_OTHER) {
		add_job(GPUPROF_REC_JOB_QUEUED, OTHER, ++job);
		first++;
	}
	for (long i = 0; i < options.jobs; i++)
		add_job(GPUPROF_REC_JOB_QUEUED, app, ++job);
	switch_thread(GPUPROF_REC_THREAD_OFF, GPUPROF_PAUSE_DRIVER);
	if (fault == FAULT_OTHER)
		run_job(OTHER, first - 1, 18);
	for (uint32_t id = first; id <= job; id++)
		run_job(app, id,
			(options.gpu_ms + (fault == FAULT_GPU ? 45 : 0)) /
				(double)options.jobs);
	add_sample(now - began_ns);
	switch_thread(GPUPROF_REC_THREAD_ON, 0);
}

/* Two ranges, one inside the other, and as many draws as the frame's number. */
static void tell_calls(uint32_t number, uint64_t begin_ns)
{
	struct gpuprof_record *record;
	struct gpuprof_mark_calls *calls;

	for (int inner = 1; inner >= 0; inner--) {
		struct gpuprof_span *span =
			(void *)(chunk.bytes + chunk.head.size);

		add_text(GPUPROF_REC_RANGE, app, sizeof(*span),
			 inner ? "text" : options.name);
		span->begin_ns = begin_ns + inner * NS_PER_MS;
		span->end_ns = now;
	}
	record = add(GPUPROF_REC_CALLS, app,
		     sizeof(*record) + sizeof(*calls) + sizeof(uint64_t));
	calls = (void *)(record + 1);
	calls->known = 1U << GPUPROF_SUM_DRAWS;
	calls->given = calls->known;
	calls->sums[0] = number;
}

static void draw(uint32_t number, enum fault fault)
{
	struct gpuprof_frame *frame;
	struct gpuprof_shown *shown;
	uint64_t begin_ns = now;

	switch_thread(GPUPROF_REC_THREAD_ON, 0);
	pass(fault == FAULT_APP ? 34 : 3);
	if (fault == FAULT_BLOCKED) {
		switch_thread(GPUPROF_REC_THREAD_OFF, GPUPROF_PAUSE_IO);
		pass(14);
		switch_thread(GPUPROF_REC_THREAD_ON, 0);
	}
	if (options.has_calls)
		tell_calls(number, begin_ns);
	render(fault);
	pass(0.2);

	if (options.has_no_frames) {
		switch_thread(GPUPROF_REC_THREAD_OFF, GPUPROF_PAUSE_EVENT);
		now = roundup(now, REFRESH_NS);
		return;
	}
	frame = ADD(FRAME, frame, app);
	*frame = (struct gpuprof_frame){
		frame->head,	       submitted_ns,	    now, number, number,
		GPUPROF_BOUNDARY_FLIP, GPUPROF_FRAME_CHOSEN
	};
	submitted_ns = now;
	switch_thread(GPUPROF_REC_THREAD_OFF, GPUPROF_PAUSE_EVENT);
	now = roundup(now, REFRESH_NS);
	shown = ADD(SHOWN, shown, app);
	shown->shown_ns = now;
	shown->flip = number;
}

static void lose_from(uint32_t number)
{
	struct gpuprof_lost *loss = ADD(LOST, lost, 0);

	loss->since_ns = now;
	is_losing = true;
	for (uint32_t i = 0; i < LOST_FRAMES; i++)
		draw(number + i, FAULT_NONE);
	is_losing = false;
	loss->until_ns = now;
	loss->count = lost;
}

static enum fault plant(long number)
{
	static const char *const causes[] = { "gpu", "app", "blocked",
					      "other-process" };
	enum fault fault;

	if (!options.late_every || number % options.late_every)
		return FAULT_NONE;
	fault = (number / options.late_every - 1) % (FAULTS + 1) % FAULTS;
	fprintf(stderr, "{\"frame\":%ld,\"cause\":\"%s\"}\n", number,
		causes[fault]);
	return fault;
}

static long parse(int argc, char **argv)
{
	for (int letter;
	     (letter = getopt(argc, argv, "s:l:g:j:x:i:n:P:C:IFbcp")) != -1;) {
		long number = optarg ? strtol(optarg, NULL, 0) : 0;

		if (letter == '?')
			errx(2, USAGE);
		if (letter == 's')
			srand48(number);
		options.late_every = letter == 'l' ? number :
						     options.late_every;
		options.gpu_ms = letter == 'g' ? (double)number :
						 options.gpu_ms;
		options.jobs = letter == 'j' ? number : options.jobs;
		options.lost_frame = letter == 'x' ? number :
						     options.lost_frame;
		options.idle_frame = letter == 'i' ? number :
						     options.idle_frame;
		options.name = letter == 'n' ? optarg : options.name;
		options.processes = letter == 'P' ? number : options.processes;
		options.cpus = letter == 'C' ? number : options.cpus;
		options.is_lopsided |= letter == 'I';
		options.has_no_frames |= letter == 'F';
		options.is_blind |= letter == 'b';
		options.has_calls |= letter == 'c';
		options.is_paced |= letter == 'p';
	}
	if (optind != argc - 1)
		errx(2, USAGE);
	return strtol(argv[optind], NULL, 0);
}

int main(int argc, char **argv)
{
	uint64_t opened_ns, described_ns = 0;
	long frames;

	for (int i = 0; i < COUNTERS; i++)
		weights[i] = 0.02 + 0.2 * drand48();
	frames = parse(argc, argv);
	now = roundup(now, REFRESH_NS);
	opened_ns = now;
	sampled_ns = now;

	describe();
	for (long number = 1; number <= frames; number++) {
		uint64_t began_ns = now;

		if (now >= described_ns + NS_PER_S) {
			described_ns = now;
			describe();
			add_state(opened_ns, number);
		}
		if (number == frames / 2)
			add_text(GPUPROF_REC_MARK, APP,
				 sizeof(struct gpuprof_record), options.name);
		if (number == options.idle_frame)
			now += 120ULL * REFRESH_NS;
		if (number == options.lost_frame) {
			lose_from(number);
			number += LOST_FRAMES;
		}
		app = APP + number % options.processes;
		draw(number, plant(number));
		deal_chunk(began_ns);
		if (options.is_paced && !fflush(stdout))
			usleep((now - began_ns) / 1000);
	}
	add_text(GPUPROF_REC_END, 0, sizeof(struct gpuprof_record),
		 "reason=stop");
	end_chunk(GPUPROF_RING_HEAD, UINT64_MAX);
	return fflush(stdout) != 0;
}
