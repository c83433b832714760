// SPDX-License-Identifier: GPL-2.0
/*
 * Finds galcore's cores and what they are, without waking any.
 *
 * Opening the node attaches the caller to each core in turn, which a hook sees.
 *
 * The register accessors take a core's number in some releases and its object in
 * others, and a wrong guess would follow a wild pointer. No symbol tells which.
 * So the driver is made to read a register while a hook looks on. That is done in
 * a hard interrupt, where it quietly gives up if the clock is off.
 */
#include <linux/clk.h>
#include <linux/irq_work.h>
#include <linux/of.h>
#include <linux/sizes.h>
#include <linux/slab.h>

#include "call.h"
#include "file.h"
#include "galcore.h"
#include "node.h"
#include "worker.h"

#define NODE "/dev/galcore"
#define VERSION_FILE "/sys/kernel/debug/gc/version"
#define FIRST_2D_NUMBER 8
#define MAX_NUMBER 32
#define TYPE_NPU 4
#define FIRST_NPU_MODEL 0x8000

struct gpuprof_galcore gpuprof_galcore;

/* The task whose calls the hooks below are watching. */
static const struct task_struct *watched;

struct gpuprof_core *gpuprof_core_of(const struct galcore_kernel *kernel)
{
	struct gpuprof_core *core;

	gpuprof_for_each_core(core) {
		if (gpuprof_core_is_followed(core) && core->kernel == kernel)
			return core;
	}
	return NULL;
}

struct errand {
	struct irq_work work;
	int (*function)(struct gpuprof_core *core);
	struct gpuprof_core *core;
	int result;
};

static void run_errand(struct irq_work *work)
{
	struct errand *errand = container_of(work, struct errand, work);

	errand->result = errand->function(errand->core);
}

static int in_hard_interrupt(int (*function)(struct gpuprof_core *core),
			     struct gpuprof_core *core)
{
	struct errand errand = { IRQ_WORK_INIT_HARD(run_errand), function,
				 core };

	irq_work_queue(&errand.work);
	irq_work_sync(&errand.work);
	return errand.result;
}

static unsigned long core_argument(const struct gpuprof_core *core)
{
	return gpuprof_galcore.form == GALCORE_BY_KERNEL ?
		       (unsigned long)core->kernel :
		       core->kernel->hardware->number;
}

static bool read_register(struct gpuprof_bank *bank, u32 offset, u32 *value)
{
	const struct gpuprof_core *core =
		container_of(bank, struct gpuprof_core, bank);

	return !gpuprof_galcore.read(core->kernel->os, core_argument(core),
				     offset, value);
}

static bool write_register(struct gpuprof_bank *bank, u32 offset, u32 value)
{
	const struct gpuprof_core *core =
		container_of(bank, struct gpuprof_core, bank);

	return !gpuprof_galcore.write(core->kernel->os, core_argument(core),
				      offset, value);
}

static int can_read(struct gpuprof_core *core)
{
	u32 control;

	return read_register(&core->bank, VIVANTE_CONTROL, &control);
}

/* The form must be known. */
bool gpuprof_core_is_on(struct gpuprof_core *core)
{
	return in_hard_interrupt(can_read, core);
}

/* gckOS_ReadRegisterEx(os, core, ...), whoever calls it */
static void on_read(struct pt_regs *regs)
{
	unsigned long given = gpuprof_arg(unsigned long, regs, 1);
	struct galcore_kernel *kernel = gpuprof_galcore.cores[0].kernel;

	if (given == (unsigned long)kernel)
		gpuprof_galcore.form = GALCORE_BY_KERNEL;
	else if (given < MAX_NUMBER)
		gpuprof_galcore.form = GALCORE_BY_NUMBER;
}

static int (*get_idle)(struct galcore_hardware *hardware, int wait, u32 *idle);

static int read_idle(struct gpuprof_core *core)
{
	u32 idle;

	return get_idle(core->kernel->hardware, false, &idle);
}

