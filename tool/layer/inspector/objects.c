// SPDX-License-Identifier: MIT
/*
 * Contexts may share objects, or number their own alike. So an object is the one that
 * this context made or, failing that, the latest that any made.
 */
#include <pthread.h>
#include <stdlib.h>

#include "layer/inspector/objects.h"

#define BUCKETS 1024

struct object {
	struct object *next;
	const void *context;
	GLuint id;
	union {
		struct image image;
		struct link link;
	};
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct object *images[BUCKETS], *links[BUCKETS];

/* With no memory, it gives one that is forgotten. */
static struct object *find(struct object **table, GLuint id, bool is_made)
{
	static struct object none;
	struct object **bucket = &table[id % BUCKETS], *found = NULL;
	const void *context = REAL(eglGetCurrentContext)();

	for (struct object *each = *bucket; each; each = each->next) {
		if (each->id == id && each->context == context)
			return each;
		if (each->id == id && !found)
			found = each;
	}
	if (is_made) {
		found = malloc(sizeof(*found));
		if (found) {
			*found =
				(struct object){ .next = *bucket, context, id };
			*bucket = found;
		}
	}
	none = (struct object){};
	return found ?: &none;
}

void images_keep(GLuint texture, struct image image)
{
	pthread_mutex_lock(&lock);
	find(images, texture, true)->image = image;
	pthread_mutex_unlock(&lock);
}

struct image images_find(GLuint texture)
{
	struct image image;

	pthread_mutex_lock(&lock);
	image = find(images, texture, false)->image;
	pthread_mutex_unlock(&lock);
	return image;
}

unsigned int links_add(GLuint program)
{
	static unsigned int count;
	unsigned int number;

	pthread_mutex_lock(&lock);
	number = ++count;
	find(links, program, true)->link = (struct link){ number, false };
	pthread_mutex_unlock(&lock);
	return number;
}

/* Returns it as it was before this draw. */
struct link links_use(GLuint program)
{
	struct link *kept, link;

	pthread_mutex_lock(&lock);
	kept = &find(links, program, false)->link;
	link = *kept;
	kept->has_drawn = true;
	pthread_mutex_unlock(&lock);
	return link;
}
