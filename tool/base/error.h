/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_BASE_ERROR_H
#define GPUPROF_BASE_ERROR_H

#include "base/util.h"

/*
 * A function that fails returns fail(), which is -1, with one line that names
 * the cause and the remedy. The command prints error_text().
 */
#define fail(...) (error_set(__VA_ARGS__), -1)

__printf(1, 2) void error_set(const char *format, ...);
const char *error_text(void);

#endif