static int provoke_read(void *core)
{
	return in_hard_interrupt(read_idle, core);
}

/* gckOS_DebugTrace(level, ...), which takes a mutex unless @level is too high to print */
static void on_trace(struct pt_regs *regs)
{
	if (hardirq_count())
		gpuprof_set_arg(regs, 0, S32_MAX);
}

/* The read fails while the core is off, and galcore built with tracing would log that. */
static int provoke_read_quietly(void *mod)
{
	static struct gpuprof_hook hook = { .name = "gckOS_DebugTrace",
					    .enter = on_trace };
	struct gpuprof_core *core = &gpuprof_galcore.cores[0];

	if (!gpuprof_call_exists(mod, hook.name))
		return provoke_read(core);
	return gpuprof_hook_during(&hook, mod, provoke_read, core);
}

/* The accessors' lock sleeps under PREEMPT_RT, so no hook could call them. */
static void learn_form(const struct module *mod)
{
	static struct gpuprof_hook hook = { .name = "gckOS_ReadRegisterEx",
					    .enter = on_read };
	struct gpuprof_galcore *galcore = &gpuprof_galcore;

	galcore->read = gpuprof_call_find(mod, hook.name);
	galcore->write = gpuprof_call_find(mod, "gckOS_WriteRegisterEx");
	get_idle = gpuprof_call_find(mod, "gckHARDWARE_GetIdle");
	if (galcore->read && galcore->write && get_idle &&
	    !IS_ENABLED(CONFIG_PREEMPT_RT))
		gpuprof_hook_during(&hook, mod, provoke_read_quietly,
				    (void *)mod);
}

/* The identity's size varies, but it always begins with the model and revision. */
static int (*get_identity)(struct galcore_hardware *hardware, u32 *identity);
static int (*get_type)(struct galcore_hardware *hardware, u32 *type);

static void identify(const struct module *mod)
{
	u32 *identity = kzalloc(SZ_4K, GFP_KERNEL);
	unsigned int i;

	get_identity = gpuprof_call_find(mod, "gckHARDWARE_QueryChipIdentity");
	get_type = gpuprof_call_find(mod, "gckHARDWARE_GetType");
	for (i = 0;
	     identity && get_identity && get_type && i < gpuprof_galcore.count;
	     i++) {
		struct gpuprof_core *core = &gpuprof_galcore.cores[i];
		struct vivante_chip *chip = &core->bank.chip;
		u32 type;

		if (get_identity(core->kernel->hardware, identity) ||
		    get_type(core->kernel->hardware, &type))
			continue;
		chip->model = identity[0];
		chip->revision = identity[1];
		/* Before 6.4.0.p2, which had no NPU, that type was a 3D core's. */
		if (core->is_2d)
			chip->kind = VIVANTE_2D;
		else if (type == TYPE_NPU && chip->model >= FIRST_NPU_MODEL)
			chip->kind = VIVANTE_NPU;
	}
	kfree(identity);
}

static bool is_tagged(const void *object, const char *tag)
{
	char found[4];

	return !copy_from_kernel_nofault(found, object, sizeof(found)) &&
	       !memcmp(found, tag, sizeof(found));
}

/* gckKERNEL_AttachProcess(kernel, attach). The OpenVG core has no hardware. */
static void on_attach(struct pt_regs *regs)
{
	struct galcore_kernel *kernel = gpuprof_arg(void *, regs, 0);
	struct gpuprof_core *core;

	if (current != watched || gpuprof_galcore.count == GPUPROF_MAX_GPUS ||
	    !is_tagged(kernel, "KERN") ||
	    !is_tagged(kernel->hardware, "HARD") ||
	    kernel->hardware->kernel != kernel)
		return;

	core = &gpuprof_galcore.cores[gpuprof_galcore.count++];
	core->kernel = kernel;
	core->is_2d = kernel->hardware->number >= FIRST_2D_NUMBER;
	core->bank.read = read_register;
	core->bank.write = write_register;
}

