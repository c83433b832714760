/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_VULKAN_COMMANDS_H
#define GPUPROF_LAYER_VULKAN_COMMANDS_H

#include "layer/vulkan/device.h"

/**
 * struct commands - a command buffer. What is in it counts each time that it is submitted.
 * @device: its own
 * @draws: recorded in it, and in those that it executes
 * @passes: likewise
 * @timed: of those, the ones with a timestamp on each side
 * @is_timing: the pass that is being recorded is one
 * @is_primary: it can be submitted
 * @is_awaited: it is in that list of the device's
 * @queries: for its timestamps, once it has needed any
 * @last_tick: the first of those that were last read
 * @handle: itself
 * @pool: its own
 * @link: in the device's list of all
 * @awaited_link: in the other
 */
struct commands {
	struct device *device;
	uint64_t draws;
	uint32_t passes;
	uint32_t timed;
	bool is_timing;
	bool is_primary;
	bool is_awaited;
	VkQueryPool queries;
	uint64_t last_tick;
	VkCommandBuffer handle;
	VkCommandPool pool;

	LIST_ENTRY(commands) link;
	TAILQ_ENTRY(commands) awaited_link;
};

static inline struct commands *commands_of(VkCommandBuffer handle)
{
	return handle_find(handle)->value;
}

void commands_submit(uint32_t count, const VkSubmitInfo *submits);
void commands_submit2(uint32_t count, const VkSubmitInfo2 *submits);
void commands_forget_pool(struct device *device, VkCommandPool pool);

void passes_begin(struct commands *commands, VkRenderingFlags flags);
void passes_end(struct commands *commands);
void passes_await(struct commands *commands);
void passes_collect(struct commands *commands);
void passes_collect_all(struct device *device);

#endif
