// SPDX-License-Identifier: GPL-2.0
/*
 * The GPU's IOMMU, through which the command processor reaches memory. It is not
 * Qualcomm's, so kgsl gives it one page table for all processes.
 */
#include <linux/adreno-smmu-priv.h>
#include <linux/iommu.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>
#include <linux/xarray.h>

#include "bus.h"

/* From each of the GPU's pages to a frame's number. */
static DEFINE_XARRAY(pages);
static struct iommu_device iommu;

static phys_addr_t translate(struct iommu_domain *domain, dma_addr_t address)
{
	void *frame = xa_load(&pages, address >> PAGE_SHIFT);

	return frame ? PFN_PHYS(xa_to_value(frame)) + offset_in_page(address) :
		       0;
}

u32 gpu_read(u64 address)
{
	phys_addr_t found = translate(NULL, address);

	return found ? READ_ONCE(*(u32 *)phys_to_virt(found)) : 0;
}

void gpu_write(u64 address, u32 value)
{
	phys_addr_t found = translate(NULL, address);

	if (found)
		WRITE_ONCE(*(u32 *)phys_to_virt(found), value);
}

static int map_pages(struct iommu_domain *domain, unsigned long address,
		     phys_addr_t start, size_t size, size_t count, int access,
		     gfp_t gfp, size_t *mapped)
{
	for (*mapped = 0; *mapped < size * count; *mapped += PAGE_SIZE) {
		int err = xa_err(
			xa_store(&pages, (address + *mapped) >> PAGE_SHIFT,
				 xa_mk_value(PHYS_PFN(start + *mapped)), gfp));

		if (err)
			return err;
	}
	return 0;
}

static size_t unmap_pages(struct iommu_domain *domain, unsigned long address,
			  size_t size, size_t count,
			  struct iommu_iotlb_gather *gather)
{
	size_t done;

	for (done = 0; done < size * count; done += PAGE_SIZE)
		xa_erase(&pages, (address + done) >> PAGE_SHIFT);
	return done;
}

static int set_table(const void *cookie, const struct io_pgtable_cfg *config)
{
	return 0;
}

/* kgsl calls this operation when it unbinds, whether or not there is one. */
static int attach_paging(struct iommu_domain *domain, struct device *dev)
{
	struct adreno_smmu_priv *smmu = dev_get_drvdata(dev);

	if (smmu)
		smmu->set_ttbr0_cfg = set_table;
	return 0;
}

static void free_domain(struct iommu_domain *domain)
{
	xa_destroy(&pages);
	kfree(domain);
}

static struct iommu_domain *new_domain(struct device *dev)
{
	struct iommu_domain *domain = kzalloc(sizeof(*domain), GFP_KERNEL);

	return domain ?: ERR_PTR(-ENOMEM);
}

static int attach_identity(struct iommu_domain *domain, struct device *dev)
{
	return 0;
}

static struct iommu_domain identity = {
	.type = IOMMU_DOMAIN_IDENTITY,
	.ops = &(const struct iommu_domain_ops){ .attach_dev =
							 attach_identity },
};

static int default_domain(struct device *dev)
{
	return IOMMU_DOMAIN_IDENTITY;
}

static struct iommu_device *probe_device(struct device *dev)
{
	return &iommu;
}

static int take_specifier(struct device *dev,
			  const struct of_phandle_args *specifier)
{
	return 0;
}

static const struct iommu_ops ops = {
	.identity_domain = &identity,
	.domain_alloc_paging = new_domain,
	.def_domain_type = default_domain,
	.probe_device = probe_device,
	.device_group = generic_device_group,
	.of_xlate = take_specifier,
	.pgsize_bitmap = PAGE_SIZE,
	.owner = THIS_MODULE,
	.default_domain_ops =
		&(const struct iommu_domain_ops){
			.attach_dev = attach_paging,
			.map_pages = map_pages,
			.unmap_pages = unmap_pages,
			.iova_to_phys = translate,
			.free = free_domain,
		},
};

static int bus_probe(struct platform_device *pdev)
{
	int err =
		iommu_device_sysfs_add(&iommu, &pdev->dev, NULL, "sim-adreno");

	if (!err)
		err = iommu_device_register(&iommu, &ops, &pdev->dev);
	return err ?: processor_init();
}

static void bus_remove(struct platform_device *pdev)
{
	processor_uninit();
	iommu_device_unregister(&iommu);
	iommu_device_sysfs_remove(&iommu);
}

static const struct of_device_id bus_ids[] = {
	{ .compatible = "gpuprof,sim-adreno-iommu" },
	{}
};

static struct platform_driver bus_driver = {
	.probe = bus_probe,
	.remove = bus_remove,
	.driver = { .name = "sim-adreno-iommu", .of_match_table = bus_ids },
};
module_platform_driver(bus_driver);

MODULE_DESCRIPTION(
	"The IOMMU and command processor of gpuprof's model of an Adreno");
MODULE_LICENSE("GPL");
