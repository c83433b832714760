/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_QUERY_H
#define GPUPROF_MODEL_QUERY_H

#include "model/figure.h"

/* An expression over a frame's figures: most often a condition, as "jobs > 9". */
struct query {
	struct expr expr;
	DECLARE_VEC(struct figure, figures); /* each that it uses, once */
	double *values;
};

struct query *query_new(const char *text);
struct query *query_new_formula(const char *text);
double query_value(struct query *query, const struct frame *frame);
bool query_is_estimate(const struct query *query, const struct frame *frame);
void query_free(struct query *query);

/* What depends on a missing figure does not match, and nor does its opposite. */
static inline bool query_matches(struct query *query, const struct frame *frame)
{
	return query_value(query, frame) > 0;
}

#endif
