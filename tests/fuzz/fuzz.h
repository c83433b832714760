/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "commands/command.h"

/* libFuzzer calls this with each input. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file that holds @bytes, until the next call. */
char *fuzz_file(const void *bytes, size_t size);
/* A short capture that has late frames, counters and calls. */
char *fuzz_capture(void);

/* As if from the command line. */
#define FUZZ_RUN(name, ...) \
	fuzz_run(&name##_command, (const char *[]){ #name, __VA_ARGS__, NULL })
int fuzz_run(const struct command *command, const char **words);

#endif