static int visit_node(void *unused)
{
	struct file *file;

	watched = current;
	file = gpuprof_node_open_file(NODE, 0);
	watched = NULL;
	if (IS_ERR(file))
		return -EAGAIN;
	gpuprof_node_release(file);
	return 0;
}

static void read_release(void)
{
	char *release = gpuprof_galcore.release;

	if (gpuprof_file_read(VERSION_FILE, release,
			      sizeof(gpuprof_galcore.release)))
		release[0] = '\0';
	release[strspn(release, "0123456789.p")] = '\0';
}

static __printf(2, 3) int refuse(int err, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vsnprintf(gpuprof_galcore.refusal, sizeof(gpuprof_galcore.refusal), fmt,
		  args);
	va_end(args);
	return err;
}

static int find_cores(void *owner)
{
	static struct gpuprof_hook hook = { .name = "gckKERNEL_AttachProcess",
					    .enter = on_attach };
	struct gpuprof_galcore *galcore = &gpuprof_galcore;
	const struct module *mod = owner;
	int err;

	memset(galcore, 0, sizeof(*galcore));
	if (visit_node(NULL))
		return refuse(
			-EAGAIN, NODE
			" cannot be opened; its GPUs are recorded when it can");

	/* The first came with the accessors that mind the clock, in 6.2.4. */
	read_release();
	if (!gpuprof_call_exists(mod, "gckHARDWARE_QueryChipOptions") &&
	    !gpuprof_call_exists(mod, gpuprof_galcore_event.name))
		return refuse(
			-EOPNOTSUPP,
			"galcore %s is too old, and could be read with its clock off: use 6.2.4 or later",
			galcore->release[0] ? galcore->release :
					      "5.x or 6.2.2");

	err = gpuprof_hook_during(&hook, mod, visit_node, NULL);
	if (!galcore->count)
		return refuse(
			err ?: -ENODEV,
			"%s() shows no core: it was inlined or cloned, or this release is not one from 6.2.4 to 6.4",
			hook.name);

	galcore->is_6_2 =
		gpuprof_call_exists(mod, gpuprof_galcore_event_6_2.name);
	galcore->get_scale =
		gpuprof_call_find(mod, "gckHARDWARE_GetFscaleValue");
	galcore->query_memory =
		gpuprof_call_find(mod, "gckKERNEL_QueryProcessDB");
	identify(mod);
	learn_form(mod);
	return galcore->count;
}

int gpuprof_galcore_probe(struct device *dev)
{
	return gpuprof_worker_call(find_cores, dev->driver->owner);
}

/* On i.MX 8 each core has a node, and all but the 2D one have a shader clock. */
static struct clk *clk_of_listed_core(const struct device *dev, bool is_2d,
				      unsigned int nth)
{
	struct device_node *node;
	struct clk *clk = NULL;
	int i;

	for (i = 0; !clk && (node = of_parse_phandle(dev->of_node, "cores", i));
	     i++) {
		if (of_device_is_available(node) &&
		    is_2d == (of_property_match_string(node, "clock-names",
						       "shader") < 0) &&
		    !nth--)
			clk = of_clk_get_by_name(node, "core");
		of_node_put(node);
	}
	return clk;
}

struct clk *gpuprof_galcore_get_clk(struct gpuprof_gpu *gpu)
{
	bool is_2d = gpuprof_galcore.cores[gpu->core].is_2d;
	unsigned int i, nth = 0;
	struct clk *clk;

	for (i = 0; i < gpu->core; i++)
		nth += gpuprof_galcore.cores[i].is_2d == is_2d;

	clk = clk_of_listed_core(gpu->dev, is_2d, nth);
	if (clk || nth)
		return clk;

	/* As i.MX 6 and 7 name them, and then as a device with one core does. */
	clk = clk_get(gpu->dev, is_2d ? "gpu2d_clk" : "gpu3d_clk");
	return IS_ERR(clk) && !gpu->core ? clk_get(gpu->dev, "core") : clk;
}
