// SPDX-License-Identifier: GPL-2.0
/*
 * Reads an Adreno's counters, which are reserved through kgsl's user ABI.
 *
 * The GPU can collapse at any time, even between two jobs, unless the driver is
 * asked to hold it. The ioctl that reserves a counter does that, around a call
 * that fails at once for a group that does not exist. A hook on that call is the
 * window in which the registers are read.
 *
 * A window wakes a GPU that sleeps, and puts off its going to sleep. So one is
 * opened only if there has been work since the last.
 *
 * Some GPUs get their counts back after a collapse and some do not. So each
 * power-up gives a new base, and the last reading is when the driver saves them.
 */
#include <linux/io.h>
#include <linux/platform_device.h>
#include <linux/uaccess.h>

#include "kgsl.h"
#include "node.h"
#include "tally.h"

#define NO_GROUP U32_MAX

/* Only the worker uses these. */
static struct gpuprof_node node;
static u32 chip;

/* Protects the rest. Only the worker changes @registers and @offsets. */
static DEFINE_RAW_SPINLOCK(counter_lock);
static void __iomem *registers; /* NULL unless they are being counted */
static struct {
	u32 low, high;
} offsets[GPUPROF_TALLY_MAX];
static struct gpuprof_tally tally;
static bool is_due; /* there has been work since the last reading */
static const struct task_struct *opener; /* of a window that has not come yet */

static u64 read_counter(unsigned int i)
{
	u32 high, low;

	do {
		high = readl(registers + offsets[i].high);
		low = readl(registers + offsets[i].low);
	} while (high != readl(registers + offsets[i].high));
	return (u64)high << 32 | low;
}

static void measure(void)
{
	unsigned int i;

	if (!registers)
		return;

	for (i = 0; i < tally.count; i++) {
		tally.now[i] = read_counter(i);
		if (tally.has_base && tally.now[i] < tally.last[i])
			gpuprof_tally_spoil(&tally, GPUPROF_SAMPLE_CLEARED);
	}
	gpuprof_tally_add(&tally);
	is_due = false;
}

/* Work that was done with no base, or whose counts are gone, spoils the sample. */
static void note_work(bool counts_remain)
{
	is_due |= gpuprof_kgsl_take_activity();
	if (is_due && !(counts_remain && tally.has_base))
		gpuprof_tally_spoil(&tally, 0);
}

static void drop_base(void)
{
	note_work(false);
	is_due = false;
	tally.has_base = false;
}

static void set_power(enum gpuprof_power power)
{
	struct gpuprof_gpu *gpu = gpuprof_kgsl_gpu();

	if (gpu)
		gpuprof_gpu_set_power(gpu, power);
}

/* adreno_perfcounter_get(device, group, ...) */
static void on_window(struct pt_regs *regs)
{
	raw_spin_lock(&counter_lock);
	if (current == opener && gpuprof_arg(u32, regs, 1) == NO_GROUP) {
		opener = NULL;
		measure();
		set_power(GPUPROF_POWER_ON);
	}
	raw_spin_unlock(&counter_lock);
}

/* The return of adreno_perfcounter_start(), at each power-up */
static void on_wake(struct pt_regs *regs)
{
	raw_spin_lock(&counter_lock);
	drop_base();
	measure();
	set_power(GPUPROF_POWER_ON);
	raw_spin_unlock(&counter_lock);
}

/* kgsl_pwrscale_sleep(), when it is off */
static void on_sleep(struct pt_regs *regs)
{
	raw_spin_lock(&counter_lock);
	drop_base();
	set_power(GPUPROF_POWER_OFF);
	raw_spin_unlock(&counter_lock);
}

/* adreno_perfcounter_save(), before it goes off. a7xx never calls it. */
static void on_save(struct pt_regs *regs)
{
	raw_spin_lock(&counter_lock);
	note_work(true);
	measure();
	raw_spin_unlock(&counter_lock);
	on_sleep(regs);
}

struct gpuprof_hook gpuprof_kgsl_window = { .name = "adreno_perfcounter_get",
					    .enter = on_window };
struct gpuprof_hook gpuprof_kgsl_wake = { .name = "adreno_perfcounter_start",
					  .leave = on_wake };
struct gpuprof_hook gpuprof_kgsl_save = { .name = "adreno_perfcounter_save",
					  .enter = on_save };
struct gpuprof_hook gpuprof_kgsl_sleep = { .name = "kgsl_pwrscale_sleep",
					   .enter = on_sleep };

/* The ioctl fails whether or not the GPU could be held: only the hook can tell. */
static bool open_window(void)
{
	struct kgsl_counter_get request = { .group = NO_GROUP };
	bool came;

	raw_spin_lock_irq(&counter_lock);
	opener = current;
	raw_spin_unlock_irq(&counter_lock);

	gpuprof_node_ioctl(&node, node.file, KGSL_COUNTER_GET, &request);

	raw_spin_lock_irq(&counter_lock);
	came = !opener;
	opener = NULL;
	if (!came)
		gpuprof_tally_spoil(&tally, 0);
	raw_spin_unlock_irq(&counter_lock);
	return came;
}

static int open_node(struct gpuprof_gpu *gpu)
{
	struct device *dev = gpuprof_kgsl_find_node(gpu->dev);
	int err = dev ? gpuprof_node_open(&node, gpu, dev) : -ENODEV;

	put_device(dev);
	return err;
}

