// SPDX-License-Identifier: GPL-2.0
/*
 * The source for Vivante cores under the mainline driver: their counters.
 *
 * etnaviv has no accessor to call, so the registers are mapped a second time.
 * They are touched only with a runtime PM reference, which is taken only if the
 * core is already on, or in a hook at which the driver holds it on.
 */
#include <linux/bitfield.h>
#include <linux/io.h>
#include <linux/platform_device.h>
#include <linux/pm_runtime.h>
#include <linux/sizes.h>

#include "../list.h"
#include "bank.h"

#define FEATURES 0x01c
#define FEATURE_3D BIT(2)
#define FEATURE_2D BIT(9)
#define MODEL 0x020
#define REVISION 0x024
#define PRODUCT 0x0a8
#define PRODUCT_TYPE GENMASK(27, 24)
#define PRODUCT_TYPE_NPU 5

/**
 * struct core - one of etnaviv's devices
 * @dev: while its counters are open; hooks leave it alone otherwise
 * @registers: mapped while it is identified, or its counters are open
 * @bank: those counters
 */
struct core {
	struct device *dev;
	void __iomem *registers;
	struct gpuprof_bank bank;
};

static struct core cores[GPUPROF_MAX_GPUS];

static bool read_register(struct gpuprof_bank *bank, u32 offset, u32 *value)
{
	*value = readl(container_of(bank, struct core, bank)->registers +
		       offset);
	return true;
}

static bool write_register(struct gpuprof_bank *bank, u32 offset, u32 value)
{
	writel(value,
	       container_of(bank, struct core, bank)->registers + offset);
	return true;
}

/* Tells the core that is @object, as a device or as etnaviv's; or with NULL all. */
static void tell(const void *object, enum gpuprof_bank_event event)
{
	struct core *core;

	for (core = cores; core < cores + ARRAY_SIZE(cores); core++) {
		/* Pairs with etnaviv_open(). */
		const struct device *dev = smp_load_acquire(&core->dev);

		if (dev && (!object || object == dev ||
			    object == dev_get_drvdata(dev)))
			gpuprof_bank_tell(&core->bank, event);
	}
}

/* etnaviv_buffer_queue(gpu, ...) */
static void on_queue(struct pt_regs *regs)
{
	tell(gpuprof_arg(void *, regs, 0), GPUPROF_BANK_WILL_WORK);
}

/* etnaviv_sched_run_job(), which is called through a pointer. It is only counted. */
static void on_run(struct pt_regs *regs)
{
}

/* etnaviv_gpu_rpm_suspend(dev), which may yet refuse */
static void on_suspend(struct pt_regs *regs)
{
	tell(gpuprof_arg(void *, regs, 0), GPUPROF_BANK_MAY_GO_OFF);
}

/* etnaviv_gpu_rpm_resume(dev) */
static void on_resume(struct pt_regs *regs)
{
	tell(gpuprof_arg(void *, regs, 0), GPUPROF_BANK_WENT_OFF);
}

/* sync_point_perfmon_sample_pre(gpu, ...) and _post(), for a client's counters */
static void on_perfmon(struct pt_regs *regs)
{
	tell(gpuprof_arg(void *, regs, 0), GPUPROF_BANK_INTRUDER_COMES);
}

/* etnaviv_gpu_recover_hang(), whose argument is not the core in every kernel */
static void on_recover(struct pt_regs *regs)
{
	tell(NULL, GPUPROF_BANK_INTRUDER_COMES);
}

static void on_intruder_return(struct pt_regs *regs)
{
	tell(NULL, GPUPROF_BANK_INTRUDER_FLEES);
}

static struct gpuprof_hook resume = { .name = "etnaviv_gpu_rpm_resume",
				      .enter = on_resume };
static struct gpuprof_hook suspend = { .name = "etnaviv_gpu_rpm_suspend",
				       .enter = on_suspend };
static struct gpuprof_hook run = { .name = "etnaviv_sched_run_job",
				   .enter = on_run };
static struct gpuprof_hook queue = { .name = "etnaviv_buffer_queue",
				     .enter = on_queue,
				     .witness = &run };

static struct gpuprof_hook perfmon_return = { .name = "sync_point_worker",
					      .leave = on_intruder_return };
static struct gpuprof_hook perfmon_pre = {
	.name = "sync_point_perfmon_sample_pre",
	.enter = on_perfmon,
	.needs = &perfmon_return,
};

static struct gpuprof_hook perfmon_post = {
	.name = "sync_point_perfmon_sample_post",
	.enter = on_perfmon,
	.needs = &perfmon_return,
};

static struct gpuprof_hook recover_return = { .name = "etnaviv_gpu_recover_hang",
					      .leave = on_intruder_return };
static struct gpuprof_hook recover = {
	.name = "etnaviv_gpu_recover_hang",
	.enter = on_recover,
	.needs = &recover_return,
};

static int map_registers(struct gpuprof_gpu *gpu)
{
	const struct resource *resource = platform_get_resource(
		to_platform_device(gpu->dev), IORESOURCE_MEM, 0);
	struct core *core = &cores[gpu->index];

	core->registers = resource && resource_size(resource) >= SZ_2K ?
				  ioremap(resource->start, SZ_2K) :
				  NULL;
	if (core->registers)
		return 0;
	gpuprof_gpu_set_trouble(gpu, "its registers cannot be mapped");
	return -ENOMEM;
}

