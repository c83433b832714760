// SPDX-License-Identifier: MIT
/* Joins the Vulkan loader's chains of layers. */
#include <string.h>

#include "layer/frame.h"
#include "layer/tally.h"
#include "layer/vulkan/commands.h"

#include <vulkan/vk_layer.h>

#define QUEUE_FAMILIES_MAX 32

#define VULKAN_BITS                                                   \
	(SUM_BIT(DRAWS) | SUM_BIT(COMPILES) | SUM_BIT(SUBMITS) |      \
	 SUM_BIT(PIPELINES) | SUM_BIT(PASSES) | SUM_BIT(COMPILE_NS) | \
	 SUM_BIT(LINK_NS) | SUM_BIT(SUBMIT_NS) | SUM_BIT(SWAP_NS) |   \
	 SUM_BIT(FINISH_NS))

struct instance {
	VkInstance handle;
	PFN_vkGetInstanceProcAddr get;
	PFN_vkDestroyInstance vkDestroyInstance;
	PFN_vkGetPhysicalDeviceProperties vkGetPhysicalDeviceProperties;
	PFN_vkGetPhysicalDeviceQueueFamilyProperties get_families;
	bool is_passive;
};

#define LOAD(to, get, handle, name) ((to).name = (PFN_##name)get(handle, #name))

EXPORT VkResult gpuprof_layer_negotiate(VkNegotiateLayerInterface *interface);

static struct instance *instance_of(const void *dispatchable)
{
	return handle_find(key_of(dispatchable))->value;
}

/* The two kinds of link begin alike. */
static void *find_link(const void *chain, VkStructureType type)
{
	const VkLayerInstanceCreateInfo *info = chain;

	while (info->sType != type || info->function != VK_LAYER_LINK_INFO)
		info = info->pNext;
	return (void *)info;
}

static bool serves_gl(const VkApplicationInfo *info)
{
	return info && info->pEngineName &&
	       (!strcmp(info->pEngineName, "mesa zink") ||
		!strcmp(info->pEngineName, "ANGLE"));
}

