// SPDX-License-Identifier: GPL-2.0
/*
 * What the VM's scenes cannot play: an application that makes one frame while the GPU
 * draws the last, waits for I/O or a fence, and has counters that mean something.
 */
#include <math.h>

#include "model/frames.h"
#include "unit.h"

#define REFRESH_MS 16.0
#define NS(ms) ((uint64_t)((1000 + (ms)) * 1e6))
#define APP 7
#define OTHER 8
#define FRAMES_MAX 2048
#define COUNTERS_MAX 3

union any_record {
	struct gpuprof_record head;
	struct gpuprof_value value;
	struct gpuprof_job job;
	struct gpuprof_span span;
	struct gpuprof_frame frame;
	struct gpuprof_shown shown;
	struct gpuprof_display display;
	struct gpuprof_thread thread;
	struct gpuprof_sample sample;
	struct gpuprof_layout layout;
	uint8_t bytes[96];
};

/* What differs in one frame, in ms. */
struct fault {
	double cpu, gpu, io, preempted, other, fence, display;
	bool finishes; /* it waits for the GPU in mid-frame, and at the end */
};

static DECLARE_VEC(union any_record, script);
static struct frame *rows[FRAMES_MAX];
static struct frames *frames;
static double now, gpu_free, shown, submitted, usual_cpu, usual_gpu;
static uint32_t frame_count, job_count;
static bool has_only_spans;

/* It is placed among the others by its time. */
static union any_record *add(uint8_t type, size_t size, uint32_t pid, double ms)
{
	size_t at = script.count;

	vec_reserve(&script, 1);
	for (script.count++; at && script.items[at - 1].head.ts > NS(ms); at--)
		script.items[at] = script.items[at - 1];
	memset(&script.items[at], 0, sizeof(script.items[at]));
	script.items[at].head =
		(struct gpuprof_record){ size, type, 0, pid, NS(ms) };
	return &script.items[at];
}

