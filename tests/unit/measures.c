// SPDX-License-Identifier: GPL-2.0
/* Sets of times, and what sums up a series. */
#include <math.h>

#include "base/quantile.h"
#include "model/gate.h"
#include "unit.h"

/* A set of the times from 0 to 64 is also a word of bits. */
static uint64_t add_random(struct spans *spans)
{
	uint64_t bits = 0;

	for (unsigned int count = pick(8); count--;) {
		uint64_t begin_ns = pick(65), end_ns = begin_ns + pick(12);
		const struct span whole = { begin_ns, MIN(end_ns, 64) };

		spans_add(spans, whole);
		for (uint64_t ns = whole.begin_ns; ns < whole.end_ns; ns++)
			bits |= 1ULL << ns;
	}
	return bits;
}

static void expect_bits(struct spans *spans, uint64_t bits)
{
	for (uint64_t ns = 0; ns < 64; ns++)
		ck_assert(spans_within(spans, (struct span){ ns, ns + 1 }) ==
			  (double)(bits >> ns & 1));
	ck_assert_uint_eq(spans->list.count,
			  __builtin_popcountll(bits & ~(bits << 1)));
	ck_assert(spans_drop_before(spans, UINT64_MAX) ==
		  __builtin_popcountll(bits));
}

START_TEST(sets_of_times_act_as_bits_do)
{
	static struct spans a, b, inside, outside;

	for (int round = 0; round < 300; round++) {
		uint64_t a_bits = add_random(&a), b_bits = add_random(&b);

		spans_split(&a, &b, &inside, &outside);
		expect_bits(&inside, a_bits & b_bits);
		expect_bits(&outside, a_bits & ~b_bits);
		spans_add_all(&a, &b);
		expect_bits(&a, a_bits | b_bits);
		expect_bits(&b, b_bits);
	}
}
END_TEST

START_TEST(a_quantile_is_the_nearest_rank)
{
	for (int round = 0; round < 1000; round++) {
		size_t count = 1 + pick(50), known = 0, below = 0, within = 0,
		       percent = pick(101);
		double values[50], found;

		for (size_t i = 0; i < count; i++)
			values[i] = i && !pick(9) ? NAN : (double)pick(20);
		found = quantile(values, count, (double)percent / 100);
		for (size_t i = 0; i < count; i++) {
			known += !isnan(values[i]);
			below += values[i] < found;
			within += values[i] <= found;
		}
		ck_assert(within > below && 100 * within >= percent * known &&
			  (!below || 100 * below < percent * known));
	}
}
END_TEST

static struct plan plan;
static struct gate gate;
static struct series *made[BASELINES_MAX];

/* Of 100 frames, the Nth takes N ms, and every tenth is late. GPU time is @gpu_ms(). */
static const struct series *make(size_t place, double (*gpu_ms)(size_t frame))
{
	static const struct system system;

	if (made[place])
		series_free(made[place]);
	made[place] = series_new(&plan);
	for (size_t n = 1; n <= 100; n++) {
		const struct frame frame = {
			.boundary = { .begin_ns = 1,
				      .end_ns = 1 + n * NS_PER_MS },
			.verdict = n % 10 ? VERDICT_ON_TIME : VERDICT_LATE,
			.finding.cause = n % 20 ? CAUSE_CPU_STARVED : CAUSE_GPU,
			.gpu = -1,
			.gpu_ns = gpu_ms(n) * NS_PER_MS,
			.memory = (double)(n << 20),
			.jobs = n <= 80 ? 1 : NAN,
		};

		series_add(made[place], &system, &frame);
	}
	return made[place];
}

static int compile(const char *text, bool compares)
{
	gate_free(&gate);
	plan_free(&plan);
	plan = (struct plan){};
	gate = (struct gate){ .plan = &plan, .compares = compares };
	return gate_compile(&gate, text);
}

static double steady(size_t frame)
{
	return 2;
}

static int check(const char *text)
{
	ck_assert_msg(!compile(text, false), "%s: %s", text, error_text());
	return gate_judge(&gate, &(struct trial){ .after = make(0, steady) });
}

