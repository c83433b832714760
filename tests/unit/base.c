// SPDX-License-Identifier: GPL-2.0
#include "base/map.h"
#include "base/parse.h"
#include "unit.h"

START_TEST(a_map_agrees_with_an_array)
{
	static char values[500];
	void *expected[ARRAY_SIZE(values)] = {};
	struct map map = {};
	size_t count = 0;

	for (int step = 0; step < 50000; step++) {
		size_t slot = pick(ARRAY_SIZE(values));
		uint64_t key = (uint64_t)slot << 27;
		void *value = pick(2) ? &values[pick(ARRAY_SIZE(values))] :
					NULL;

		ck_assert_ptr_eq(value ? map_put(&map, key, value) :
					 map_take(&map, key),
				 expected[slot]);
		count += !!value - !!expected[slot];
		expected[slot] = value;
		ck_assert_uint_eq(map.count, count);
	}
	map_for_each(slot, &map) {
		ck_assert_ptr_eq(slot->value, expected[slot->key >> 27]);
		count--;
	}
	ck_assert_uint_eq(count, 0);
	free(map.slots);
}
END_TEST

START_TEST(frame_ranges_read_as_typed)
{
	static const struct {
		const char *text;
		uint32_t first, last;
	} cases[] = {
		{ "100", 1, 100 },	  { "20-40", 20, 40 },
		{ " 20 - 40\r", 20, 40 }, { "7-7", 7, 7 },
		{ "020-", 20, 0 },	  { "4294967295", 1, UINT32_MAX },
	};
	uint32_t first, last;

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		ck_assert_int_eq(parse_frames(cases[i].text, &first, &last), 0);
		ck_assert_uint_eq(first, cases[i].first);
		ck_assert_uint_eq(last, cases[i].last);
	}
	assert_fails(parse_frames("40-20", &first, &last), "write 20-40");
	assert_fails(parse_frames("0-5", &first, &last), "count from 1");
	assert_fails(parse_frames("5-0", &first, &last), "count from 1");
	assert_fails(parse_frames("-5", &first, &last), "not a count");
	assert_fails(parse_frames("1,000", &first, &last), "not a count");
	assert_fails(parse_frames("4294967296", &first, &last), "not a count");
	assert_fails(parse_frames("", &first, &last), "not a count");
}
END_TEST

START_TEST(times_and_rates_need_no_guessing)
{
	uint64_t ns;
	uint32_t hz;

	ck_assert(!parse_duration("5s", 3600, &ns) && ns == 5000000000);
	ck_assert(!parse_duration(" 1.5 MIN ", 3600, &ns) && ns == 90000000000);
	ck_assert(!parse_duration("16.7ms", 3600, &ns) && ns == 16700000);
	assert_fails(parse_duration("5", 3600, &ns), "with its unit");
	assert_fails(parse_duration("1,5s", 3600, &ns), "with its unit");
	assert_fails(parse_duration("-1s", 3600, &ns), "with its unit");
	assert_fails(parse_duration("0s", 3600, &ns), "above zero");
	assert_fails(parse_duration("2h", 3600, &ns), "at most");

	ck_assert(!parse_rate("100", 20000, &hz) && hz == 100);
	ck_assert(!parse_rate("2.5 kHz", 20000, &hz) && hz == 2500);
	assert_fails(parse_rate("21kHz", 20000, &hz), "from 1 to 20000");
	assert_fails(parse_rate("nan", 20000, &hz), "from 1 to 20000");
}
END_TEST

START_TEST(a_wrong_choice_lists_the_right_ones)
{
	static const char *const choices[] = { "text", "json", "csv" };

	ck_assert_int_eq(parse_choice(" JSON\r\n", choices, 3), 1);
	assert_fails(parse_choice("jsonl", choices, 3),
		     "'jsonl' is not text, json or csv");
}
END_TEST

void add_base_tests(Suite *suite)
{
	ADD_TESTS(suite, "base", a_map_agrees_with_an_array,
		  frame_ranges_read_as_typed, times_and_rates_need_no_guessing,
		  a_wrong_choice_lists_the_right_ones);
}
