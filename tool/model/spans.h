/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_SPANS_H
#define GPUPROF_MODEL_SPANS_H

#include "base/util.h"
#include "gpuprof_stream.h"

struct span {
	uint64_t begin_ns;
	uint64_t end_ns;
};

/* A set of times: spans in order, no two of which touch. All zeros is empty. */
struct spans {
	DECLARE_VEC(struct span, list);
};

static inline struct span span_clip(struct span span, struct span window)
{
	return (struct span){ MAX(span.begin_ns, window.begin_ns),
			      MIN(span.end_ns, window.end_ns) };
}

/* One that ends before it begins is empty. */
static inline double span_ns(struct span span)
{
	return span.end_ns > span.begin_ns ?
		       (double)(span.end_ns - span.begin_ns) :
		       0;
}

/* It is never empty. */
static inline struct span loss_span(const struct gpuprof_lost *lost)
{
	return (struct span){ lost->since_ns,
			      lost->until_ns ?
				      MAX(lost->until_ns, lost->since_ns + 1) :
				      UINT64_MAX };
}

static inline void spans_clear(struct spans *spans)
{
	spans->list.count = 0;
}

void spans_add(struct spans *spans, struct span span);
void spans_add_all(struct spans *spans, const struct spans *more);
void spans_split(const struct spans *spans, const struct spans *by,
		 struct spans *inside, struct spans *outside);
double spans_within(const struct spans *spans, struct span window);
uint64_t spans_reach_back(const struct spans *spans, uint64_t ns);
double spans_drop_before(struct spans *spans, uint64_t ns);

#endif
