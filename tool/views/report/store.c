// SPDX-License-Identifier: GPL-2.0
/*
 * Each piece is an element of its own, in zstd and base64. So the page unpacks only
 * what it shows, and no name or mark is ever read as markup. They are in a template,
 * which a browser reads several times faster than as many scripts.
 */
#include <err.h>
#include <resolv.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "views/report/store.h"

#define LEVEL 1

const char *const tier_names[] = { "timeline", "counters", "metrics", "kept" };

/* The size of a run's data past which each tier is given up. */
static const size_t limits[TIER_KEPT] = { 12 << 20, 16 << 20, 64 << 20 };

void store_open(struct store *store, FILE *out, unsigned int run)
{
	*store = (struct store){ out, run, .zstd = ZSTD_createCCtx() };
	store->json = xopen_memstream(&store->text, &store->length);
	if (!store->zstd)
		errx(EXIT_ERROR, "out of memory");
}

/* Returns where to write the next piece. */
FILE *store_begin(struct store *store)
{
	rewind(store->json);
	return store->json;
}

/* A piece that has an object on each line, with these @names. */
void store_begin_table(struct store *store, const char *const *names)
{
	store->table = (struct table){ store_begin(store), FORMAT_JSON,
				       store->columns, 0, false };
	while (*names)
		store->columns[store->table.count++].name = *names++;
}

static char *pack(struct store *store, const char *name)
{
	size_t room = ZSTD_compressBound(store->length);
	unsigned char *packed = xreallocarray(NULL, room, 1);
	size_t size = ZSTD_compressCCtx(store->zstd, packed, room, store->text,
					store->length, LEVEL);
	char *base64, *element;

	if (ZSTD_isError(size))
		errx(EXIT_ERROR, "cannot compress: %s",
		     ZSTD_getErrorName(size));
	room = 4 * howmany(size, 3) + 1;
	base64 = xreallocarray(NULL, room, 1);
	b64_ntop(packed, size, base64, room);
	element = xasprintf("<p id=%u/%s>%s\n", store->run, name, base64);
	free(base64);
	free(packed);
	return element;
}

/* Frees what is held of @tier, and first writes it if there is an @out. */
static void let_go(struct store *store, enum tier tier, FILE *out)
{
	vec_for_each(element, &store->held[tier]) {
		if (out)
			fputs(*element, out);
		store->size -= strlen(*element);
		free(*element);
	}
	free(store->held[tier].items);
}

void store_end(struct store *store, enum tier tier, const char *name, ...)
{
	char id[64], *element;
	va_list args;

	if (tier < store->least)
		return;

	va_start(args, name);
	vsnprintf(id, sizeof(id), name, args);
	va_end(args);
	fflush(store->json);
	element = pack(store, id);
	store->size += strlen(element);
	if (tier < TIER_KEPT) {
		vec_push(&store->held[tier], element);
	} else {
		fputs(element, store->out);
		free(element);
	}

	while (store->least < TIER_KEPT && store->size > limits[store->least])
		let_go(store, store->least++, NULL);
}

void store_close(struct store *store)
{
	STORE_BEGIN_TABLE(store, "tier");
	for (enum tier tier = 0; tier < TIER_KEPT; tier++) {
		if (tier < store->least)
			STORE_PUT_ROW(store, cell_word(tier_names[tier]));
		else
			let_go(store, tier, store->out);
	}
	store->least = TIER_KEPT;
	store_end(store, TIER_KEPT, "left-out");

	fclose(store->json);
	free(store->text);
	free(store->focus.list.items);
	ZSTD_freeCCtx(store->zstd);
}
