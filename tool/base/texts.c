// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/texts.h"
#include "base/util.h"

static int compare(const void *a, const void *b)
{
	return strcmp(a, b);
}

const char *texts_keep(struct texts *texts, const char *text)
{
	const char **kept = tsearch(text, &texts->tree, compare);

	if (!kept)
		err(EXIT_ERROR, NULL);
	if (*kept == text)
		*kept = xstrdup(text);
	return *kept;
}

void texts_free(struct texts *texts)
{
	tdestroy(texts->tree, free);
}
