// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdio.h>

#include "model/metric.h"
#include "unit.h"

/* Each counter is given a number of its own. These name it by its place. */
#define COUNT(block, index) (1000.0 + 977 * (block) + 13 * (index) * (index))
#define FE(index) COUNT(0, index)
#define T(index) COUNT(1, index)
#define M(index) COUNT(2, index)
#define SC(index) COUNT(3, index)
#define COUNTERS 496 /* that describe() offers */

struct expectation {
	const char *name;
	double value;
};

static struct props describe(const char *product)
{
	static const char rest[] =
		"family=mali\0cores=4\0l2_slices=2\0bus_bytes=16\0counters=0:4-127,1:4-127,2:4-127,3:4-127";
	struct props props = {};

	props_add(&props, product, strlen(product) + 1);
	props_add(&props, rest, sizeof(rest));
	return props;
}

static const struct gpu_model *model_of(const char *product)
{
	struct props props = describe(product);
	const struct gpu_model *model = catalogue_model_for(&props);

	props_free(&props);
	return model;
}

/* The counter @id has @more than its usual number. */
static double eval_with(const char *product, const char *name, uint32_t id,
			double more)
{
	double variables[METRIC_FIRST_COUNTER + COUNTERS] = { [METRIC_SECONDS] =
								      0.02 };
	struct props props = describe(product);
	struct counter_ids ids = {};
	struct expr expr = {};
	double value;

	counter_ids_offered(&ids, &props);
	ck_assert_uint_eq(ids.list.count, COUNTERS);
	for (size_t i = 0; i < COUNTERS; i++)
		variables[METRIC_FIRST_COUNTER + i] =
			COUNT(GPUPROF_COUNTER_BLOCK(ids.list.items[i]),
			      GPUPROF_COUNTER_INDEX(ids.list.items[i])) +
			(ids.list.items[i] == id ? more : 0);

	ck_assert_msg(!metric_compile(&expr, name, catalogue_model_for(&props),
				      &props, &ids),
		      "%s", error_text());
	value = expr_eval(&expr, variables);
	expr_free(&expr);
	free(ids.list.items);
	props_free(&props);
	return value;
}

static double eval(const char *product, const char *name)
{
	return eval_with(product, name, 0, 0);
}