START_TEST(a_gate_reads_as_people_type_it)
{
	static const char *const true_ones[] = {
		"p99(frame_time) == 99",
		"P99 Frame Time = 0.099 s",
		"frame_time_p99 == p99",
		"p99.5 ( Frame Time ) == 100ms",
		"median == 50 and mean(frame_time) == 50.5",
		"min(frame_time) == 1 && max(frame_time) == max(100, 3)",
		"total(gpu_time) == 200",
		"stddev(frame_time) > 29.01 and stddev(frame_time) < 29.02",
		"frames == 100",
		"duration > 5049ms and duration < 5.051",
		"fps > 19.8 and fps < 19.81 fps",
		"late",
		"late > 9 and late_frames == 10",
		"late_rate == 10%",
		"late gpu == 5 and late_cpu_starved == 5 and not late_app",
		"memory_growth == 99MiB",
	};

	for (size_t i = 0; i < ARRAY_SIZE(true_ones); i++) {
		char *opposite = xasprintf("not (%s)", true_ones[i]);

		ck_assert_msg(check(true_ones[i]) &&
				      strstr(error_text(), "holds"),
			      "%s: %s", true_ones[i], error_text());
		ck_assert_msg(!check(opposite), "%s: %s", opposite,
			      error_text());
		free(opposite);
	}
	assert_fails(check("frame_time > 97 and not late"),
		     "2 of 100 frames meet");
	assert_fails(check("cause == gpu"), "of 100 frames");
	ck_assert(!check("gpu_time > 3"));
	ck_assert(!check("cause == thermal"));
}
END_TEST

START_TEST(a_gate_says_why_it_cannot_be_told)
{
	assert_fails(check("max(jobs) > 5"),
		     "max(jobs) is missing for 20 of 100");
	assert_fails(check("jobs > 5"), "missing for 20 of 100");
	assert_fails(check("first_frame > 2s"), "first_frame is missing");
	assert_fails(check("1 / late_app > 1"), "divides by zero");
	assert_fails(compile("p99 > 3MHz", false), "do not measure the same");
	assert_fails(compile("fps", false), "not a condition");
	assert_fails(compile("late_frame > 1", false), "nearest: late_frames");
	assert_fails(compile("p99(gpu_tim) > 1", false), "nearest: gpu_time");
	assert_fails(compile("mean(process) > 1", false), "is text");
	assert_fails(compile("change(fps) < 0", false), "needs two runs");
	assert_fails(compile("late > 3 or gpu_time > 1", false), "yes or no");
	assert_fails(compile("gpu_time > 5%", true), "change(gpu_time) > 5%");
}
END_TEST

static double level, drift;

/* Each frame is much like the last, as on a board. */
static double drifting(size_t frame)
{
	drift = 0.7 * drift + 0.07 * (drand48() - 0.5);
	return level * (1 + drift);
}

static unsigned int failures(size_t baselines, double spread, double regression)
{
	unsigned int count = 0;

	ck_assert(!compile("change(gpu_time) > 0", true));
	for (int round = 0; round < 200; round++) {
		struct trial trial = { .baseline_count = baselines };

		for (size_t i = 0; i <= baselines; i++) {
			level = (1 + spread * (drand48() - 0.5)) *
				(i == baselines ? 1 + regression : 1);
			*(i == baselines ? &trial.after : &trial.baselines[i]) =
				make(i, drifting);
		}
		count += !!gate_judge(&gate, &trial);
	}
	return count;
}

START_TEST(noise_is_found_within_a_run_and_between_baselines)
{
	ck_assert_uint_le(failures(1, 0, 0), 4);
	ck_assert_uint_ge(failures(1, 0, 0.06), 190);
	/* One baseline cannot show that whole runs differ. */
	ck_assert_uint_ge(failures(1, 0.15, 0), 30);
	ck_assert_uint_le(failures(6, 0.15, 0), 4);
	ck_assert_uint_ge(failures(6, 0.15, 0.4), 190);
}
END_TEST

START_TEST(runs_on_other_displays_are_not_alike)
{
	const struct series before = { .display = { 16000000, 1920, 720 } };

	ck_assert(!series_check_alike(&before, &before));
	assert_fails(
		series_check_alike(
			&before,
			&(struct series){ .display = { 16000000, 1280, 720 } }),
		"1920x720 before, and 1280x720 after");
	assert_fails(
		series_check_alike(
			&before,
			&(struct series){ .display = { 20000000, 1920, 720 } }),
		"refresh differs");
	assert_fails(
		series_check_alike(&before,
				   &(struct series){ .display = before.display,
						     .pin_hz = 400000000 }),
		"held clock differs");
}
END_TEST

void add_measures_tests(Suite *suite)
{
	ADD_TESTS(suite, "measures", sets_of_times_act_as_bits_do,
		  a_quantile_is_the_nearest_rank,
		  a_gate_reads_as_people_type_it,
		  a_gate_says_why_it_cannot_be_told,
		  noise_is_found_within_a_run_and_between_baselines,
		  runs_on_other_displays_are_not_alike);
}
