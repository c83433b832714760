// SPDX-License-Identifier: MIT
/* The hooks that count and time: one macro for each of generate.py's kinds. */
#include "layer/frame.h"
#include "layer/tally.h"
#include "layer/vulkan/commands.h"

static VkResult present(const struct device *device, VkQueue queue,
			const VkPresentInfoKHR *info)
{
	TIME_AS("vkQueuePresentKHR", GPUPROF_SUM_SWAP_NS);

	return device->next.vkQueuePresentKHR(queue, info);
}

VkResult hook_vkQueuePresentKHR(VkQueue queue,
				const VkPresentInfoKHR *pPresentInfo)
{
	struct device *device = device_of(queue);
	VkResult result;

	if (device->times_passes || frame_wishes(WISH_SYNC)) {
		TIME_AS("sync", GPUPROF_SUM_FINISH_NS);

		device->next.vkQueueWaitIdle(queue);
		passes_collect_all(device);
	}
	frame_before_swap();
	result = present(device, queue, pPresentInfo);
	if (result >= 0)
		frame_after_swap();
	return result;
}

#define FIRST(first, ...) first
#define PASS(name, arguments) device_of(FIRST arguments)->next.name arguments

#define HOOK_TIMED(result, name, parameters, arguments, note, sum) \
	result hook_##name parameters                              \
	{                                                          \
		note;                                              \
		TIME_AS(#name, GPUPROF_SUM_##sum);                 \
		return PASS(name, arguments);                      \
	}
#define HOOK_RECORDED(name, parameters, arguments, before, after)       \
	void hook_##name parameters                                     \
	{                                                               \
		struct commands *commands = commands_of(commandBuffer); \
		before;                                                 \
		commands->device->next.name arguments;                  \
		after;                                                  \
	}

#define HOOK_HAND(...)
#define HOOK_LINK(...) HOOK_TIMED(__VA_ARGS__, LINK_NS)
#define HOOK_COMPILE(...) HOOK_TIMED(__VA_ARGS__, COMPILE_NS)
#define HOOK_SUBMIT(...) HOOK_TIMED(__VA_ARGS__, SUBMIT_NS)
#define HOOK_SWAP(...) HOOK_TIMED(__VA_ARGS__, SWAP_NS)
#define HOOK_FINISH(...) HOOK_TIMED(__VA_ARGS__, FINISH_NS)
#define HOOK_USED(result, name, parameters, arguments, note) \
	result hook_##name parameters                        \
	{                                                    \
		return PASS(name, arguments);                \
	}
#define HOOK_DRAW(result, name, parameters, arguments, note) \
	HOOK_RECORDED(name, parameters, arguments, commands->draws++, (void)0)
#define HOOK_BEGIN_PASS(result, name, parameters, arguments, flags) \
	HOOK_RECORDED(name, parameters, arguments,                  \
		      passes_begin(commands, flags), (void)0)
#define HOOK_END_PASS(result, name, parameters, arguments, note) \
	HOOK_RECORDED(name, parameters, arguments, (void)0,      \
		      passes_end(commands))

#define CALL(kind, ...) HOOK_##kind(__VA_ARGS__)
#include "vulkan_calls.h"
