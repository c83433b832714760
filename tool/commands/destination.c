// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>

#include "commands/destination.h"
#include "recorder/flight.h"
#include "recorder/log.h"
#include "views/text.h"

#define LEAST_BYTES 10000

const struct flag destination_flags[] = {
	{ "output", 'o', "FILE",
	  "the capture (default: gpuprof-DATE-TIME.gpc)" },
	FORCE_FLAG,
	{ "rotate", 0, "SIZE",
	  "write numbered files of this size beside FILE, as in 64MB" },
	{ "max-disk", 0, "SIZE",
	  "keep the worst or newest numbered files that fit in this" },
	{},
};

static int argument_size(const struct arguments *arguments, const char *name,
			 uint64_t *bytes)
{
	const char *text = argument(arguments, name);

	return text && parse_size(text, LEAST_BYTES, bytes) ?
		       argument_error(name) :
		       0;
}

static int check(const struct arguments *arguments, uint64_t flight_ns,
		 uint64_t piece_bytes, uint64_t cap_bytes)
{
	if (flight_ns && piece_bytes)
		return fail(
			"--flight writes only what matters, and --rotate everything: choose one");
	if (!flight_ns && argument(arguments, "trigger"))
		return fail("--trigger needs --flight, as in --flight 10s");
	if (cap_bytes && !flight_ns && !piece_bytes)
		return fail(
			"--max-disk is for numbered files: add --rotate or --flight");
	if (cap_bytes && cap_bytes < 2 * piece_bytes)
		return fail(
			"--max-disk must hold two files of the size of --rotate");
	return 0;
}

/* With a @flight_ns, it is a flight recorder. */
struct sink *destination_open(const struct arguments *arguments,
			      uint64_t flight_ns)
{
	const char *path = argument(arguments, "output");
	uint64_t piece_bytes = 0, cap_bytes = 0;

	if (argument_size(arguments, "rotate", &piece_bytes) ||
	    argument_size(arguments, "max-disk", &cap_bytes) ||
	    check(arguments, flight_ns, piece_bytes, cap_bytes))
		return NULL;

	if (flight_ns)
		return sink_for_flight(path ? path : "gpuprof", flight_ns,
				       argument(arguments, "trigger"),
				       cap_bytes ? cap_bytes :
						   FLIGHT_CAP_BYTES);
	if (piece_bytes)
		return sink_for_log(path ? path : "gpuprof", piece_bytes,
				    cap_bytes);
	return sink_for_file(path, argument(arguments, "force"), true);
}

/* With no @name, not all that was recorded was meant to be saved. */
void destination_sum_up(const char *name, const struct tally *tally)
{
	if (name && !tally->opened)
		text_notice("%s holds no records: the window never opened",
			    name);
	else if (name)
		text_notice("saved %" PRIu64 " frames and %" PRIu64
			    " jobs to %s",
			    tally->frames, tally->jobs, name);
	if (tally->lost)
		text_notice(
			"%" PRIu64
			" records were lost: 'gpuprofctl dump' shows where; --buffer-kb may help",
			tally->lost);
	if (tally->throttled)
		text_notice(TALLY_THROTTLED);
}
