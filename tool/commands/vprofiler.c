// SPDX-License-Identifier: GPL-2.0
/* Takes the variables of Vivante's vProfiler for record's options, where those are not given. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "commands/vprofiler.h"
#include "views/text.h"

/* Android's own limit, with the NUL. */
#define PROPERTY_MAX 92
#define NOT_SET UINT32_MAX

enum variable {
	PROFILE,
	FRAME_NUM,
	FRAME_START,
	FRAME_END,
	SYNC_MODE,
	USE_GLFINISH,
	NUMBERS,
	OUTPUT = NUMBERS,
	PROCESS_NAME,
	VARIABLES
};

enum mode {
	MODE_OFF,
	MODE_FIRST_FRAMES,
	MODE_APP,
	MODE_RANGE
};

static const char *const names[VARIABLES] = {
	"VIV_PROFILE",	"VP_FRAME_NUM",	   "VP_FRAME_START", "VP_FRAME_END",
	"VP_SYNC_MODE", "VP_USE_GLFINISH", "VP_OUTPUT",	     "VP_PROCESS_NAME"
};

/* Only bionic has these. */
int __system_property_get(const char *name, char *value) __attribute__((weak));
int __system_property_set(const char *name, const char *value)
	__attribute__((weak));

static char hidden_mode[PROPERTY_MAX];

/* It lasts, as an option's value must. NULL if it is not set, or is blank. */
static char *text_of(enum variable variable)
{
	static char *texts[VARIABLES];
	const char *text = getenv(names[variable]);
	char property[PROPERTY_MAX] = "";

	if (!text && __system_property_get)
		__system_property_get(names[variable], property);
	free(texts[variable]);
	texts[variable] = xstrdup(text ? text : property);
	text = parse_trim(texts[variable]);
	return *text ? (char *)text : NULL;
}

static int read_numbers(uint32_t numbers[NUMBERS])
{
	for (enum variable variable = 0; variable < NUMBERS; variable++) {
		char *text = text_of(variable);
		uint32_t most = variable == PROFILE   ? MODE_RANGE :
				variable >= SYNC_MODE ? 1 :
							INT32_MAX;

		numbers[variable] = NOT_SET;
		if (!text)
			continue;
		parse_mend_spaces(text);
		if (parse_count(text, 0, most, &numbers[variable]))
			return fail("%s: %s", names[variable], error_text());
	}
	return 0;
}

static bool has_window(const struct arguments *arguments)
{
	return argument(arguments, "frames") ||
	       argument(arguments, "duration") ||
	       argument(arguments, "app-control") ||
	       argument(arguments, "flight");
}

static int choose_window(struct arguments *arguments,
			 const uint32_t numbers[NUMBERS])
{
	static char frames[32];
	uint32_t mode = numbers[PROFILE], first = 1, last = numbers[FRAME_NUM];

	if (mode == MODE_APP) {
		argument_default(arguments, "app-control", "");
		return 0;
	}
	if (mode == MODE_RANGE || (mode == NOT_SET && last == NOT_SET)) {
		first = numbers[FRAME_START] == NOT_SET ?
				1 :
				MAX(numbers[FRAME_START], 1);
		last = numbers[FRAME_END];
	}
	if (!last || last == NOT_SET)
		last = INT32_MAX;
	if (last < first)
		return fail("VP_FRAME_END comes before VP_FRAME_START");

	snprintf(frames, sizeof(frames), "%" PRIu32 "-%" PRIu32, first, last);
	if (first > 1 || last < INT32_MAX)
		argument_default(arguments, "frames", frames);
	return 0;
}

static void choose_output(struct arguments *arguments)
{
	char *output = text_of(OUTPUT);
	const char *dot = output ? strrchr(output, '.') : NULL;

	if (!argument(arguments, "output") && dot && !strcasecmp(dot, ".vpd"))
		text_notice(
			"%s will be a gpuprof capture, which vAnalyzer cannot open: use 'gpuprofctl report'",
			output);
	argument_default(arguments, "output", output);
}

/* Returns 0, fail(), or VPROFILER_OFF if nothing is to be recorded. */
int vprofiler_obey(struct arguments *arguments)
{
	uint32_t numbers[NUMBERS];

	if (read_numbers(numbers))
		return -1;
	if (numbers[PROFILE] == MODE_OFF)
		return has_window(arguments) || argument(arguments, "output") ?
			       0 :
			       VPROFILER_OFF;
	if (!has_window(arguments) && choose_window(arguments, numbers))
		return -1;

	choose_output(arguments);
	if (!argument(arguments, "pid"))
		argument_default(arguments, "process", text_of(PROCESS_NAME));
	if (!arguments->count || argument(arguments, "no-layer"))
		return 0;

	if (numbers[USE_GLFINISH] == 1 && !argument(arguments, "boundary"))
		argument_default(arguments, "finish", "");
	/* That is vProfiler's default, and not ours. */
	if (numbers[SYNC_MODE] == NOT_SET)
		numbers[SYNC_MODE] = numbers[PROFILE] != NOT_SET;
	if (numbers[SYNC_MODE] && !argument(arguments, "no-sync"))
		argument_default(arguments, "sync", "");
	return 0;
}

static void put_mode_back(void)
{
	__system_property_set(names[PROFILE], hidden_mode);
}

/* The vendor's library would start its own profiler, which clears the counters. */
void vprofiler_hide(void)
{
	for (enum variable variable = 0; variable < VARIABLES; variable++)
		unsetenv(names[variable]);

	if (__system_property_get && __system_property_set &&
	    __system_property_get(names[PROFILE], hidden_mode) > 0 &&
	    !__system_property_set(names[PROFILE], "0"))
		atexit(put_mode_back);
}
