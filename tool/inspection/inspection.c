// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "inspection/inspection.h"

bool row_is(const struct props *row, const char *type)
{
	return !strcmp(props_get(row, "type") ?: "", type);
}

struct props *inspection_next(const struct inspection *inspection,
			      struct props *after, const char *type)
{
	for (size_t i = after ? after - inspection->rows.items + 1 : 0;
	     i < inspection->rows.count; i++) {
		if (row_is(&inspection->rows.items[i], type))
			return &inspection->rows.items[i];
	}
	return NULL;
}

/* NAN if it is missing, or is no number. */
double row_number(const struct props *row, const char *key)
{
	const char *text = props_get(row, key);
	char *end;
	double number = strtod(text ?: "", &end);

	return text && *text && !*end ? number : NAN;
}

/* The same for what counts from 1, with 0 for NAN. */
uint32_t row_id(const struct props *row, const char *key)
{
	return (uint32_t)fmin(fmax(row_number(row, key), 0), UINT32_MAX);
}

void row_add(struct props *row, const char *key, const char *format, ...)
{
	size_t size;
	char *field;
	FILE *out = xopen_memstream(&field, &size);
	va_list args;

	fprintf(out, "%s=", key);
	va_start(args, format);
	vfprintf(out, format, args);
	va_end(args);
	fclose(out);
	props_add(row, field, size + 1);
	free(field);
}

/* The row is there until the next is added. */
struct props *inspection_add(struct inspection *inspection, const char *type)
{
	struct props row = {};

	row_add(&row, "type", "%s", type);
	vec_push(&inspection->rows, row);
	return &inspection->rows.items[inspection->rows.count - 1];
}

/* What a draw's other rows come to. */
struct digest {
	unsigned int calls;
	double ns;
	char *textures;
};

static void digest_free(void *digest)
{
	free(((struct digest *)digest)->textures);
	free(digest);
}

static struct digest *digest_of(struct map *digests, const struct props *row)
{
	struct digest *digest = map_get(digests, row_id(row, "draw"));

	if (!digest) {
		digest =
			xmemdup(&(struct digest){ .ns = NAN }, sizeof(*digest));
		map_put(digests, row_id(row, "draw"), digest);
	}
	return digest;
}

static void add_texture(struct digest *digest, const struct props *row)
{
	char *before = digest->textures;

	if (props_get(row, "format"))
		digest->textures = xasprintf("%s%s%ux%u %s", before ?: "",
					     before ? ", " : "",
					     row_id(row, "width"),
					     row_id(row, "height"),
					     props_get(row, "format"));
	else
		digest->textures = xasprintf("%s%s#%u", before ?: "",
					     before ? ", " : "",
					     row_id(row, "texture"));
	free(before);
}

static void add_digest(struct props *draw, const struct digest *digest)
{
	row_add(draw, "calls", "%u", digest->calls);
	if (!isnan(digest->ns))
		row_add(draw, "gpu_time", "%.6f", digest->ns / NS_PER_MS);
	if (digest->textures)
		row_add(draw, "textures", "%s", digest->textures);
}

/* Of the inspector's own rows: completes the draws, and drops what none of them uses. */
void inspection_sum_up(struct inspection *inspection)
{
	struct map digests = {}, links = {};
	size_t kept = 0;

	vec_for_each(row, &inspection->rows) {
		if (row_is(row, "call"))
			digest_of(&digests, row)->calls++;
		else if (row_is(row, "timer"))
			digest_of(&digests, row)->ns = row_number(row, "ns");
		else if (row_is(row, "texture"))
			add_texture(digest_of(&digests, row), row);
		else if (row_is(row, "draw"))
			map_put(&links, row_id(row, "link"), row);
	}

	vec_for_each(row, &inspection->rows) {
		if (row_is(row, "draw"))
			add_digest(row, digest_of(&digests, row));
		if (row_is(row, "frame"))
			row_add(row, "inspection", INSPECTION_VERSION);
		if (row_is(row, "timer") ||
		    (row_id(row, "link") &&
		     !map_get(&links, row_id(row, "link"))))
			props_free(row);
		else
			inspection->rows.items[kept++] = *row;
	}
	inspection->rows.count = kept;
	map_free(&digests, digest_free);
	map_free(&links, NULL);
}

void inspection_free(struct inspection *inspection)
{
	vec_for_each(row, &inspection->rows)
		props_free(row);
	free(inspection->rows.items);
}
