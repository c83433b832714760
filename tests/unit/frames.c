// SPDX-License-Identifier: GPL-2.0
/* Each test plays a timeline, in milliseconds, on a G52 and a 100 Hz display. */
#include <math.h>

#include "model/frames.h"
#include "unit.h"

#define NS(ms) ((uint64_t)((1000 + (ms)) * 1e6))
#define APP 7
#define OTHER 8

static struct row {
	struct frame frame;
	double cycles;
	double draws;
	double programs;
} rows[64];
static size_t row_count;
static int only_gpu = -1;
static uint8_t unit; /* the GPU that records are about */
static struct frames *frames;
static uint64_t sampled_ns, boundary_ns[OTHER + 1];
static uint32_t numbers[OTHER + 1], last_job;

static int keep(void *data, const struct system *system,
		const struct frame *frame)
{
	rows[row_count++] =
		(struct row){ *frame, frame_metric(frame, "gpu_cycles"),
			      calls_sum(frame->calls, GPUPROF_SUM_DRAWS),
			      calls_programs(frame->calls) };
	return 0;
}

static void play(struct gpuprof_record *head, size_t size, uint8_t type,
		 uint32_t pid, double ms)
{
	*head = (struct gpuprof_record){ size, type, unit, pid, NS(ms) };
	ck_assert_int_eq(frames_take(frames, head), 0);
}

static void set(uint8_t type, uint32_t kind, uint64_t value, double ms)
{
	struct gpuprof_value record = { .kind = kind, .value = value };

	play(&record.head, sizeof(record), type, 0, ms);
}

static void begin(void)
{
	struct {
		struct gpuprof_record head;
		char props[32];
	} gpu = { .props = "family=mali\0product=0x7002" };
	struct {
		struct gpuprof_record head;
		uint32_t count, pad, ids[2];
	} layout = { .count = 1, .ids = { GPUPROF_COUNTER_ID(0, 6) } };
	struct gpuprof_display display = { .refresh_ns = 10 * NS_PER_MS };

	frames = frames_new(
		&(struct frames_options){ .handler = keep, .gpu = only_gpu });
	sampled_ns = NS(0);
	boundary_ns[APP] = NS(0);
	play(&gpu.head, sizeof(gpu), GPUPROF_REC_GPU, 0, 0);
	play(&layout.head, sizeof(layout), GPUPROF_REC_LAYOUT, 0, 0);
	play(&display.head, sizeof(display), GPUPROF_REC_DISPLAY, 0, 0);
	set(GPUPROF_REC_WINDOW, GPUPROF_WINDOW_OPENED, NS(0), 0);
	set(GPUPROF_REC_CLOCK, GPUPROF_CLOCK_CLK, 100000000, 0);
}

static void end(size_t count)
{
	frames_advance(frames, UINT64_MAX);
	frames_free(frames);
	ck_assert_uint_eq(row_count, count);
}

static void job(uint8_t type, uint32_t pid, uint32_t id, uint16_t flags,
		double ms)
{
	struct gpuprof_job record = { .id = id, .flags = flags };

	play(&record.head, sizeof(record), type, pid, ms);
}

static void tell(uint32_t known, uint64_t draws, uint32_t program, double ms)
{
	struct {
		struct gpuprof_record head;
		uint32_t known, given, programs, passes;
		uint64_t draws;
		uint32_t ids[2];
	} record = { .known = known,
		     1U << GPUPROF_SUM_DRAWS,
		     2,
		     0,
		     draws,
		     { 1, program } };

	play(&record.head, sizeof(record), GPUPROF_REC_CALLS, APP, ms);
}

static uint32_t queue(uint32_t pid, double ms)
{
	job(GPUPROF_REC_JOB_QUEUED, pid, ++last_job, 0, ms);
	return last_job;
}

static void start(uint32_t id, double ms)
{
	job(GPUPROF_REC_JOB_START, 0, id, 0, ms);
}

static void finish(uint32_t id, double ms)
{
	job(GPUPROF_REC_JOB_END, 0, id, 0, ms);
}

static void work(uint32_t pid, double from_ms, double to_ms)
{
	start(queue(pid, from_ms), from_ms);
	finish(last_job, to_ms);
}

static void flip(uint32_t pid, double ms)
{
	struct gpuprof_frame record = { .begin_ns = boundary_ns[pid],
					.end_ns = NS(ms),
					.number = ++numbers[pid] };

	boundary_ns[pid] = NS(ms);
	play(&record.head, sizeof(record), GPUPROF_REC_FRAME, pid, ms);
}