static void read_chip(struct vivante_chip *chip, const void __iomem *registers)
{
	chip->model = readl(registers + MODEL);
	chip->revision = readl(registers + REVISION);
	chip->kind = VIVANTE_3D;
	if ((readl(registers + FEATURES) & (FEATURE_3D | FEATURE_2D)) ==
	    FEATURE_2D)
		chip->kind = VIVANTE_2D;
	/* Reading the product of some old chips faults, and none is an NPU. */
	else if (chip->model >= 0x8000 &&
		 FIELD_GET(PRODUCT_TYPE, readl(registers + PRODUCT)) ==
			 PRODUCT_TYPE_NPU)
		chip->kind = VIVANTE_NPU;
}

/* This wakes the core, once for each time that it is bound. */
static int learn_chip(struct gpuprof_gpu *gpu)
{
	struct core *core = &cores[gpu->index];
	int err = map_registers(gpu);

	if (err)
		return err;

	err = pm_runtime_resume_and_get(gpu->dev);
	if (err) {
		gpuprof_gpu_set_trouble(
			gpu, "it cannot be woken to say what it is (%pe)",
			ERR_PTR(err));
	} else {
		read_chip(&core->bank.chip, core->registers);
		__pm_runtime_put_autosuspend(gpu->dev);
	}
	iounmap(core->registers);
	return err;
}

static int etnaviv_identify(struct gpuprof_gpu *gpu,
			    struct gpuprof_props *props,
			    struct gpuprof_counters *all)
{
	const struct vivante_chip *chip = &cores[gpu->index].bank.chip;
	int err = READ_ONCE(gpu->identity.size) ? 0 : learn_chip(gpu);

	if (err)
		return err;
	gpuprof_bank_describe(chip, props);
	gpuprof_bank_list(chip, all);
	return 0;
}

static bool hold_if_on(struct device *dev)
{
	return pm_runtime_get_if_active(dev) > 0;
}

static int etnaviv_open(struct gpuprof_gpu *gpu,
			struct gpuprof_counters *wanted)
{
	const struct gpuprof_hook *const needed[] = { &resume, &suspend,
						      &queue };
	struct core *core = &cores[gpu->index];
	int err = gpuprof_source_need_hooks(gpu, needed, ARRAY_SIZE(needed)) ?:
			  map_registers(gpu);

	if (err)
		return err;

	core->bank.read = read_register;
	core->bank.write = write_register;
	gpuprof_bank_init(&core->bank);
	gpuprof_bank_open(&core->bank, wanted);
	/* Pairs with tell(). */
	smp_store_release(&core->dev, gpu->dev);

	/* A job may be running already. */
	if (pm_runtime_get_if_in_use(gpu->dev) > 0) {
		local_irq_disable();
		gpuprof_bank_tell(&core->bank, GPUPROF_BANK_WILL_WORK);
		local_irq_enable();
		__pm_runtime_put_autosuspend(gpu->dev);
	}
	return 0;
}

static u32 etnaviv_read(struct gpuprof_gpu *gpu, u64 *values)
{
	struct gpuprof_bank *bank = &cores[gpu->index].bank;
	bool is_on = hold_if_on(gpu->dev);
	u32 flags = gpuprof_bank_read(bank, values, is_on);
	u32 scale = FIELD_GET(VIVANTE_CONTROL_SCALE, READ_ONCE(bank->control));

	if (is_on)
		__pm_runtime_put_autosuspend(gpu->dev);
	/* Only its cooling device lowers it. */
	if (scale)
		gpuprof_gpu_set_scale(gpu, scale, true);

	/* A core is not read until a job is seen, so this is no count of zero. */
	if (gpuprof_hook_hits(&run) > 1 && !gpuprof_hook_hits(&queue))
		flags |= GPUPROF_SAMPLE_FAILED;
	return flags;
}

static void etnaviv_close(struct gpuprof_gpu *gpu)
{
	struct core *core = &cores[gpu->index];
	bool is_on = hold_if_on(gpu->dev);

	gpuprof_bank_close(&core->bank, is_on);
	if (is_on)
		__pm_runtime_put_autosuspend(gpu->dev);
	WRITE_ONCE(core->dev, NULL);
	synchronize_rcu();
	iounmap(core->registers);
}

static const struct gpuprof_counter_ops counter_ops = {
	.identify = etnaviv_identify,
	.open = etnaviv_open,
	.read = etnaviv_read,
	.close = etnaviv_close,
};

static void etnaviv_explain(struct gpuprof_props *props)
{
	if (!gpuprof_source_explain_gpu(props, &gpuprof_etnaviv_source))
		gpuprof_source_explain_hook(props, "counters", &queue);
}

static struct gpuprof_hook *const hooks[] = {
	&perfmon_return,
	&perfmon_pre,
	&perfmon_post,
	&recover_return,
	&recover,
	&resume,
	&suspend,
	&queue,
	&run,
	NULL,
};

static const struct gpuprof_driver drivers[] = {
	{
		.name = "etnaviv-gpu",
		.family = VIVANTE_FAMILY,
		.drm_name = "etnaviv",
		.counters = &counter_ops,
		.clock = "core",
	},
	{},
};

const struct gpuprof_source gpuprof_etnaviv_source = {
	.name = "etnaviv",
	.drivers = drivers,
	.hooks = hooks,
	.explain = etnaviv_explain,
};
