/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_LISTING_H
#define GPUPROF_COMMANDS_LISTING_H

#include "commands/criteria.h"
#include "model/sample.h"
#include "model/slowest.h"

/**
 * struct listing - the frames that a command is to show
 * @put: shows one. The caller sets the members up to @sample, and zeros the rest.
 * @data: for that
 * @only_late: the others are left out
 * @sample: if there is one, it is offered every frame before any is shown
 * @query: that they must meet, or NULL
 * @number: that they must have, or 0
 * @slowest: those that are shown at the end; with no most, in their order
 * @selected: frames that met the criteria
 * @unjudged: of those, how many cannot be told to be late or not
 * @shown: frames that were put
 */
struct listing {
	int (*put)(void *data, const struct frame *frame);
	void *data;
	bool only_late;
	struct sample *sample;

	struct query *query;
	uint32_t number;
	struct slowest slowest;
	uint64_t selected;
	uint64_t unjudged;
	uint64_t shown;
};

extern const struct flag listing_flags[];

int listing_run(struct listing *listing, const struct arguments *arguments);

#endif
