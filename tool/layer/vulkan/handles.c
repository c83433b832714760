// SPDX-License-Identifier: MIT
#include <stdlib.h>

#include "layer/vulkan/handles.h"

struct bucket handle_buckets[1 << HANDLE_BITS];

static struct handle *claim(const void *key)
{
	struct bucket *bucket = handle_bucket(key);
	struct handle *handle;

	for (handle = bucket->first; handle; handle = handle->next) {
		const void *none = NULL;

		if (atomic_compare_exchange_strong(&handle->key, &none, key))
			return handle;
	}

	handle = malloc(sizeof(*handle));
	if (handle) {
		*handle = (struct handle){ key, NULL, bucket->first };
		while (!atomic_compare_exchange_weak(&bucket->first,
						     &handle->next, handle))
			;
	}
	return handle;
}

/* Returns its value, which is @size zeros; NULL if memory has run out. */
void *handle_add(const void *key, size_t size)
{
	void *value = calloc(1, size);
	struct handle *handle = value ? claim(key) : NULL;

	if (!handle) {
		free(value);
		return NULL;
	}
	handle->value = value;
	return value;
}

void handle_remove(const void *key)
{
	struct handle *handle = handle_find(key);

	free(handle->value);
	handle->key = NULL;
}
