// SPDX-License-Identifier: GPL-2.0
/* The board, and the defaults in its optional node. See dts/bindings/gpuprof,profiler.yaml. */
#include <linux/dmi.h>
#include <linux/of.h>
#include <linux/of_reserved_mem.h>
#include <linux/sizes.h>

#include "board.h"
#include "gpu.h"
#include "gpuprof_netlink.h"
#include "params.h"

/* The node, or with @link the one that it points to; for the caller to put. */
static struct device_node *get_node(const char *link)
{
	struct device_node *node =
		of_find_compatible_node(NULL, NULL, "gpuprof,profiler");
	struct device_node *found = NULL;

	if (of_device_is_available(node))
		found = link ? of_parse_phandle(node, link, 0) :
			       of_node_get(node);
	of_node_put(node);
	return found;
}

static u32 read_number(const struct device_node *node, const char *name)
{
	u32 number = 0;

	of_property_read_u32(node, name, &number);
	return number;
}

/* Fills in the parameters that were not given. A bad node never stops the load. */
void gpuprof_board_read_defaults(void)
{
	struct gpuprof_params *params = &gpuprof_params;
	struct device_node *node = get_node(NULL);
	u32 kb;

	if (!node)
		return;

	kb = read_number(node, "gpuprof,buffer-size") / SZ_1K;
	if (kb >= GPUPROF_BUFFER_KB_MIN && kb <= GPUPROF_BUFFER_KB_MAX)
		params->buffer_kb = params->buffer_kb ?: kb;
	else if (of_find_property(node, "gpuprof,buffer-size", NULL))
		pr_warn("%pOF: gpuprof,buffer-size is ignored: it is not from 32 KiB to 256 MiB, in bytes\n",
			node);

	params->budget_us =
		params->budget_us ?:
				    read_number(node, "gpuprof,frame-budget-us");
	params->peak_mb_s = params->peak_mb_s ?:
				    read_number(node, "gpuprof,peak-bandwidth");
	of_node_put(node);
}

struct reserved_mem *gpuprof_board_region(void)
{
	struct device_node *node = get_node("memory-region");
	struct reserved_mem *region = NULL;

	if (node && of_property_read_bool(node, "no-map"))
		region = of_reserved_mem_lookup(node);
	if (node && !region)
		pr_warn("%pOF is not used: it must be reserved, with no-map\n",
			node);
	of_node_put(node);
	return region;
}

void gpuprof_board_describe(struct gpuprof_props *props)
{
	const char *name = NULL;

	if (IS_ENABLED(CONFIG_OF) && of_root)
		of_property_read_string(of_root, "model", &name);
	name = name ?: dmi_get_system_info(DMI_PRODUCT_NAME);
	if (name)
		gpuprof_props_add(props, "board=%s", name);
	if (gpuprof_params.budget_us)
		gpuprof_props_add(props, "frame_budget_us=%u",
				  gpuprof_params.budget_us);
}

static bool is_main(const struct gpuprof_gpu *gpu)
{
	struct device_node *node;
	bool is_same;

	if (*gpuprof_params.main_gpu)
		return !strcasecmp(gpuprof_params.main_gpu, gpu->name);

	node = get_node("gpuprof,gpu");
	is_same = node && node == gpu->dev->of_node;
	of_node_put(node);
	return is_same;
}

void gpuprof_board_describe_gpu(const struct gpuprof_gpu *gpu,
				struct gpuprof_props *props)
{
	if (!gpu->core && is_main(gpu))
		gpuprof_props_add(props, "main=yes");
	if (gpuprof_params.peak_mb_s)
		gpuprof_props_add(props, "peak_mb_s=%u",
				  gpuprof_params.peak_mb_s);
}