static VkResult create_instance(const VkInstanceCreateInfo *info,
				const VkAllocationCallbacks *allocator,
				VkInstance *handle)
{
	VkLayerInstanceCreateInfo *link = find_link(
		info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
	PFN_vkGetInstanceProcAddr get =
		link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
	struct instance made = {
		.get = get, .is_passive = serves_gl(info->pApplicationInfo)
	};
	struct instance *kept;
	VkResult result;

	link->u.pLayerInfo = link->u.pLayerInfo->pNext;
	result = ((PFN_vkCreateInstance)get(NULL, "vkCreateInstance"))(
		info, allocator, handle);
	if (result)
		return result;

	made.handle = *handle;
	LOAD(made, get, *handle, vkDestroyInstance);
	LOAD(made, get, *handle, vkGetPhysicalDeviceProperties);
	made.get_families = (PFN_vkGetPhysicalDeviceQueueFamilyProperties)get(
		*handle, "vkGetPhysicalDeviceQueueFamilyProperties");
	kept = handle_add(key_of(*handle), sizeof(*kept));
	if (!kept) {
		made.vkDestroyInstance(*handle, allocator);
		return VK_ERROR_OUT_OF_HOST_MEMORY;
	}
	*kept = made;
	return VK_SUCCESS;
}

static void destroy_instance(VkInstance handle,
			     const VkAllocationCallbacks *allocator)
{
	PFN_vkDestroyInstance destroy = instance_of(handle)->vkDestroyInstance;

	handle_remove(key_of(handle));
	destroy(handle, allocator);
}

static void learn_ticks(struct device *device, const struct instance *instance,
			VkPhysicalDevice physical)
{
	VkQueueFamilyProperties families[QUEUE_FAMILIES_MAX];
	uint32_t count = QUEUE_FAMILIES_MAX, bits = 64;
	VkPhysicalDeviceProperties properties;

	instance->vkGetPhysicalDeviceProperties(physical, &properties);
	instance->get_families(physical, &count, families);
	for (uint32_t i = 0; i < count; i++) {
		if (families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT &&
		    families[i].timestampValidBits < bits)
			bits = families[i].timestampValidBits;
	}
	if (bits) {
		device->times_passes = true;
		device->tick_ns = properties.limits.timestampPeriod;
		device->tick_mask = UINT64_MAX >> (64 - bits);
		tally_know(SUM_BIT(PASS_NS));
	}
}

static VkResult create_device(VkPhysicalDevice physical,
			      const VkDeviceCreateInfo *info,
			      const VkAllocationCallbacks *allocator,
			      VkDevice *handle)
{
	VkLayerDeviceCreateInfo *link = find_link(
		info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
	const VkLayerDeviceLink below = *link->u.pLayerInfo;
	const struct instance *instance = instance_of(physical);
	PFN_vkGetDeviceProcAddr get = below.pfnNextGetDeviceProcAddr;
	struct device *device;
	VkResult result;

	link->u.pLayerInfo = below.pNext;
	result = ((PFN_vkCreateDevice)below.pfnNextGetInstanceProcAddr(
		instance->handle, "vkCreateDevice"))(physical, info, allocator,
						     handle);
	if (result)
		return result;

	device = handle_add(key_of(*handle), sizeof(*device));
	if (!device) {
		((PFN_vkDestroyDevice)get(*handle, "vkDestroyDevice"))(
			*handle, allocator);
		return VK_ERROR_OUT_OF_HOST_MEMORY;
	}
#define CALL(kind, result, name, ...) LOAD(device->next, get, *handle, name);
#include "vulkan_calls.h"
#undef CALL
	device->next.vkGetDeviceProcAddr = get;
	device->handle = *handle;
	device->is_passive = instance->is_passive;
	pthread_mutex_init(&device->lock, NULL);
	TAILQ_INIT(&device->awaited);
	if (device->is_passive)
		return VK_SUCCESS;

	tally_know(VULKAN_BITS);
	if (frame_wishes(WISH_PASSES))
		learn_ticks(device, instance, physical);
	return VK_SUCCESS;
}

void hook_vkDestroyDevice(VkDevice device,
			  const VkAllocationCallbacks *pAllocator)
{
	PFN_vkDestroyDevice destroy = device_of(device)->next.vkDestroyDevice;

	commands_forget_pool(device_of(device), VK_NULL_HANDLE);
	handle_remove(key_of(device));
	destroy(device, pAllocator);
}

/* A function that the layers below lack is not offered. */
static PFN_vkVoidFunction offer(const char *name, PFN_vkVoidFunction next,
				bool is_passive)
{
	static const struct {
		const char *name;
		void *hook;
	} hooks[] = {
#define CALL(kind, result, name, ...) { #name, hook_##name },
#include "vulkan_calls.h"
#undef CALL
	};

	if (is_passive && strcmp(name, "vkDestroyDevice") != 0 &&
	    strcmp(name, "vkGetDeviceProcAddr") != 0)
		return next;
	for (size_t i = 0; next && i < ARRAY_SIZE(hooks); i++) {
		if (!strcmp(name, hooks[i].name))
			return hooks[i].hook;
	}
	return next;
}

PFN_vkVoidFunction hook_vkGetDeviceProcAddr(VkDevice device, const char *pName)
{
	const struct device *own = device_of(device);

	return offer(pName, own->next.vkGetDeviceProcAddr(device, pName),
		     own->is_passive);
}

static PFN_vkVoidFunction get_instance_function(VkInstance handle,
						const char *name)
{
	static const struct {
		const char *name;
		void *hook;
	} hooks[] = {
		{ "vkCreateInstance", create_instance },
		{ "vkDestroyInstance", destroy_instance },
		{ "vkCreateDevice", create_device },
		{ "vkGetInstanceProcAddr", get_instance_function },
		{ "vkGetDeviceProcAddr", hook_vkGetDeviceProcAddr },
	};

	for (size_t i = 0; i < ARRAY_SIZE(hooks); i++) {
		if (!strcmp(name, hooks[i].name))
			return hooks[i].hook;
	}
	if (!handle)
		return NULL;
	return offer(name, instance_of(handle)->get(handle, name),
		     instance_of(handle)->is_passive);
}

VkResult gpuprof_layer_negotiate(VkNegotiateLayerInterface *interface)
{
	if (interface->loaderLayerInterfaceVersion < 2)
		return VK_ERROR_INITIALIZATION_FAILED;
	interface->loaderLayerInterfaceVersion = 2;
	interface->pfnGetInstanceProcAddr = get_instance_function;
	interface->pfnGetDeviceProcAddr = hook_vkGetDeviceProcAddr;
	interface->pfnGetPhysicalDeviceProcAddr = NULL;
	return VK_SUCCESS;
}
