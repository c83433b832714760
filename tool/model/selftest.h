/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_SELFTEST_H
#define GPUPROF_MODEL_SELFTEST_H

#include "capture/chunks.h"

enum outcome {
	OUTCOME_PASS,
	OUTCOME_UNTESTED,
	OUTCOME_FAIL
};

/* One check of a board. */
struct check {
	const char *name;
	int gpu; /* or -1 */
	enum outcome outcome;
	char *detail;
};

struct selftest {
	DECLARE_VEC(struct check, checks);
	bool saw_work; /* on some GPU; if not, it has shown little */
};

/* Judges a short session. Call selftest_free() whether or not this succeeds. */
int selftest_read(struct selftest *selftest, struct chunks *chunks);
bool selftest_has_passed(const struct selftest *selftest);
void selftest_free(struct selftest *selftest);

#endif
