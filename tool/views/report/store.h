/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_REPORT_STORE_H
#define GPUPROF_VIEWS_REPORT_STORE_H

#include <zstd.h>

#include "model/spans.h"
#include "views/table.h"

/* What a long run gives up away from its late frames, in this order. */
enum tier {
	TIER_TIMELINE,
	TIER_COUNTERS,
	TIER_METRICS,
	TIER_KEPT
};

extern const char *const tier_names[TIER_KEPT + 1];

#define STORE_COLUMNS_MAX 12

/**
 * struct store - writes one run's pieces of JSON into the page
 * @out: the page
 * @run: its number
 * @focus: the times that keep all their detail
 * @least: the first tier that is kept outside those as well
 * @size: bytes of all that is written or held
 * @held: the elements that may yet be given up
 * @json: the piece that is being made
 * @text: of that
 * @length: of that
 * @table: if it is one
 * @columns: of that
 * @zstd: for all pieces
 */
struct store {
	FILE *out;
	unsigned int run;
	struct spans focus;
	enum tier least;
	size_t size;
	DECLARE_VEC(char *, held[TIER_KEPT]);
	FILE *json;
	char *text;
	size_t length;
	struct table table;
	struct column columns[STORE_COLUMNS_MAX];
	ZSTD_CCtx *zstd;
};

void store_open(struct store *store, FILE *out, unsigned int run);
FILE *store_begin(struct store *store);
void store_begin_table(struct store *store, const char *const *names);
__printf(3, 4) void store_end(struct store *store, enum tier tier,
			      const char *name, ...);
void store_close(struct store *store);

#define STORE_BEGIN_TABLE(store, ...) \
	store_begin_table(store, (const char *[]){ __VA_ARGS__, NULL })
#define STORE_PUT_ROW(store, ...) \
	table_put_row(&(store)->table, (struct cell[]){ __VA_ARGS__ })

static inline bool store_is_in_focus(const struct store *store,
				     struct span span)
{
	span.end_ns = MAX(span.end_ns, span.begin_ns + 1);
	return spans_within(&store->focus, span) > 0;
}

#endif
