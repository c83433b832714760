/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_CALLS_H
#define GPUPROF_MODEL_CALLS_H

#include "capture/record.h"

/* The calls that can be a late frame's cause. */
enum call_kind {
	CALL_DRAW,
	CALL_UPLOAD,
	CALL_COMPILE,
	CALL_KINDS
};

/* A frame's calls to graphics libraries. @known is as in struct gpuprof_mark_calls. */
struct calls {
	uint32_t known;
	double sums[GPUPROF_SUMS];
	DECLARE_VEC(uint32_t, programs);
};

/* Each takes NULL, and gives NAN for what is not known. */
void calls_take(struct calls **calls, const struct gpuprof_record *record);
double calls_sum(const struct calls *calls, enum gpuprof_sum sum);
double calls_ns(const struct calls *calls, enum call_kind kind);
double calls_driver_ns(const struct calls *calls);
double calls_programs(const struct calls *calls);
void calls_free(struct calls *calls);

#endif
