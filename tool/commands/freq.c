// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "capture/control.h"
#include "commands/command.h"
#include "views/table.h"
#include "views/text.h"

#define EVERY UINT32_MAX

enum action {
	LOCK,
	FLOOR,
	AUTO,
	SHOW
};

static const struct column columns[] = {
	{ "gpu", NULL, 0, false },    { "level", NULL, 0, false },
	{ "clock", "MHz", 8, false }, { "current", NULL, 0, true },
	{ "held", NULL, 0, true },
};

static void put_row(struct table *table, uint32_t gpu, struct cell level,
		    uint64_t hz, const struct clock *clock)
{
	const char *held = hz == clock->ceiling_hz ? "lock" :
			   hz == clock->floor_hz   ? "floor" :
						     NULL;
	bool is_text = table->format == FORMAT_TEXT;
	const struct cell cells[] = {
		cell_count(gpu),
		level,
		cell_real((double)hz / 1e6, 3),
		is_text ? cell_text(hz == clock->hz ? "yes" : "") :
			  cell_bool(hz == clock->hz),
		cell_text(!held && is_text ? "" : held),
	};

	table_put_row(table, cells);
}

/* Heat can take it between the levels, or below them. */
static void put_clock(struct table *table, uint32_t gpu,
		      const struct clock *clock)
{
	bool is_listed = false;

	for (size_t level = 0; level < clock->count; level++) {
		put_row(table, gpu, cell_count(level), clock->levels[level],
			clock);
		is_listed |= clock->levels[level] == clock->hz;
	}
	if (clock->hz && !is_listed)
		put_row(table, gpu, CELL_NONE, clock->hz, clock);
}

/* A rate may be given to the nearest MHz. */
static int find_level(const struct clock *clock, const char *text, uint64_t *hz)
{
	static const char *const ends[] = { "max", "min" };
	int end = parse_choice(text, ends, ARRAY_SIZE(ends));
	double wanted;

	*hz = clock->levels[end == 1 ? clock->count - 1 : 0];
	if (end >= 0)
		return 0;
	if (parse_clock(text, &wanted))
		return -1;

	for (size_t level = 0; level < clock->count; level++) {
		if (fabs((double)clock->levels[level] - wanted) <
		    fabs((double)*hz - wanted))
			*hz = clock->levels[level];
	}
	if (fabs((double)*hz - wanted) < 1e6)
		return 0;
	return fail("'%s' is not one of its levels: the nearest is %.0fMHz",
		    text, (double)*hz / 1e6);
}

static int act(struct control *control, uint32_t gpu, enum action action,
	       const char *rate, struct clock *clock)
{
	uint64_t hz = 0;

	if (control_clock(control, gpu, NULL, clock) ||
	    (action < AUTO && find_level(clock, rate, &hz)))
		return -1;
	if (action == SHOW || (action == AUTO && !clock->floor_hz))
		return 0;
	return control_clock(control, gpu,
			     (const uint64_t[]){ hz, action == LOCK ? hz : 0 },
			     clock);
}

/* With several GPUs, one that has no levels is only mentioned. */
static int act_on_gpus(struct control *control, const struct status *status,
		       uint32_t which, enum action action, const char *rate,
		       struct table *table)
{
	vec_for_each(gpu, &status->gpus) {
		struct clock clock = {};

		if (which != EVERY && gpu->index != which)
			continue;
		if (!act(control, gpu->index, action, rate, &clock)) {
			put_clock(table, gpu->index, &clock);
			if (action == AUTO && clock.floor_hz)
				text_notice(
					"GPU %" PRIu32
					" is hot, and will be let go when it has cooled",
					gpu->index);
			continue;
		}
		error_set("GPU %" PRIu32 ": %s", gpu->index, error_text());
		if (which != EVERY || status->gpus.count == 1 || clock.count)
			return -1;
		text_notice("%s", error_text());
	}
	return table->has_header ?
		       0 :
		       fail("no %sGPU has a clock that can be set: see 'gpuprofctl status'",
			    which == EVERY ? "" : "such ");
}

static uint32_t main_gpu(const struct status *status)
{
	vec_for_each(gpu, &status->gpus) {
		if (props_get(&gpu->props, "main"))
			return gpu->index;
	}
	return status->gpus.count ? status->gpus.items[0].index : EVERY;
}

static int run(const struct arguments *arguments)
{
	static const char *const actions[] = {
		[LOCK] = "lock", [FLOOR] = "floor", [AUTO] = "auto"
	};
	struct table table = { stdout, FORMAT_TEXT, columns,
			       ARRAY_SIZE(columns), false };
	char *const *words = arguments->operands;
	int action = arguments->count ? parse_choice(words[0], actions,
						     ARRAY_SIZE(actions)) :
					SHOW;
	struct status status = {};
	struct control *control;
	uint32_t which = EVERY;
	char rate[64];
	int err;

	if (action < 0 || argument_format(arguments, &table.format) ||
	    argument_count(arguments, "gpu", 0, GPUPROF_MAX_GPUS - 1, &which))
		return -1;
	if (action == FLOOR ? arguments->count < 2 :
			      action == AUTO && arguments->count > 1)
		return fail(action == FLOOR ?
				    "floor needs a rate, such as 400MHz" :
				    "auto takes no rate");
	snprintf(rate, sizeof(rate), "%s%s",
		 arguments->count > 1 ? words[1] : "max",
		 arguments->count > 2 ? words[2] : "");

	control = control_open();
	err = !control || control_get(control, &status) ||
	      act_on_gpus(control, &status,
			  which == EVERY && action < AUTO ? main_gpu(&status) :
							    which,
			  action, rate, &table);
	status_free(&status);
	control_close(control);
	return -err;
}

static const struct flag flags[] = {
	{ "gpu", 0, "N",
	  "this GPU (default: the main one to lock or floor; else all)" },
	FORMAT_FLAG,
	{},
};

const struct command freq_command = {
	.name = "freq",
	.operands = "[lock [RATE] | floor RATE | auto]",
	.summary =
		"List the clock's levels; lock it, give it a floor, or let it go",
	.flags = { flags },
	.most = 3,
	.run = run,
};