#define ADD(type, member, pid, ms)                                       \
	(&add(GPUPROF_REC_##type, sizeof(script.items->member), pid, ms) \
		  ->member)

static void begin(const char *family, const char *product, double cpu_ms,
		  double gpu_ms)
{
	char *props =
		(char *)(&add(GPUPROF_REC_GPU, sizeof(union any_record), 0, 0)
				  ->head +
			 1);
	struct gpuprof_display *display;

	sprintf(props, "family=%s%cproduct=%s%ccores=1%cbus_bytes=16", family,
		0, product, 0, 0);
	display = ADD(DISPLAY, display, 0, 0);
	display->refresh_ns = (uint64_t)(REFRESH_MS * 1e6);
	display->width = 100;
	display->height = 10;
	ADD(WINDOW, value, 0, 0)->value = NS(0);
	usual_cpu = cpu_ms;
	usual_gpu = gpu_ms;
}

static void pause_until(enum gpuprof_pause why, double ms)
{
	struct gpuprof_thread *thread;

	if (ms <= now)
		return;
	thread = ADD(THREAD_OFF, thread, APP, now);
	thread->tid = APP;
	thread->value = why;
	thread = ADD(THREAD_ON, thread, APP, ms);
	thread->tid = APP;
	thread->value = why == GPUPROF_PAUSE_PREEMPTED ? NS(ms) - NS(now) : 0;
	now = ms;
}

static void submit(uint32_t pid, double wait_ms, double ms)
{
	double start = fmax(now + wait_ms, gpu_free);
	struct gpuprof_span *span;

	gpu_free = start + ms;
	if (has_only_spans) {
		ADD(KICK, head, pid, now)->unit = 0;
		span = ADD(BUSY, span, pid, gpu_free + 100);
		span->begin_ns = NS(start);
		span->end_ns = NS(gpu_free);
		return;
	}
	ADD(JOB_QUEUED, job, pid, now)->id = ++job_count;
	ADD(JOB_START, job, pid, start)->id = job_count;
	ADD(JOB_END, job, pid, gpu_free)->id = job_count;
}

static double jittered(double ms)
{
	return ms * (0.95 + 0.1 * drand48());
}

/* As with KMS, a flip waits until the last was shown. Returns whether it was late. */
static bool draw(struct fault fault)
{
	double cpu = jittered(usual_cpu) + fault.cpu,
	       gpu = jittered(usual_gpu) + fault.gpu, last = shown;
	struct gpuprof_frame *frame;
	struct gpuprof_shown *flip;

	now += cpu / 2;
	pause_until(GPUPROF_PAUSE_IO, now + fault.io);
	pause_until(GPUPROF_PAUSE_PREEMPTED, now + fault.preempted);
	if (fault.finishes) {
		submit(APP, 0, gpu / 2);
		pause_until(GPUPROF_PAUSE_DRIVER, gpu_free);
	}
	now += cpu / 2;
	if (fault.other > 0)
		submit(OTHER, 0, fault.other);
	submit(APP, fault.fence, fault.finishes ? gpu / 2 : gpu);
	pause_until(GPUPROF_PAUSE_DRIVER, fault.finishes ? gpu_free : 0);
	pause_until(GPUPROF_PAUSE_EVENT, shown + 0.01);

	now += 0.01;
	frame = ADD(FRAME, frame, APP, now);
	frame->begin_ns = frame_count ? NS(submitted) : 0;
	frame->end_ns = NS(now);
	frame->number = ++frame_count;
	frame->flip = frame_count;
	submitted = now;

	shown = REFRESH_MS * ceil(fmax(now, gpu_free) / REFRESH_MS) +
		fault.display;
	flip = ADD(SHOWN, shown, 0, shown);
	flip->shown_ns = NS(shown);
	flip->flip = frame_count;
	return shown - last > 1.5 * REFRESH_MS;
}

static void draw_soundly(unsigned int count)
{
	while (count--)
		draw((struct fault){});
}

static int keep(void *data, const struct system *system,
		const struct frame *frame)
{
	if (frame->boundary.head.pid == APP)
		rows[frame->boundary.number] = frame_get(frame);
	return 0;
}

static void play(uint64_t budget_ns)
{
	frames = frames_new(&(struct frames_options){
		.handler = keep, .gpu = -1, .budget_ns = budget_ns });
	vec_for_each(record, &script)
		ck_assert(!frames_take(frames, &record->head));
	ck_assert(!frames_advance(frames, UINT64_MAX));
}

static const char *cause_of(uint32_t number)
{
	return rows[number]->verdict == VERDICT_LATE ?
		       cause_names[rows[number]->finding.cause] :
		       "nothing";
}

static void expect(uint32_t number, const char *cause, const char *detail)
{
	const char *found = rows[number]->finding.detail;

	ck_assert_msg(!strcmp(cause_of(number), cause) &&
			      !strcmp(found ? found : "", detail),
		      "frame %u: %s %s, not %s %s: %s", number,
		      cause_of(number), found, cause, detail,
		      rows[number]->finding.evidence);
}

static void find_faults_in_a_pipeline(unsigned int kinds)
{
	static const char *planted[FRAMES_MAX];
	unsigned int late = 0, right = 0, wrong = 0;

	while (frame_count < FRAMES_MAX - 20) {
		double ms = 10 + 40 * drand48();
		const struct {
			const char *cause;
			struct fault fault;
		} faults[] = {
			{ "app", { .cpu = ms } },
			{ "gpu", { .gpu = ms } },
			{ "blocked", { .io = ms } },
			{ "cpu-starved", { .preempted = ms } },
			{ "other-process", { .other = ms } },
			{ "display", { .display = REFRESH_MS } },
			{ "blocked", { .fence = ms } },
		}, *fault = &faults[pick(kinds)];

		usual_cpu += (2 + 11 * drand48() - usual_cpu) / 8;
		usual_gpu += (2 + 11 * drand48() - usual_gpu) / 8;
		draw_soundly(10);
		if (draw(fault->fault))
			planted[frame_count] = fault->cause;
	}
	draw_soundly(3);
	play(0);

	for (uint32_t number = 3; number <= frame_count; number++) {
		const char *cause = cause_of(number);

		late += !!planted[number];
		if (!strcmp(cause,
			    planted[number] ? planted[number] : "nothing"))
			right += !!planted[number];
		else
			wrong += strcmp(cause, "unknown") != 0;
	}
	ck_assert_msg(late > 100 && right >= 0.95 * late &&
			      wrong <= 0.01 * late,
		      "%u right and %u wrong of %u", right, wrong, late);
}

START_TEST(a_pipeline_s_faults_are_found)
{
	begin("mali", "0x7002", 8, 8);
	find_faults_in_a_pipeline(7);
}
END_TEST

START_TEST(and_so_they_are_with_only_the_firmware_s_spans)
{
	has_only_spans = true;
	begin("mali", "0xa002", 8, 8);
	find_faults_in_a_pipeline(7);
}
END_TEST

START_TEST(a_pipeline_that_waits_for_the_gpu_is_serialised)
{
	unsigned int late = 0;

	begin("mali", "0x7002", 11, 11);
	draw_soundly(10);
	for (int i = 0; i < 30; i++)
		draw((struct fault){ .finishes = true });
	play(0);

	for (uint32_t number = 3; number <= frame_count; number++) {
		if (rows[number]->verdict == VERDICT_LATE && ++late)
			expect(number, "serialised", "cpu-gpu");
	}
	ck_assert_uint_ge(late, 8);
}
END_TEST

START_TEST(a_wait_is_named_and_a_tie_is_not_broken)
{
	begin("mali", "0x7002", 3, 3);
	draw_soundly(10);
	draw((struct fault){ .io = 40 });
	draw_soundly(9);
	draw((struct fault){ .fence = 40 });
	draw_soundly(9);
	draw((struct fault){ .io = 30, .gpu = 30 });
	draw_soundly(9);
	draw((struct fault){ .other = 40 });
	play(0);

	expect(11, "blocked", "io");
	expect(21, "blocked", "fence");
	expect(31, "unknown", "mixed");
	ck_assert(strstr(rows[31]->finding.advice, "Record"));
	ck_assert_uint_eq(rows[41]->finding.culprit_pid, OTHER);
}
END_TEST

START_TEST(a_clock_is_blamed_if_the_governor_then_raises_it)
{
	struct gpuprof_value *top;

	begin("mali", "0x7002", 3, 3);
	top = ADD(LEVEL, value, 0, 0);
	top->kind = GPUPROF_LEVEL_TOP;
	top->value = 800000000;
	ADD(CLOCK, value, 0, 0)->value = 200000000;
	draw_soundly(10);
	draw((struct fault){ .gpu = 40 });
	draw_soundly(49);
	draw((struct fault){ .gpu = 40 });
	ADD(CLOCK, value, 0, gpu_free + 50)->value = 800000000;
	draw_soundly(9);
	play(0);

	expect(11, "gpu", "");
	ck_assert(strstr(rows[11]->finding.evidence, "at 200 of its 800 MHz"));
	expect(61, "clock", "governor");
}
END_TEST

START_TEST(a_budget_under_a_refresh_is_on_the_work)
{
	begin("mali", "0x7002", 2, 2);
	draw_soundly(10);
	draw((struct fault){ .cpu = 8 });
	draw_soundly(2);
	play(10 * NS_PER_MS);

	expect(10, "nothing", "");
	expect(11, "app", "");
}
END_TEST

static const struct narrowing {
	const char *family, *product, *detail;
	struct {
		const char *name;
		uint64_t count;
	} counts[COUNTERS_MAX];
} narrowings[] = {
	{ "mali",
	  "0x7002",
	  "fragment",
	  { { "GPU_ACTIVE", 100 },
	    { "JS0_ACTIVE", 95 },
	    { "JS1_ACTIVE", 10 } } },
	{ "mali",
	  "0x7002",
	  "vertex",
	  { { "GPU_ACTIVE", 100 },
	    { "JS0_ACTIVE", 20 },
	    { "JS1_ACTIVE", 90 } } },
	{ "mali",
	  "0x7002",
	  "arithmetic",
	  { { "EXEC_CORE_ACTIVE", 100 },
	    { "EXEC_INSTR_COUNT", 90 },
	    { "TEX_FILT_NUM_OPERATIONS", 75 } } },
	{ "mali",
	  "0x7002",
	  "texture",
	  { { "EXEC_CORE_ACTIVE", 100 },
	    { "EXEC_INSTR_COUNT", 75 },
	    { "TEX_FILT_NUM_OPERATIONS", 90 } } },
	{ "mali",
	  "0x7002",
	  "overdraw",
	  { { "JS0_TASKS", 1 }, { "FRAG_WARPS", 4 * 1024 / 8 } } },
	{ "mali",
	  "0x7002",
	  "bandwidth",
	  { { "L2_EXT_READ_BEATS", 7000000 },
	    { "L2_EXT_RRESP_0_127", 7000000 } } },
	{ "mali",
	  "0x7002",
	  "latency",
	  { { "L2_EXT_READ_BEATS", 100 },
	    { "L2_EXT_RRESP_0_127", 80 },
	    { "L2_EXT_RRESP_320_383", 20 } } },
	{ "mali",
	  "0x7002",
	  "",
	  { { "GPU_ACTIVE", 100 },
	    { "JS0_ACTIVE", 50 },
	    { "JS1_ACTIVE", 50 } } },
	{ "vivante",
	  "0x7000",
	  "vertex",
	  { { "VS_INSTRUCTIONS", 100 }, { "PS_INSTRUCTIONS", 50 } } },
	{ "vivante",
	  "0x7000",
	  "fragment",
	  { { "VS_INSTRUCTIONS", 10 }, { "PS_INSTRUCTIONS", 500 } } },
	{ "vivante",
	  "0x7000",
	  "arithmetic",
	  { { "PIXELS_SHADED", 10 }, { "PS_INSTRUCTIONS", 6000 } } },
	{ "vivante",
	  "0x7000",
	  "texture",
	  { { "PIXELS_SHADED", 10 }, { "PS_TEXTURE_FETCHES", 100 } } },
	{ "vivante", "0x7000", "overdraw", { { "PIXELS_SHADED", 4000 } } },
	{ "vivante",
	  "0x7000",
	  "bandwidth",
	  { { "TOTAL_CYCLES", 100 }, { "READ_REQUEST_STALLS", 40 } } },
	{ "adreno",
	  "0x06010000",
	  "vertex",
	  { { "SP_VS_FULL_ALU", 100 }, { "SP_FS_FULL_ALU", 50 } } },
	{ "adreno",
	  "0x06010000",
	  "fragment",
	  { { "SP_VS_FULL_ALU", 10 }, { "SP_FS_FULL_ALU", 500 } } },
	{ "adreno",
	  "0x06010000",
	  "arithmetic",
	  { { "SP_BUSY_CYCLES", 100 }, { "SP_ALU_WORKING_CYCLES", 180 } } },
	{ "adreno",
	  "0x06010000",
	  "texture",
	  { { "TP_L1_REQUESTS", 100 }, { "TP_L1_MISSES", 60 } } },
	{ "adreno", "0x06010000", "overdraw", { { "HLSQ_QUADS", 1000 } } },
	{ "adreno",
	  "0x06010000",
	  "bandwidth",
	  { { "GBIF_AXI0_READ_BEATS", 4000000 } } },
};

static uint64_t count_of(const struct narrowing *narrowing, const char *name)
{
	for (size_t i = 0; i < COUNTERS_MAX && narrowing->counts[i].name; i++) {
		if (!strcmp(narrowing->counts[i].name, name))
			return narrowing->counts[i].count;
	}
	return 0;
}

/* One late frame, whose one sample has every counter of the model. */
static void narrow(const struct narrowing *narrowing)
{
	static uint64_t layout_words[512], sample_words[512];
	struct gpuprof_layout *layout =
		memset(layout_words, 0, sizeof(layout_words));
	struct gpuprof_sample *sample = (void *)sample_words;
	uint8_t *byte = sample->values;

	script.count = 0;
	frame_count = 0;
	now = gpu_free = shown = 0;
	begin(narrowing->family, narrowing->product, 1, 1);
	draw((struct fault){});
	now = shown;
	draw((struct fault){ .gpu = 40 });

	frames = frames_new(&(struct frames_options){
		.handler = keep, .gpu = -1, .budget_ns = 16 * NS_PER_MS });
	frames_take(frames, &script.items[0].head);
	vec_for_each(entry, &frames_system(frames)->gpus[0].model->entries) {
		uint64_t count = count_of(narrowing, entry->name);

		if (entry->equation)
			continue;
		layout->ids[layout->count++] = entry->id;
		if (!count)
			*byte++ = 0;
		for (; count > 0x7f; count >>= 7)
			*byte++ = count | 0x80;
		*byte++ = count;
	}
	layout->head = (struct gpuprof_record){ sizeof(layout_words),
						GPUPROF_REC_LAYOUT, 0, 0,
						NS(0) };
	frames_take(frames, &layout->head);

	sample->head = (struct gpuprof_record){ sizeof(sample_words),
						GPUPROF_REC_COUNTERS, 0, 0,
						NS(0) };
	vec_for_each(record, &script) {
		frames_take(frames, &record->head);
		if (record->head.type == GPUPROF_REC_JOB_END) {
			sample->begin_ns = sample->head.ts;
			sample->head.ts = record->head.ts;
			frames_take(frames, &sample->head);
		}
	}
	frames_advance(frames, UINT64_MAX);
	expect(2, "gpu", narrowing->detail);
	frame_put(rows[1]);
	frame_put(rows[2]);
	frames_free(frames);
}

START_TEST(counters_narrow_the_gpu_s_work_on_each_family)
{
	for (size_t i = 0; i < ARRAY_SIZE(narrowings); i++)
		narrow(&narrowings[i]);
}
END_TEST

void add_causes_tests(Suite *suite)
{
	ADD_TESTS(suite, "causes", a_pipeline_s_faults_are_found,
		  and_so_they_are_with_only_the_firmware_s_spans,
		  a_pipeline_that_waits_for_the_gpu_is_serialised,
		  a_wait_is_named_and_a_tie_is_not_broken,
		  a_clock_is_blamed_if_the_governor_then_raises_it,
		  a_budget_under_a_refresh_is_on_the_work,
		  counters_narrow_the_gpu_s_work_on_each_family);
}
