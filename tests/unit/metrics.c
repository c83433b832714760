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
#define SP(index) COUNT(10, index)
#define BUS(index) COUNT(13, index)

#define SECONDS 0.02
#define CLOCK_HZ 5e5
#define SCREEN_PIXELS 300.0

static const char *family = "family=mali";
static const char *offer = "counters=0:4-127,1:4-127,2:4-127,3:4-127";

struct expectation {
	const char *name;
	double value;
};

static struct props describe(const char *product)
{
	static const char rest[] =
		"cores=4\0l2_slices=2\0bus_bytes=16\0peak_mb_s=4000";
	struct props props = {};

	props_add(&props, product, strlen(product) + 1);
	props_add(&props, family, strlen(family) + 1);
	props_add(&props, offer, strlen(offer) + 1);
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
	double variables[METRIC_FIRST_COUNTER + GPUPROF_MAX_COUNTERS] = {
		[METRIC_SECONDS] = SECONDS,
		[METRIC_CLOCK_HZ] = CLOCK_HZ,
		[METRIC_SCREEN_PIXELS] = SCREEN_PIXELS,
	};
	struct props props = describe(product);
	struct counter_ids ids = {};
	struct expr expr = {};
	double value;

	counter_ids_offered(&ids, &props);
	for (size_t i = 0; i < ids.list.count; i++)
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
		{ "bandwidth", (M(32) + M(47)) * 16 / SECONDS / 1e6 },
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

/* As freedreno's Perfetto source has them, with its register database's numbers. */
START_TEST(adreno_follows_freedreno_s_equations)
{
	const double gbif_beats = BUS(34) + BUS(35) + BUS(46) + BUS(47);
	const struct expectation a640[] = {
		{ "utilisation", 100 * COUNT(0, 2) / CLOCK_HZ / SECONDS },
		{ "alu_util", 100 * (SP(1) / 2) / SP(0) },
		{ "alu_capacity_used",
		  100 * ((SP(35) + SP(40) + SP(41) / 2) / 64) / SP(0) },
		{ "tex_l1_miss_rate", 100 * COUNT(9, 7) / COUNT(9, 6) },
		{ "tex_l2_miss_rate", 100 * (COUNT(8, 4) / 2) / COUNT(8, 9) },
		{ "bandwidth", gbif_beats * 32 / SECONDS / 1e6 },
		{ "vertices", COUNT(2, 26) },
		{ "overdraw", 4 * COUNT(4, 8) / SCREEN_PIXELS },
		{},
	};
	const struct expectation a630[] = {
		{ "read_bytes", BUS(63) * 32 },
		{ "write_bytes", BUS(84) * 32 },
		{},
	};
	const struct expectation a506[] = {
		{ "read_bytes", BUS(63) * 16 },
		{ "alu_instructions", SP(36) + SP(41) + SP(42) / 2 },
		{},
	};
	const struct expectation a740[] = {
		{ "utilisation", 100 * COUNT(1, 6) / CLOCK_HZ / SECONDS },
		{ "vertices", COUNT(2, 25) + COUNT(45, 25) },
		{ "fragments", SP(101) },
		{ "tex_l1_miss_rate", 100 * (COUNT(9, 7) + COUNT(48, 7)) /
					      (COUNT(9, 6) + COUNT(48, 6)) },
		{},
	};

	family = "family=adreno";
	offer = "counters=0:2-2,1:6-6,2:21-26,4:8-8,8:4-9,9:6-7,10:0-101,13:34-84,45:21-25,48:6-7,49:35-35";
	expect("product=0x06040001", a640);
	expect("product=0x06030001", a630);
	expect("product=0x05000600", a506);
	expect("product=0x43050a01", a740);
}
END_TEST

/* The selectors are those of etnaviv's register database. */
START_TEST(vivante_s_metrics_use_the_right_selectors)
{
	const double busy = 5000, more = busy + COUNT(0, 1) - COUNT(0, 0);
	const struct expectation gc7000[] = {
		{ "bandwidth",
		  (COUNT(0, 2) + COUNT(0, 3)) * 8 / SECONDS / 1e6 },
		{ "primitives", COUNT(5, 4) },
		{ "overdraw", COUNT(4, 8) / SCREEN_PIXELS },
		{ "instructions_per_vertex", COUNT(4, 9) / COUNT(4, 10) },
		{ "instructions_per_fragment", COUNT(4, 7) / COUNT(4, 8) },
		{ "fetches_per_fragment", COUNT(4, 14) / COUNT(4, 8) },
		{ "tex_trilinear_rate", 100 * COUNT(7, 1) / COUNT(7, 3) },
		{},
	};

	family = "family=vivante";
	offer = "counters=0:0-3,1:0-2,2:0-15,3:0-15,4:0-15,5:0-15,6:0-15,7:0-15";
	expect("product=0x07000", gc7000);
	ck_assert_double_eq(eval("product=0x10520", "pixels"), COUNT(3, 11));
	ck_assert_double_eq(eval_with("product=0x28000", "gpu_cycles", 0, more),
			    busy);
	ck_assert_double_eq_tol(eval_with("product=0x07000",
					  "ext_bus_rd_stall_rate", 0, more),
				100 * COUNT(1, 0) / busy, 1e-9);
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
		{ "utilisation", "%", false },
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
	vec_for_each(model, &catalogue_get()->models) {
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
	vec_for_each(model, &catalogue_get()->models) {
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

void add_metrics_tests(Suite *suite)
{
	ADD_TESTS(suite, "metrics", g52_follows_arm_s_equations,
		  g710_follows_arm_s_equations,
		  older_gpus_follow_arm_s_equations,
		  newer_gpus_follow_arm_s_equations,
		  multiply_adds_cost_what_each_gpu_takes,
		  each_product_is_its_gpu, adreno_follows_freedreno_s_equations,
		  vivante_s_metrics_use_the_right_selectors,
		  every_gpu_is_complete, every_mali_entry_has_a_value,
		  an_unknown_gpu_has_raw_names);
}
