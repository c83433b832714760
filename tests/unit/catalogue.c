// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "model/metric.h"
#include "unit.h"

/* Each counter is given a number of its own. These name it by its place. */
#define COUNT(block, index) (1000.0 + 977 * (block) + 13 * (index) * (index))
#define FE(index) COUNT(0, index)
#define T(index) COUNT(1, index)
#define M(index) COUNT(2, index)
#define SC(index) COUNT(3, index)

struct expectation {
	const char *name;
	double value;
};

static struct props describe(const char *product)
{
	static const char rest[] =
		"family=mali\0cores=4\0l2_slices=2\0bus_bytes=16\0counters=0:4-63,1:4-63,2:4-63,3:4-63";
	struct props props = {};

	props_add(&props, product, strlen(product) + 1);
	props_add(&props, rest, sizeof(rest));
	return props;
}

static double eval(const char *product, const char *name)
{
	double variables[METRIC_FIRST_COUNTER + 240] = { [METRIC_SECONDS] =
								 0.02 };
	struct props props = describe(product);
	struct counter_ids ids = {};
	struct expr expr = {};
	double value;

	counter_ids_offered(&ids, &props);
	ck_assert_uint_eq(ids.list.count, 240);
	for (size_t i = 0; i < 240; i++)
		variables[METRIC_FIRST_COUNTER + i] =
			COUNT(GPUPROF_COUNTER_BLOCK(ids.list.items[i]),
			      GPUPROF_COUNTER_INDEX(ids.list.items[i]));

	ck_assert_msg(!metric_compile(&expr, name, catalogue_model_for(&props),
				      &props, &ids),
		      "%s", error_text());
	value = expr_eval(&expr, variables);
	expr_free(&expr);
	free(ids.list.items);
	props_free(&props);
	return value;
}

static void expect(const char *product, const struct expectation *expected)
{
	for (; expected->name; expected++)
		ck_assert_msg(
			fabs(eval(product, expected->name) / expected->value -
			     1) < 1e-12,
			"%s", expected->name);
}

/* The equations here are from Arm's counter database. */
START_TEST(g52_follows_arm_s_equations)
{
	const double culled = T(12) + T(13) + T(14), pixels = FE(9) * 32 * 32;
	const struct expectation expected[] = {
		{ "gpu_cycles", FE(6) },
		{ "gpu_irq_util", 100 * FE(7) / FE(6) },
		{ "frag_queue_util", 100 * FE(10) / FE(6) },
		{ "non_frag_queue_util", 100 * FE(18) / FE(6) },
		{ "frag_util", 100 * SC(4) / 4 / FE(6) },
		{ "non_frag_util", 100 * SC(22) / 4 / FE(6) },
		{ "read_bytes", M(32) * 16 },
		{ "write_bytes", M(47) * 16 },
		{ "bandwidth", (M(32) + M(47)) * 16 / 0.02 / 1e6 },
		{ "L2_EXT_RRESP_0_127", M(37) },
		{ "L2_EXT_RRESP_320_383", M(41) },
		{ "ext_bus_rd_lat384",
		  M(32) - M(37) - M(38) - M(39) - M(40) - M(41) },
		{ "ext_bus_rd_stall_rate", 100 * M(33) / 2 / FE(6) },
		{ "frag_warps", SC(9) },
		{ "compute_warps", SC(24) },
		{ "core_util", 100 * SC(26) / 4 / FE(6) },
		{ "alu_util", 100 * SC(28) / SC(26) },
		{ "var_util", 100 * (SC(50) + SC(51)) / SC(26) },
		{ "tex_util", 100 * SC(43) / SC(26) },
		{ "ls_util",
		  100 * (SC(44) + SC(45) + SC(46) + SC(47) + SC(48)) / SC(26) },
		{ "geom_total_cull_prim", culled },
		{ "primitives", culled + T(11) },
		{ "pixels", pixels },
		{ "fragments", SC(9) * 8 },
		{ "overdraw", SC(9) * 8 / pixels },
		{ "frag_efficiency", pixels / (SC(9) * 8) },
		{ "eng_diverged_instr_rate", 100 * SC(29) / SC(28) },
		{ "core_all_regs_warp_rate", 100 * SC(17) / (SC(9) + SC(24)) },
		{},
	};

	expect("product=0x7402", expected);
}
END_TEST

START_TEST(g710_follows_arm_s_equations)
{
	const struct expectation expected[] = {
		{ "gpu_cycles", FE(4) },
		{ "gpu_irq_util", 100 * FE(10) / FE(4) },
		{ "frag_queue_util", 100 * (FE(32) - FE(38)) / FE(4) },
		{ "vert_queue_util", 100 * (FE(16) - FE(22)) / FE(4) },
		{ "comp_queue_util", 100 * (FE(24) - FE(30)) / FE(4) },
		{ "core_util", 100 * SC(26) / SC(53) },
		{ "alu_util",
		  100 * fmax(SC(27) + SC(28) + SC(29), 4 * SC(29)) / SC(26) },
		{ "var_util", 100 * (SC(50) + SC(51)) / 2 / SC(26) },
		{ "tex_util", 100 * SC(39) / SC(26) },
		{ "overdraw", SC(9) * 16 / (FE(34) * 32 * 32) },
		{ "eng_diverged_instr_rate",
		  100 * SC(31) / (SC(27) + SC(28) + SC(29)) },
		{},
	};

	expect("product=0xa862", expected);
}
END_TEST

START_TEST(every_entry_has_a_value)
{
	static const char *const models[][2] = {
		{ "Mali-G52", "product=0x7002" },
		{ "Mali-G710", "product=0xa002" }
	};

	for (size_t i = 0; i < ARRAY_SIZE(models); i++) {
		vec_for_each(entry,
			     &catalogue_model_named(models[i][0])->entries)
			ck_assert_msg(isfinite(eval(models[i][1], entry->name)),
				      "%s", entry->name);
	}
}
END_TEST

START_TEST(an_unknown_gpu_has_raw_names)
{
	const struct gpu_model *mali = catalogue_model_named("mali");
	char raw[COUNTER_NAME_MAX];
	uint32_t id;

	ck_assert_double_eq(eval("product=0x1234", "Memory_32"), M(32));
	ck_assert_str_eq(gpu_model_counter_name(mali, GPUPROF_COUNTER_ID(19, 7),
						raw),
			 "block19_7");
	ck_assert(gpu_model_counter_id(mali, raw, &id) &&
		  id == GPUPROF_COUNTER_ID(19, 7));
	ck_assert(!gpu_model_counter_id(mali, "core_", &id) &&
		  !gpu_model_counter_id(mali, "cor_4", &id));
}
END_TEST

static int parse(const char *text)
{
	struct catalogue catalogue;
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
	struct catalogue catalogue;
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
	ADD_TESTS(suite, "catalogue", g52_follows_arm_s_equations,
		  g710_follows_arm_s_equations, every_entry_has_a_value,
		  an_unknown_gpu_has_raw_names, a_bad_catalogue_names_its_line,
		  a_section_has_several_products_and_uses);
}
