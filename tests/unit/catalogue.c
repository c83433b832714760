// SPDX-License-Identifier: GPL-2.0
#include "catalogue/catalogue.h"
#include "gpuprof_stream.h"
#include "unit.h"

static int parse(const char *text)
{
	struct catalogue catalogue = {};
	int err = catalogue_parse(&catalogue, text);

	catalogue_free(&catalogue);
	return err;
}

START_TEST(a_bad_catalogue_names_its_line)
{
	ck_assert_int_eq(
		parse("[a]\r\nFAMILY x\r\nblocks b\r\ncounter C b 1 u | d\r\nmetric m u = C | d\r\n"),
		0);
	assert_fails(parse("family x"), "line 1: expected a [section]");
	assert_fails(parse("[a]\n\nuse b"), "line 3: no earlier section");
	assert_fails(parse("[a]\ncounter C b 1 u | d"), "no block called 'b'");
	assert_fails(parse("[a]\ncounter | d"), "expected 'counter NAME");
	assert_fails(parse("[a]\nmetric | d"), "expected 'metric NAME");
	assert_fails(parse("[a]\nmetric m u = 1 | d\nmetric M u = 2 | d"),
		     "defined twice");
	assert_fails(
		parse("[a]\nmetric m u = 1 | d\n[b]\nmetric m u = 1 | d\nuse a"),
		"line 5: 'm' is defined twice");
	assert_fails(parse("[a]\nblocks x y\n[b]\nblocks y\nuse a"),
		     "'a' has other blocks");
	assert_fails(parse("[a]\nproduct 1 1"), "expected a family");
	assert_fails(parse("[a]\nfamily x\nproduct 0x12 0xf"), "ID within it");
	assert_fails(parse("[a]\nfamily x\nproduct 1 0x1ffffffff"), "32 bits");
}
END_TEST

START_TEST(a_section_has_several_products_and_uses)
{
	static const char text[] =
		"[a]\nfamily x\nblocks p q\ncounter A q 1 u | d\n"
		"[b]\nuse a\nproduct 7 0xf\ncounter B q 2 u | d\n"
		"[c]\nuse a\nblocks r\ncounter C r 3 u | d\n"
		"[d]\nmetric m u = A | d\n"
		"[e]\nuse b\nuse c\nuse d\nproduct 1 0xf\nproduct 0xc3050a00 0xffffff00";
	struct catalogue catalogue = {};
	const struct gpu_model *model;

	ck_assert_msg(!catalogue_parse(&catalogue, text), "%s", error_text());
	model = &catalogue.models.items[4];
	ck_assert_str_eq(model->family, "x");
	ck_assert_uint_eq(model->blocks.count, 3);
	ck_assert_uint_eq(model->entries.count, 4);
	ck_assert_uint_eq(gpu_model_entry(model, "C")->id,
			  GPUPROF_COUNTER_ID(2, 3));
	ck_assert_uint_eq(model->products.count, 2);
	ck_assert_uint_eq(model->products.items[1].id, 0xc3050a00);
	ck_assert_uint_eq(model->products.items[1].mask, 0xffffff00);
	catalogue_free(&catalogue);
}
END_TEST

void add_catalogue_tests(Suite *suite)
{
	ADD_TESTS(suite, "catalogue", a_bad_catalogue_names_its_line,
		  a_section_has_several_products_and_uses);
}