static void expect(const char *product, const struct expectation *expected)
{
	for (; expected->name; expected++)
		ck_assert_msg(
			fabs(eval(product, expected->name) / expected->value -
			     1) < 1e-12,
			"%s: %s", product, expected->name);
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

START_TEST(older_gpus_follow_arm_s_equations)
{
	const struct expectation g71[] = {
		{ "tex_util", 100 * SC(40) / SC(26) },
		{},
	};
	const struct expectation g31[] = {
		{ "tex_util", 100 * SC(43) / SC(26) },
		{ "alu_util", 100 * SC(28) / SC(26) },
		{},
	};
	const struct expectation g57[] = {
		{ "core_util", 100 * SC(26) / 4 / FE(6) },
		{ "alu_util",
		  100 * fmax(fmax(SC(27), SC(28)), 4 * SC(29)) / SC(26) },
		{ "var_util", 100 * (SC(50) + SC(51)) / SC(26) },
		{ "tex_util", 100 * SC(39) / SC(26) },
		{},
	};
	const struct expectation g78[] = {
		{ "core_util", 100 * SC(26) / SC(53) },
		{ "frag_queue_util", 100 * FE(10) / FE(6) },
		{},
	};

	expect("product=0x6000", g71);
	expect("product=0x7093", g31);
	expect("product=0x9093", g57);
	expect("product=0x9202", g78);
	ck_assert(!gpu_model_entry(model_of("product=0x7093"),
				   "core_all_regs_warp_rate"));
}
END_TEST

START_TEST(newer_gpus_follow_arm_s_equations)
{
	const struct expectation g715[] = {
		{ "frag_queue_util", 100 * (FE(32) - FE(38)) / FE(6) },
		{ "var_util", 100 * (SC(50) + SC(51)) / 4 / SC(26) },
		{ "tex_util", 100 * SC(39) / SC(26) },
		{ "primitives", T(11) + T(12) + T(13) + T(14) },
		{},
	};
	const struct expectation g720[] = {
		{ "main_queue_util", 100 * (FE(32) - FE(38)) / FE(4) },
		{ "binning_queue_util", 100 * (FE(16) - FE(22)) / FE(4) },
		{ "main_util", 100 * SC(4) / SC(53) },
		{ "tex_util",
		  100 * SC(94) / SC(26) }, /* the greatest of nine */
		{ "primitives", T(11) + T(12) + T(13) + T(14) + T(70) },
		{},
	};
	const struct expectation g725[] = {
		{ "comp_queue_util", 100 * (FE(32) - FE(38)) / FE(4) },
		{ "main_queue_util", 100 * (FE(48) - FE(54)) / FE(4) },
		{ "binning_queue_util", 100 * (FE(64) - FE(70)) / FE(4) },
		{ "alu_util",
		  100 * SC(118) / SC(26) }, /* the greatest of three */
		{},
	};

	expect("product=0xb802", g715);
	expect("product=0xc800", g720);
	expect("product=0xd800", g725);
}
END_TEST

START_TEST(multiply_adds_cost_what_each_gpu_takes)
{
	const double more = 1e6, fmas = SC(27) + more, others = SC(28) + SC(29);
	const struct {
		const char *product;
		double cycles;
	} gpus[] = {
		{ "product=0x9001", fmas },
		{ "product=0xa002", fmas + others },
		{ "product=0xb002", others + (fmas - others) / 2 },
		{ "product=0xc000", others + (fmas - others) / 2 },
		{ "product=0xd000", fmas + others - SC(118) },
	};

	for (size_t i = 0; i < ARRAY_SIZE(gpus); i++)
		ck_assert_double_eq(eval_with(gpus[i].product, "alu_issue_cy",
					      GPUPROF_COUNTER_ID(3, 27), more),
				    gpus[i].cycles);
}
END_TEST

START_TEST(each_product_is_its_gpu)
{
	const double tasks = FE(9) * 32 * 32, csf_tasks = FE(34) * 32 * 32;
	const double g720_tasks = FE(34) * 64 * 64,
		     g725_tasks = FE(50) * 64 * 64;
	const double quads = SC(69) * 4;
	const struct {
		const char *name, *product;
		double cycles, pixels, fragments;
	} gpus[] = {
		{ "Mali-G71", "product=0x6000", FE(6), tasks, SC(9) * 4 },
		{ "Mali-G72", "product=0x6221", FE(6), tasks, SC(9) * 4 },
		{ "Mali-G51", "product=0x7090", FE(6), tasks, SC(9) * 4 },
		{ "Mali-G31", "product=0x7093", FE(6), tasks, SC(9) * 4 },
		{ "Mali-G76", "product=0x7211", FE(6), tasks, SC(9) * 8 },
		{ "Mali-G52", "product=0x7212", FE(6), tasks, SC(9) * 8 },
		{ "Mali-G77", "product=0x9000", FE(6), tasks, SC(9) * 16 },
		{ "Mali-G57", "product=0x9001", FE(6), tasks, SC(9) * 16 },
		{ "Mali-G57", "product=0x9093", FE(6), tasks, SC(9) * 16 },
		{ "Mali-G78", "product=0x9002", FE(6), tasks, SC(9) * 16 },
		{ "Mali-G68", "product=0x9004", FE(6), tasks, SC(9) * 16 },
		{ "Mali-G78AE", "product=0x9005", FE(6), tasks, SC(9) * 16 },
		{ "Mali-G710", "product=0xa002", FE(4), csf_tasks, SC(9) * 16 },
		{ "Mali-G510", "product=0xa003", FE(4), csf_tasks, SC(9) * 16 },
		{ "Mali-G310", "product=0xa004", FE(4), csf_tasks, SC(9) * 16 },
		{ "Mali-G610", "product=0xa867", FE(4), csf_tasks, SC(9) * 16 },
		{ "Mali-G715", "product=0xb002", FE(6), csf_tasks, quads },
		{ "Mali-G615", "product=0xb003", FE(6), csf_tasks, quads },
		{ "Mali-G720", "product=0xc000", FE(4), g720_tasks, quads },
		{ "Mali-G620", "product=0xc001", FE(4), g720_tasks, quads },
		{ "Mali-G725", "product=0xd000", FE(4), g725_tasks, quads },
		{ "Mali-G625", "product=0xd001", FE(4), g725_tasks, quads },
		{ "Mali-G1-Ultra", "product=0xe000", FE(4), g725_tasks, quads },
		{ "Mali-G1-Premium", "product=0xe001", FE(4), g725_tasks,
		  quads },
		{ "Mali-G1-Pro", "product=0xe003", FE(4), g725_tasks, quads },
	};

	for (size_t i = 0; i < ARRAY_SIZE(gpus); i++) {
		const struct expectation expected[] = {
			{ "gpu_cycles", gpus[i].cycles },
			{ "pixels", gpus[i].pixels },
			{ "fragments", gpus[i].fragments },
			{ "read_bytes", M(32) * 16 },
			{ "write_bytes", M(47) * 16 },
			{},
		};

		ck_assert_str_eq(model_of(gpus[i].product)->name, gpus[i].name);
		expect(gpus[i].product, expected);
	}
	/* The T600, whose id is of an older form. */
	ck_assert(!gpu_model_is_known(model_of("product=0x6956")));
}
END_TEST

static void check_entries(const struct gpu_model *model)
{
	const struct counter_ids no_counters = {};
	const struct props no_props = {};

	vec_for_each(entry, &model->entries) {
		struct expr expr = {};

		if (metric_compile(&expr, entry->name, model, &no_props,
				   &no_counters))
			ck_abort_msg("%s: %s: %s", model->name, entry->name,
				     error_text());
		expr_free(&expr);
	}
}

static void check_common_metrics(const struct gpu_model *model)
{
	static const struct {
		const char *name, *unit;
		bool is_optional; /* but not on a Mali */
	} common[] = {
		{ "gpu_cycles", "cycles", false },
		{ "read_bytes", "bytes", false },
		{ "write_bytes", "bytes", false },
		{ "bandwidth", "MB/s", false },
		{ "primitives", "primitives", true },
		{ "pixels", "pixels", true },
		{ "fragments", "threads", true },
		{ "overdraw", "ratio", true },
	};

	for (size_t i = 0; i < ARRAY_SIZE(common); i++) {
		const struct entry *entry =
			gpu_model_entry(model, common[i].name);

		if (!entry && common[i].is_optional &&
		    strcmp(model->family, "mali") != 0)
			continue;
		ck_assert_msg(entry && !strcmp(entry->unit, common[i].unit),
			      "%s lacks %s in %s", model->name, common[i].name,
			      common[i].unit);
	}
}

START_TEST(every_gpu_is_complete)
{
	vec_for_each(model, &catalogue_built_in()->models) {
		ck_assert_msg(catalogue_model_named(model->name) == model,
			      "two sections are called %s", model->name);
		if (gpu_model_is_known(model)) {
			check_entries(model);
			check_common_metrics(model);
		}
	}
}
END_TEST

START_TEST(every_mali_entry_has_a_value)
{
	vec_for_each(model, &catalogue_built_in()->models) {
		char product[32];

		if (!gpu_model_is_known(model) ||
		    strcmp(model->family, "mali") != 0)
			continue;
		snprintf(product, sizeof(product), "product=%u",
			 model->products.items[0].id);
		vec_for_each(entry, &model->entries)
			ck_assert_msg(isfinite(eval(product, entry->name)),
				      "%s: %s", model->name, entry->name);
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
		  g710_follows_arm_s_equations,
		  older_gpus_follow_arm_s_equations,
		  newer_gpus_follow_arm_s_equations,
		  multiply_adds_cost_what_each_gpu_takes,
		  each_product_is_its_gpu, every_gpu_is_complete,
		  every_mali_entry_has_a_value, an_unknown_gpu_has_raw_names,
		  a_bad_catalogue_names_its_line,
		  a_section_has_several_products_and_uses);
}
