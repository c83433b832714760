// SPDX-License-Identifier: GPL-2.0
/* What a tool without json-c has in place of json/. */
#include "base/error.h"
#include "inspection/inspection.h"

#ifndef HAVE_JSON_C

int inspection_load(struct inspection *inspection, const char *path)
{
	return fail(
		"this gpuprofctl was built without json-c: copy %s to one that has it",
		path);
}

bool replay_is_possible(void)
{
	return false;
}

int replay_add(struct inspection *inspection, const char *folder)
{
	return fail("this gpuprofctl was built without json-c");
}

#endif
