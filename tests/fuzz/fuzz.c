// SPDX-License-Identifier: GPL-2.0
/* Runs the tool's commands in the fuzzer's process, on files in memory. */
#include <err.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"

#define WORDS_MAX 16

char *fuzz_file(const void *bytes, size_t size)
{
	static char path[32];
	static int file;

	if (!file)
		file = memfd_create("input", 0);
	if (ftruncate(file, 0) || pwrite(file, bytes, size, 0) != (ssize_t)size)
		err(EXIT_ERROR, "cannot store the input");
	snprintf(path, sizeof(path), "/proc/self/fd/%d", file);
	return path;
}

char *fuzz_capture(void)
{
	char *path = getenv("FUZZ_CAPTURE");

	if (!path)
		errx(EXIT_ERROR, "set FUZZ_CAPTURE, as tests/fuzz/run.sh does");
	return path;
}

/* Commands may change their arguments, so those are copies. */
int fuzz_run(const struct command *command, const char **words)
{
	char *argv[WORDS_MAX + 1] = {}, *copies[WORDS_MAX];
	int argc, result;

	for (argc = 0; words[argc]; argc++) {
		copies[argc] = xstrdup(words[argc]);
		argv[argc] = copies[argc];
	}
	result = command_run(command, argc, argv);
	while (argc--)
		free(copies[argc]);
	return result;
}
