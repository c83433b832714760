// SPDX-License-Identifier: GPL-2.0
/* Expressions and lists of names, in each place that takes them. The length chooses which. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = xasprintf("%.*s", (int)size, (const char *)data);
	const char *path = fuzz_capture();

	switch (size % 5) {
	case 0:
		FUZZ_RUN(frames, path, "--where", text);
		break;
	case 1:
		FUZZ_RUN(frames, path, "--columns", text);
		break;
	case 2:
		FUZZ_RUN(check, path, "--min-frames", "1", "--fail-if", text);
		break;
	case 3:
		FUZZ_RUN(diff, path, path, "--min-frames", "1", "--fail-if",
			 text);
		break;
	default:
		FUZZ_RUN(check, path, "--columns", text);
	}
	free(text);
	return 0;
}
