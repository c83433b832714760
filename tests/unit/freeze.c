// SPDX-License-Identifier: GPL-2.0
/* Each test plays a compositor and its client, in seconds, and then waits. */
#include "model/freeze.h"
#include "unit.h"

#define NS(s) ((uint64_t)((s)*1e9))
#define COMPOSITOR 7
#define CLIENT 8
#define NPU 1

static struct freeze freeze;
static struct system board;

static void play(uint8_t type, uint8_t unit, uint32_t pid, double s)
{
	const struct gpuprof_frame record = {
		.head = { sizeof(record), type, unit, pid, NS(s) },
		.flags = pid == CLIENT ? GPUPROF_FRAME_INDIRECT : 0,
	};

	freeze_take(&freeze, &board, &record.head);
}

static void draw(double s)
{
	play(GPUPROF_REC_FRAME, 0, COMPOSITOR, s);
	play(GPUPROF_REC_FRAME, 0, CLIENT, s);
	play(GPUPROF_REC_SHOWN, 0, 0, s);
}

static void work(uint8_t gpu, uint32_t pid, double s)
{
	play(GPUPROF_REC_JOB_QUEUED, gpu, pid, s);
	play(GPUPROF_REC_JOB_END, gpu, pid, s);
}

static void expect_freeze_from(double s)
{
	ck_assert_uint_eq(freeze_find(&freeze, NS(s + 1.5)), 0);
	ck_assert_uint_eq(freeze_find(&freeze, NS(s + 2.5)), NS(s));
	ck_assert_uint_eq(freeze_find(&freeze, NS(s + 5)), 0);
}

START_TEST(a_frame_that_was_begun_and_does_not_end_is_one)
{
	draw(10);
	work(0, COMPOSITOR, 15);
	expect_freeze_from(15);

	draw(30);
	play(GPUPROF_REC_JOB_QUEUED, 0, CLIENT, 31);
	expect_freeze_from(31);

	play(GPUPROF_REC_JOB_END, 0, CLIENT, 40);
	play(GPUPROF_REC_FRAME, 0, COMPOSITOR, 40);
	expect_freeze_from(40);
}
END_TEST

START_TEST(work_that_is_for_no_frame_is_not)
{
	board.gpus[NPU].model = catalogue_model_named("Vivante-NPU");
	draw(10);
	work(0, CLIENT, 11);
	play(GPUPROF_REC_JOB_QUEUED, NPU, CLIENT, 12);
	play(GPUPROF_REC_JOB_QUEUED, 0, CLIENT + 1, 12);
	ck_assert_uint_eq(freeze_find(&freeze, NS(20)), 0);

	work(0, COMPOSITOR, 21);
	play(GPUPROF_REC_EXIT, 0, COMPOSITOR, 22);
	ck_assert_uint_eq(freeze_find(&freeze, NS(30)), 0);

	draw(31);
	play(GPUPROF_REC_JOB_QUEUED, 0, COMPOSITOR, 32);
	play(GPUPROF_REC_LOST, 0, 0, 33);
	ck_assert_uint_eq(freeze_find(&freeze, NS(40)), 0);
}
END_TEST

void add_freeze_tests(Suite *suite)
{
	ADD_TESTS(suite, "freeze",
		  a_frame_that_was_begun_and_does_not_end_is_one,
		  work_that_is_for_no_frame_is_not);
}