/* @cycles is under 128. */
static void sample(uint8_t cycles, uint32_t flags, double ms)
{
	union {
		struct gpuprof_sample sample;
		uint8_t bytes[40];
	} record = { .bytes[sizeof(struct gpuprof_sample)] = cycles };

	record.sample.begin_ns = sampled_ns;
	record.sample.flags = flags;
	sampled_ns = NS(ms);
	play(&record.sample.head, sizeof(record), GPUPROF_REC_COUNTERS, 0, ms);
}

static void expect(size_t row, double gpu_ms, double cycles, unsigned int notes)
{
	double got_ms = rows[row].frame.gpu_ns / 1e6;

	ck_assert_msg(isnan(gpu_ms) ? isnan(got_ms) :
				      fabs(got_ms - gpu_ms) < 1e-5,
		      "row %zu: %g ms", row, got_ms);
	ck_assert_msg(isnan(cycles) ? isnan(rows[row].cycles) :
				      fabs(rows[row].cycles - cycles) < 1e-3,
		      "row %zu: %g cycles", row, rows[row].cycles);
	ck_assert_uint_eq(rows[row].frame.notes, notes);
}

START_TEST(a_job_belongs_to_the_frame_that_queued_it)
{
	uint32_t vertex, fragment;

	begin();
	vertex = queue(APP, 1);
	fragment = queue(APP, 1);
	start(vertex, 8);
	flip(APP, 10);
	start(fragment, 11);
	finish(vertex, 12);
	finish(fragment, 15);
	sample(70, 0, 16);
	flip(APP, 20);
	sample(0, 0, 21);
	end(2);

	expect(0, 7, 70, 0);
	expect(1, 0, 0, 0);
	ck_assert(rows[0].frame.jobs == 2 && rows[1].frame.jobs == 0);
}
END_TEST

START_TEST(a_shared_sample_is_split_and_says_so)
{
	begin();
	work(APP, 1, 4);
	work(OTHER, 4, 5);
	sample(100, 0, 6);
	flip(APP, 10);
	flip(OTHER, 10);
	end(2);

	expect(0, 3, 75, NOTE_SHARED);
	expect(1, 1, 25, NOTE_SHARED);
}
END_TEST

START_TEST(preempted_time_is_left_out_and_the_clock_is_a_mean)
{
	begin();
	start(queue(APP, 1), 1);
	set(GPUPROF_REC_CLOCK, GPUPROF_CLOCK_CLK, 500000000, 2);
	job(GPUPROF_REC_JOB_END, 0, 1, GPUPROF_JOB_PREEMPTED, 3);
	start(1, 6);
	job(GPUPROF_REC_JOB_END, 0, 1, GPUPROF_JOB_FAILED, 8);
	sample(9, GPUPROF_SAMPLE_SATURATED, 9);
	flip(APP, 10);
	end(1);

	expect(0, 4, 9, NOTE_FAULT | NOTE_SATURATED);
	ck_assert_double_eq_tol(rows[0].frame.clock_hz,
				(1 * 100e6 + 3 * 500e6) / 4, 1);
}
END_TEST

START_TEST(what_was_missed_is_missing_and_not_zero)
{
	struct gpuprof_lost lost = { .since_ns = NS(22), .until_ns = NS(33) };

	begin();
	for (int ms = 0; ms < 50; ms += 10) {
		if (ms == 20)
			play(&lost.head, sizeof(lost), GPUPROF_REC_LOST, 0, 22);
		work(APP, ms + 4, ms + 6);
		sample(5, ms == 10 ? GPUPROF_SAMPLE_FAILED : 0, ms + 7);
		flip(APP, ms + 10);
	}
	start(queue(APP, 51), 51);
	flip(APP, 60);
	end(6);

	expect(0, 2, 5, 0);
	expect(1, 2, NAN, NOTE_UNSAMPLED);
	expect(2, NAN, NAN, NOTE_LOST);
	expect(3, NAN, NAN, NOTE_LOST);
	expect(4, 2, 5, 0);
	expect(5, NAN, NAN, NOTE_UNFINISHED);
}
END_TEST

START_TEST(with_no_jobs_counters_are_placed_by_time)
{
	begin();
	sample(40, 0, 5);
	flip(APP, 10);
	sample(60, 0, 10.1);
	flip(APP, 20);
	flip(APP, 50);
	sample(120, 0, 51);
	end(3);

	expect(0, 100 / 100e3, 100, NOTE_ESTIMATED);
	expect(1, 30 / 100e3, 30, NOTE_ESTIMATED | NOTE_SHARED);
	expect(2, 90 / 100e3, 90, NOTE_ESTIMATED | NOTE_SHARED);
}
END_TEST

