/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_SELFTEST_H
#define GPUPROF_COMMANDS_SELFTEST_H

#include "commands/command.h"

/* The options that go with status --selftest. */
extern const struct flag selftest_flags[];

/* Returns as a command does. */
int selftest_run(const struct arguments *arguments, enum format format);

#endif
