/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_INSPECTION_INSPECTION_H
#define GPUPROF_INSPECTION_INSPECTION_H

#include "base/props.h"

#define INSPECTION_VERSION "1"
#define INSPECTION_MAX_MIB 256

/* One frame in detail. docs/inspect.md has the types of its rows, and their fields. */
struct inspection {
	DECLARE_VEC(struct props, rows);
};

#define inspection_for_each(row, inspection, type)                             \
	for (struct props *row = inspection_next(inspection, NULL, type); row; \
	     row = inspection_next(inspection, row, type))

struct props *inspection_next(const struct inspection *inspection,
			      struct props *after, const char *type);
bool row_is(const struct props *row, const char *type);
double row_number(const struct props *row, const char *key);
uint32_t row_id(const struct props *row, const char *key);
__printf(3, 4) void row_add(struct props *row, const char *key,
			    const char *format, ...);
struct props *inspection_add(struct inspection *inspection, const char *type);
void inspection_sum_up(struct inspection *inspection);
void inspection_free(struct inspection *inspection);

/* For a command that has the inspector loaded. */
int inspection_receive(struct inspection *inspection, int socket, pid_t *pid);

/* These need json-c. */
int inspection_load(struct inspection *inspection, const char *path);
bool replay_is_possible(void);
int replay_add(struct inspection *inspection, const char *folder);

#define REPLAY_TRACE "trace"

#endif