static void timed_end(uint32_t id, uint16_t queue, double begin_ms,
		      double end_ms, double preempted_ms, double ms)
{
	struct gpuprof_timed_job record = { { .id = id, .queue = queue },
					    NS(begin_ms),
					    NS(end_ms),
					    (uint64_t)(preempted_ms * 1e6) };

	play(&record.job.head, sizeof(record), GPUPROF_REC_JOB_END, 0, ms);
}

START_TEST(inferred_times_say_so_until_the_gpu_gives_its_own)
{
	begin();
	job(GPUPROF_REC_JOB_START, 0, queue(APP, 1), GPUPROF_JOB_ESTIMATE, 1);
	job(GPUPROF_REC_JOB_END, 0, last_job, GPUPROF_JOB_ESTIMATE, 4);
	sample(10, 0, 5);
	flip(APP, 10);

	/* The second overlaps the first by 1 ms, and has no start of its own. */
	job(GPUPROF_REC_JOB_START, 0, queue(APP, 11), GPUPROF_JOB_ESTIMATE, 11);
	queue(APP, 11);
	timed_end(last_job - 1, 2, 12, 14, 0, 18);
	timed_end(last_job, 2, 13, 17, 0.5, 18);
	sample(20, 0, 19);
	flip(APP, 20);
	end(2);

	expect(0, 3, 10, NOTE_INFERRED | NOTE_MERGED);
	expect(1, 4.5, 20, 0);
}
END_TEST

START_TEST(the_clock_is_the_vendor_s_times_its_scale)
{
	begin();
	set(GPUPROF_REC_CLOCK, GPUPROF_CLOCK_DRIVER, 800000000, 0);
	set(GPUPROF_REC_CLOCK, GPUPROF_CLOCK_DEVFREQ, 1, 0);
	start(queue(APP, 1), 1);
	set(GPUPROF_REC_LEVEL, GPUPROF_LEVEL_SCALE, 16, 2);
	set(GPUPROF_REC_LEVEL, GPUPROF_LEVEL_BUS, 5, 3);
	finish(last_job, 5);
	flip(APP, 10);
	end(1);

	ck_assert_double_eq_tol(rows[0].frame.clock_hz,
				(1 * 800e6 + 3 * 200e6) / 4, 1);
}
END_TEST

static void work_on_two_gpus(void)
{
	begin();
	work(APP, 1, 4);
	sample(30, 0, 5);
	unit = 1;
	work(APP, 2, 9);
	unit = 0;
	flip(APP, 10);
	end(1);
}

START_TEST(a_frame_s_figures_are_those_of_one_gpu)
{
	work_on_two_gpus();
	expect(0, 3, 30, NOTE_ELSEWHERE);
	ck_assert(rows[0].frame.gpu == 0 && rows[0].frame.jobs == 1);
}
END_TEST

START_TEST(that_gpu_can_be_chosen)
{
	only_gpu = 1;
	work_on_two_gpus();
	expect(0, 7, NAN, NOTE_ELSEWHERE);
	ck_assert(rows[0].frame.gpu == 1 && rows[0].frame.jobs == 1);
}
END_TEST

/* A frame after an @idle_ms pause, whose GPU work takes @work_ms. */
static void paced_frame(double idle_ms, double work_ms)
{
	static double ms;

	work(APP, ms + idle_ms, ms + idle_ms + work_ms);
	ms += idle_ms + work_ms;
	flip(APP, ms);
}

START_TEST(only_a_frame_whose_work_overran_its_pace_is_late)
{
	begin();
	for (int i = 0; i < 10; i++)
		paced_frame(2, 18);
	paced_frame(2, 38);
	paced_frame(2, 18);
	paced_frame(900, 18);
	end(13);

	for (size_t i = 0; i < 10; i++)
		ck_assert_int_eq(rows[i].frame.verdict,
				 i ? VERDICT_ON_TIME : VERDICT_UNKNOWN);
	ck_assert_int_eq(rows[10].frame.verdict, VERDICT_LATE);
	ck_assert_int_eq(rows[11].frame.verdict, VERDICT_ON_TIME);
	ck_assert_int_eq(rows[12].frame.verdict, VERDICT_UNKNOWN);
}
END_TEST

static void describe(uint8_t type, const char *prop)
{
	struct {
		struct gpuprof_record head;
		char props[32];
	} record = {};

	snprintf(record.props, sizeof(record.props), "%s", prop);
	play(&record.head, sizeof(record), type, 0, 0);
}

