/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_VULKAN_DEVICE_H
#define GPUPROF_LAYER_VULKAN_DEVICE_H

#define VK_NO_PROTOTYPES
#include <pthread.h>
#include <sys/queue.h>
#include <vulkan/vulkan_core.h>

#include "layer/vulkan/handles.h"

/* A hook for each. Those that are only used pass straight on. */
#define CALL(kind, result, name, parameters, ...) result hook_##name parameters;
#include "vulkan_calls.h"
#undef CALL

/**
 * struct device - what is kept of a VkDevice
 * @handle: itself
 * @next: the functions of the layer below, by their names
 * @is_passive: it serves OpenGL, whose calls are counted already
 * @times_passes: that is wished for, and can be done
 * @tick_ns: of its timestamps
 * @tick_mask: their valid bits
 * @lock: protects the lists
 * @awaited: its command buffers with timestamps that are yet to be read
 * @commands: all of them
 */
struct device {
	VkDevice handle;
	struct {
#define CALL(kind, result, name, ...) PFN_##name name;
#include "vulkan_calls.h"
#undef CALL
	} next;
	bool is_passive;
	atomic_bool times_passes;
	float tick_ns;
	uint64_t tick_mask;
	pthread_mutex_t lock;

	TAILQ_HEAD(, commands) awaited;
	LIST_HEAD(, commands) commands;
};

/* The loader gives an instance or a device, and all that is made from it, one key. */
static inline const void *key_of(const void *dispatchable)
{
	return *(const void *const *)dispatchable;
}

static inline struct device *device_of(const void *dispatchable)
{
	return handle_find(key_of(dispatchable))->value;
}

#endif
