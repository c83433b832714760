// SPDX-License-Identifier: MIT
/* Follows each command buffer from its allocation to its submits. */
#include "layer/tally.h"
#include "layer/vulkan/commands.h"

static void forget(struct commands *commands)
{
	struct device *device = commands->device;

	passes_collect(commands);
	if (commands->queries)
		device->next.vkDestroyQueryPool(device->handle,
						commands->queries, NULL);
	LIST_REMOVE(commands, link);
	handle_remove(commands->handle);
}

static void forget_some(struct device *device, uint32_t count,
			const VkCommandBuffer *handles)
{
	pthread_mutex_lock(&device->lock);
	for (uint32_t i = 0; i < count; i++) {
		if (handles[i])
			forget(commands_of(handles[i]));
	}
	pthread_mutex_unlock(&device->lock);
}

/* With no @pool, all of them. */
void commands_forget_pool(struct device *device, VkCommandPool pool)
{
	struct commands *commands, *next;

	pthread_mutex_lock(&device->lock);
	for (commands = LIST_FIRST(&device->commands); commands;
	     commands = next) {
		next = LIST_NEXT(commands, link);
		if (!pool || commands->pool == pool)
			forget(commands);
	}
	pthread_mutex_unlock(&device->lock);
}

static bool keep(struct device *device, VkCommandBuffer handle,
		 const VkCommandBufferAllocateInfo *info)
{
	struct commands *commands = handle_add(handle, sizeof(*commands));

	if (!commands)
		return false;
	commands->device = device;
	commands->handle = handle;
	commands->pool = info->commandPool;
	commands->is_primary = info->level == VK_COMMAND_BUFFER_LEVEL_PRIMARY;
	pthread_mutex_lock(&device->lock);
	LIST_INSERT_HEAD(&device->commands, commands, link);
	pthread_mutex_unlock(&device->lock);
	return true;
}

VkResult
hook_vkAllocateCommandBuffers(VkDevice device,
			      const VkCommandBufferAllocateInfo *pAllocateInfo,
			      VkCommandBuffer *pCommandBuffers)
{
	uint32_t count = pAllocateInfo->commandBufferCount, kept = 0;
	struct device *own = device_of(device);
	VkResult result = own->next.vkAllocateCommandBuffers(
		device, pAllocateInfo, pCommandBuffers);

	while (!result && kept < count &&
	       keep(own, pCommandBuffers[kept], pAllocateInfo))
		kept++;
	if (result || kept == count)
		return result;

	forget_some(own, kept, pCommandBuffers);
	own->next.vkFreeCommandBuffers(device, pAllocateInfo->commandPool,
				       count, pCommandBuffers);
	while (count--)
		pCommandBuffers[count] = NULL;
	return VK_ERROR_OUT_OF_HOST_MEMORY;
}

void hook_vkFreeCommandBuffers(VkDevice device, VkCommandPool commandPool,
			       uint32_t commandBufferCount,
			       const VkCommandBuffer *pCommandBuffers)
{
	struct device *own = device_of(device);

	forget_some(own, commandBufferCount, pCommandBuffers);
	own->next.vkFreeCommandBuffers(device, commandPool, commandBufferCount,
				       pCommandBuffers);
}

/* A protected command buffer may hold no query. */
VkResult hook_vkCreateCommandPool(VkDevice device,
				  const VkCommandPoolCreateInfo *pCreateInfo,
				  const VkAllocationCallbacks *pAllocator,
				  VkCommandPool *pCommandPool)
{
	struct device *own = device_of(device);

	if (pCreateInfo->flags & VK_COMMAND_POOL_CREATE_PROTECTED_BIT)
		own->times_passes = false;
	return own->next.vkCreateCommandPool(device, pCreateInfo, pAllocator,
					     pCommandPool);
}

void hook_vkDestroyCommandPool(VkDevice device, VkCommandPool commandPool,
			       const VkAllocationCallbacks *pAllocator)
{
	struct device *own = device_of(device);

	if (commandPool)
		commands_forget_pool(own, commandPool);
	own->next.vkDestroyCommandPool(device, commandPool, pAllocator);
}

VkResult hook_vkBeginCommandBuffer(VkCommandBuffer commandBuffer,
				   const VkCommandBufferBeginInfo *pBeginInfo)
{
	struct commands *commands = commands_of(commandBuffer);
	struct device *device = commands->device;

	if (commands->timed) {
		pthread_mutex_lock(&device->lock);
		passes_collect(commands);
		pthread_mutex_unlock(&device->lock);
	}
	commands->draws = 0;
	commands->passes = 0;
	commands->timed = 0;
	return device->next.vkBeginCommandBuffer(commandBuffer, pBeginInfo);
}

void hook_vkCmdExecuteCommands(VkCommandBuffer commandBuffer,
			       uint32_t commandBufferCount,
			       const VkCommandBuffer *pCommandBuffers)
{
	struct commands *commands = commands_of(commandBuffer);

	for (uint32_t i = 0; i < commandBufferCount; i++) {
		commands->draws += commands_of(pCommandBuffers[i])->draws;
		commands->passes += commands_of(pCommandBuffers[i])->passes;
	}
	commands->device->next.vkCmdExecuteCommands(
		commandBuffer, commandBufferCount, pCommandBuffers);
}

static void submit(VkCommandBuffer handle)
{
	struct commands *commands = commands_of(handle);

	tally_add(GPUPROF_SUM_DRAWS, commands->draws);
	tally_add(GPUPROF_SUM_PASSES, commands->passes);
	passes_await(commands);
}

void commands_submit(uint32_t count, const VkSubmitInfo *submits)
{
	tally_add(GPUPROF_SUM_SUBMITS, 1);
	for (uint32_t i = 0; i < count; i++) {
		for (uint32_t j = 0; j < submits[i].commandBufferCount; j++)
			submit(submits[i].pCommandBuffers[j]);
	}
}

void commands_submit2(uint32_t count, const VkSubmitInfo2 *submits)
{
	tally_add(GPUPROF_SUM_SUBMITS, 1);
	for (uint32_t i = 0; i < count; i++) {
		for (uint32_t j = 0; j < submits[i].commandBufferInfoCount; j++)
			submit(submits[i].pCommandBufferInfos[j].commandBuffer);
	}
}
