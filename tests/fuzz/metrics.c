// SPDX-License-Identifier: GPL-2.0
/* A user's file of metrics and rules, and what uses them. */
#include "fuzz.h"
#include "model/definitions.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (!definitions_load(fuzz_file(data, size))) {
		FUZZ_RUN(explain, fuzz_capture());
		FUZZ_RUN(frames, fuzz_capture(), "--frame", "3");
		FUZZ_RUN(list, "--gpu", "Mali-G52");
	}
	definitions_unload();
	return 0;
}
