// SPDX-License-Identifier: GPL-2.0
/*
 * What the VM's scenes cannot play: an application that makes one frame while the GPU
 * draws the last, waits for I/O or a fence, and has counters that mean something.
 */
#include <math.h>

#include "script.h"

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

START_TEST(a_long_call_is_blamed_unless_it_only_waited)
{
	begin("mali", "0x7002", 6, 6);
	draw_soundly(9);
	draw((struct fault){ .cpu = 30, .compiling = 30 });
	draw_soundly(9);
	draw((struct fault){ .io = 30, .uploading = 30 });
	draw_soundly(9);
	draw((struct fault){ .cpu = 30, .compiling = 3, .uploading = 5 });
	draw_soundly(9);
	draw((struct fault){ .preempted = 30, .compiling = 31 });
	draw_soundly(9);
	draw((struct fault){ .gpu = 30, .uploading = 30, .finishes = true });
	draw_soundly(3);
	play(0);

	expect(10, "shader-compile", "");
	expect(20, "upload", "");
	expect(30, "app", "");
	expect(40, "cpu-starved", "waiting");
	expect(50, "gpu", "");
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

	script.list.count = 0;
	frame_count = 0;
	now = gpu_free = shown = 0;
	begin(narrowing->family, narrowing->product, 1, 1);
	draw((struct fault){});
	now = shown;
	draw((struct fault){ .gpu = 40 });

	frames = frames_new(&(struct frames_options){
		.handler = keep, .gpu = -1, .budget_ns = 16 * NS_PER_MS });
	frames_take(frames, &script.list.items[0].head);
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
	vec_for_each(record, &script.list) {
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
		  a_long_call_is_blamed_unless_it_only_waited,
		  a_clock_is_blamed_if_the_governor_then_raises_it,
		  a_budget_under_a_refresh_is_on_the_work,
		  counters_narrow_the_gpu_s_work_on_each_family);
}
