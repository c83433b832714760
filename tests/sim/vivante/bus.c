// SPDX-License-Identifier: GPL-2.0
/*
 * Puts the cores' registers on the bus.
 *
 * They lie where QEMU has nothing, so each access is an external abort. ftrace
 * diverts the kernel's handler for those to one that plays the access. Unlike a
 * kprobe, that also works inside gpuprof's own probe handlers.
 */
#include <asm/esr.h>
#include <linux/clk.h>
#include <linux/ftrace.h>
#include <linux/module.h>
#include <linux/of_address.h>
#include <linux/platform_device.h>

#include "chip.h"
#include "front_end.h"

#define DATA_REGISTER GENMASK(4, 0)
#define PAR_ADDRESS GENMASK_ULL(47, 12)

static struct resource windows[CHIP_COUNT];

/* Returns the core whose window @address is mapped to, or -1. */
static notrace int locate(unsigned long address, u32 *offset)
{
	unsigned long flags;
	phys_addr_t found;
	int core;

	local_irq_save(flags);
	asm volatile("at s1e1r, %0" : : "r"(address));
	isb();
	found = read_sysreg_par();
	local_irq_restore(flags);
	if (found & SYS_PAR_EL1_F)
		return -1;

	found = (found & PAR_ADDRESS) | (address & GENMASK(11, 0));
	for (core = 0; core < CHIP_COUNT; core++) {
		*offset = found - windows[core].start;
		if (found >= windows[core].start && found <= windows[core].end)
			return core;
	}
	return -1;
}

/* In the place of do_sea(). Both drivers make only plain 32-bit accesses. */
static int play_access(unsigned long address, unsigned long esr,
		       struct pt_regs *regs)
{
	int data = *(u32 *)regs->pc & DATA_REGISTER;
	bool is_write = esr & ESR_ELx_WNR;
	u32 offset, value;
	int core = locate(address, &offset);

	value = front_end_access(core, offset, is_write,
				 pt_regs_read_reg(regs, data));
	if (!is_write)
		pt_regs_write_reg(regs, data, value);
	regs->pc += sizeof(u32);
	return 0;
}

/* See compat.h for why this cast holds. The program counter is elsewhere. */
static notrace void on_abort(unsigned long ip, unsigned long parent_ip,
			     struct ftrace_ops *ops, struct ftrace_regs *regs)
{
	u32 offset;

	if (locate(((struct pt_regs *)regs)->regs[0], &offset) < 0)
		return;
#ifdef CONFIG_DYNAMIC_FTRACE_WITH_ARGS
	ftrace_regs_set_instruction_pointer(regs, (unsigned long)play_access);
#else
	ftrace_get_regs(regs)->pc = (unsigned long)play_access;
#endif
}

static struct ftrace_ops abort_ops = {
	.func = on_abort,
	.flags = FTRACE_OPS_FL_IPMODIFY | COMPAT_FTRACE_ARGS_FLAG,
};

/*
 * Clears up after the drivers. galcore leaves its device pointing at a DMA mask
 * inside the module, and etnaviv leaves a core's clock on.
 */
static int on_bus(struct notifier_block *block, unsigned long action,
		  void *data)
{
	struct device *dev = data;
	struct chip *chip;

	if (action != BUS_NOTIFY_UNBOUND_DRIVER)
		return NOTIFY_DONE;

	if (!strcmp(dev_name(dev), "galcore"))
		dev->dma_mask = &dev->coherent_dma_mask;
	for (chip = sim_chips; chip < sim_chips + CHIP_COUNT; chip++) {
		if (chip->node == dev->of_node && READ_ONCE(chip->is_clocked))
			clk_disable_unprepare(chip->clock.hw.clk);
	}
	return NOTIFY_DONE;
}

static struct notifier_block bus_notifier = { .notifier_call = on_bus };

static int __init bus_init(void)
{
	char handler[] = "do_sea";
	int core, err = front_ends_init();

	for (core = 0; !err && core < CHIP_COUNT; core++)
		err = of_address_to_resource(sim_chips[core].node, 0,
					     &windows[core]);
	if (!err)
		err = ftrace_set_filter(&abort_ops, handler, strlen(handler),
					1);
	if (!err)
		err = register_ftrace_function(&abort_ops);
	return err ?: bus_register_notifier(&platform_bus_type, &bus_notifier);
}
module_init(bus_init);

static void __exit bus_exit(void)
{
	bus_unregister_notifier(&platform_bus_type, &bus_notifier);
	unregister_ftrace_function(&abort_ops);
	ftrace_free_filter(&abort_ops);
	front_ends_uninit();
}
module_exit(bus_exit);

MODULE_DESCRIPTION("The bus and front ends of gpuprof's model of Vivante cores");
MODULE_LICENSE("GPL");