START_TEST(a_budget_takes_the_place_of_the_pace)
{
	begin();
	describe(GPUPROF_REC_SYSTEM, "frame_budget_us=20000");
	for (int i = 0; i < 6; i++)
		paced_frame(2, i < 3 ? 18 : 28);
	for (int i = 0; i < 9; i++)
		paced_frame(2, 28);
	end(15);

	for (size_t i = 1; i < 15; i++)
		ck_assert_int_eq(rows[i].frame.verdict,
				 i < 3 ? VERDICT_ON_TIME : VERDICT_LATE);
}
END_TEST

START_TEST(the_main_gpu_comes_before_a_lower_one)
{
	begin();
	unit = 1;
	describe(GPUPROF_REC_GPU, "main=yes");
	work(APP, 1, 4);
	unit = 0;
	work(APP, 5, 6);
	flip(APP, 10);
	end(1);

	ck_assert_int_eq(rows[0].frame.gpu, 1);
	ck_assert_double_eq_tol(rows[0].frame.gpu_ns, 3e6, 1);
}
END_TEST

START_TEST(calls_add_up_unless_some_are_unknown_or_lost)
{
	struct gpuprof_lost lost = { .since_ns = NS(42),
				     .until_ns = NS(52),
				     .cause = GPUPROF_LOSS_MARKS };
	const double draws[] = { 12, NAN, NAN, 0, NAN, NAN, 9 };

	begin();
	tell(~0U, 5, 2, 1);
	tell(~0U, 7, 3, 2);
	flip(APP, 10);
	flip(APP, 20);
	tell(~0U, 5, 2, 21);
	tell(GPUPROF_KNOWS_PROGRAMS, 5, 2, 22);
	flip(APP, 30);
	for (int ms = 40; ms <= 70; ms += 10) {
		if (ms == 60)
			play(&lost.head, sizeof(lost), GPUPROF_REC_LOST, 0, 52);
		tell(~0U, ms > 40 ? 9 : 0, 1, ms - 1);
		flip(APP, ms);
	}
	end(7);

	for (size_t i = 0; i < 7; i++)
		ck_assert_msg(isnan(draws[i]) ? isnan(rows[i].draws) :
						rows[i].draws == draws[i],
			      "frame %zu", i + 1);
	ck_assert(rows[0].programs == 3 && rows[2].programs == 2 &&
		  rows[6].programs == 1);
	ck_assert_uint_eq(rows[4].frame.notes & NOTE_LOST, 0);
}
END_TEST

START_TEST(lost_marks_cost_a_client_its_frame_and_the_compositor_nothing)
{
	struct gpuprof_lost lost = { .since_ns = NS(12),
				     .until_ns = NS(14),
				     .cause = GPUPROF_LOSS_MARKS };

	begin();
	for (int ms = 10; ms <= 30; ms += 10) {
		struct gpuprof_frame swap = { .begin_ns = NS(ms - 11),
					      .end_ns = NS(ms - 1),
					      .boundary = GPUPROF_BOUNDARY_APP,
					      .flags = GPUPROF_FRAME_CLIENT };

		play(&swap.head, sizeof(swap), GPUPROF_REC_FRAME, OTHER,
		     ms - 1);
		flip(APP, ms);
		if (ms == 10)
			play(&lost.head, sizeof(lost), GPUPROF_REC_LOST, 0, 14);
	}
	end(6);

	for (size_t i = 0; i < 6; i++)
		ck_assert_int_eq(!!(rows[i].frame.notes & NOTE_LOST), i == 2);
}
END_TEST

void add_frames_tests(Suite *suite)
{
	ADD_TESTS(suite, "frames", a_job_belongs_to_the_frame_that_queued_it,
		  a_shared_sample_is_split_and_says_so,
		  preempted_time_is_left_out_and_the_clock_is_a_mean,
		  what_was_missed_is_missing_and_not_zero,
		  with_no_jobs_counters_are_placed_by_time,
		  inferred_times_say_so_until_the_gpu_gives_its_own,
		  the_clock_is_the_vendor_s_times_its_scale,
		  a_frame_s_figures_are_those_of_one_gpu,
		  that_gpu_can_be_chosen, the_main_gpu_comes_before_a_lower_one,
		  a_budget_takes_the_place_of_the_pace,
		  calls_add_up_unless_some_are_unknown_or_lost,
		  lost_marks_cost_a_client_its_frame_and_the_compositor_nothing,
		  only_a_frame_whose_work_overran_its_pace_is_late);
}