/* If no program has the node open, this wakes the GPU. */
static int read_chip(struct gpuprof_gpu *gpu)
{
	struct kgsl_property request = { KGSL_PROPERTY_DEVICE, 0,
					 sizeof(struct kgsl_device_info) };
	struct kgsl_device_info __user *info;
	int err = open_node(gpu);

	if (err)
		return err;

	info = gpuprof_node_list(&node);
	request.address = (unsigned long)info;
	err = gpuprof_node_ioctl(&node, node.file, KGSL_GET_PROPERTY, &request) ?:
		      get_user(chip, &info->chip);
	if (err)
		gpuprof_gpu_set_trouble(
			gpu, "kgsl will not say what the GPU is (%pe)",
			ERR_PTR(err));
	gpuprof_node_close(&node);
	return err;
}

static int kgsl_identify(struct gpuprof_gpu *gpu, struct gpuprof_props *props,
			 struct gpuprof_counters *all)
{
	int err = READ_ONCE(gpu->identity.size) ? 0 : read_chip(gpu);

	if (err)
		return err;

	gpuprof_props_add(props, "product=0x%08x", chip);
	err = gpuprof_kgsl_list_counters(chip, all);
	if (err)
		gpuprof_gpu_set_trouble(
			gpu, "they are known only for a5xx, a6xx and a7xx");
	return err;
}

/* Leaves out any whose group other clients have filled. Closing frees the rest. */
static void reserve(struct gpuprof_counters *wanted, resource_size_t size)
{
	unsigned int i, kept = 0;

	for (i = 0; i < wanted->count; i++) {
		struct kgsl_counter_get request = {
			.group = GPUPROF_COUNTER_BLOCK(wanted->ids[i]),
			.countable = GPUPROF_COUNTER_INDEX(wanted->ids[i]),
		};

		if (gpuprof_node_ioctl(&node, node.file, KGSL_COUNTER_GET,
				       &request) ||
		    !request.low || !request.high ||
		    max(request.low, request.high) >= size / sizeof(u32))
			continue;
		offsets[kept].low = request.low * sizeof(u32);
		offsets[kept].high = request.high * sizeof(u32);
		wanted->ids[kept++] = wanted->ids[i];
	}
	wanted->count = kept;
}

static void kgsl_close(struct gpuprof_gpu *gpu)
{
	void __iomem *mapped = registers;

	raw_spin_lock_irq(&counter_lock);
	registers = NULL;
	raw_spin_unlock_irq(&counter_lock);

	if (mapped)
		iounmap(mapped);
	gpuprof_kgsl_restore_guard();
	gpuprof_node_close(&node);
}

static int start_counting(struct gpuprof_gpu *gpu,
			  struct gpuprof_counters *wanted)
{
	const struct resource *resource = platform_get_resource_byname(
		to_platform_device(gpu->dev), IORESOURCE_MEM, KGSL_REGISTERS);
	void __iomem *mapped =
		resource ? ioremap(resource->start, resource_size(resource)) :
			   NULL;

	if (!mapped) {
		gpuprof_gpu_set_trouble(gpu, "its " KGSL_REGISTERS
					     " cannot be mapped");
		return -ENOMEM;
	}
	reserve(wanted, resource_size(resource));

	raw_spin_lock_irq(&counter_lock);
	gpuprof_tally_init(&tally, wanted->count, 64);
	registers = mapped;
	raw_spin_unlock_irq(&counter_lock);

	if (!wanted->count) {
		gpuprof_gpu_set_trouble(gpu, "kgsl has none to spare");
		return -EBUSY;
	}
	if (!open_window()) {
		gpuprof_gpu_set_trouble(
			gpu,
			"%s() is never called: kgsl was built with the call inlined",
			gpuprof_kgsl_window.name);
		return -ENOENT;
	}
	return 0;
}

static int kgsl_open(struct gpuprof_gpu *gpu, struct gpuprof_counters *wanted)
{
	const struct gpuprof_hook *const needed[] = {
		&gpuprof_kgsl_window,
		&gpuprof_kgsl_wake,
		&gpuprof_kgsl_sleep,
		&gpuprof_kgsl_retire,
	};
	int err = gpuprof_source_need_hooks(gpu, needed, ARRAY_SIZE(needed)) ?:
			  open_node(gpu);

	if (err)
		return err;

	err = gpuprof_kgsl_pass_guard(gpu, &node) ?:
						    start_counting(gpu, wanted);
	if (err)
		kgsl_close(gpu);
	return err;
}

static u32 kgsl_read(struct gpuprof_gpu *gpu, u64 *values)
{
	bool has_worked;
	u32 flags;

	raw_spin_lock_irq(&counter_lock);
	note_work(true);
	has_worked = is_due;
	raw_spin_unlock_irq(&counter_lock);

	if (has_worked)
		open_window();

	raw_spin_lock_irq(&counter_lock);
	flags = gpuprof_tally_take(&tally, values);
	raw_spin_unlock_irq(&counter_lock);

	/* Someone may have put the guard back. */
	return flags |
	       (gpuprof_kgsl_is_guarded(gpu, &node) ? GPUPROF_SAMPLE_FAILED :
						      0);
}

const struct gpuprof_counter_ops gpuprof_kgsl_counter_ops = {
	.needs_mm = true,
	.identify = kgsl_identify,
	.open = kgsl_open,
	.read = kgsl_read,
	.close = kgsl_close,
};
