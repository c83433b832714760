/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_VULKAN_HANDLES_H
#define GPUPROF_LAYER_VULKAN_HANDLES_H

#include "layer/base.h"

/*
 * From Vulkan's pointers to what we keep of them. Looking up takes no lock, so
 * entries are never freed: one with no key is used again.
 */
struct handle {
	const void *_Atomic key;
	void *value;
	struct handle *next;
};

struct bucket {
	struct handle *_Atomic first;
};

#define HANDLE_BITS 12

extern struct bucket handle_buckets[1 << HANDLE_BITS]
	__attribute__((visibility("hidden")));

static inline struct bucket *handle_bucket(const void *key)
{
	return &handle_buckets[(uint32_t)(uintptr_t)key * 0x9e3779b1U >>
			       (32 - HANDLE_BITS)];
}

/* @key must have been added. */
static inline struct handle *handle_find(const void *key)
{
	struct handle *handle = handle_bucket(key)->first;

	while (atomic_load_explicit(&handle->key, memory_order_relaxed) != key)
		handle = handle->next;
	return handle;
}

void *handle_add(const void *key, size_t size);
void handle_remove(const void *key);

#endif
