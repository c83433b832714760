/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_DESTINATION_H
#define GPUPROF_COMMANDS_DESTINATION_H

#include "capture/sink.h"
#include "commands/command.h"

/* Where a session is saved, for start, record and save. */

extern const struct flag destination_flags[];

struct sink *destination_open(const struct arguments *arguments,
			      uint64_t flight_ns);
void destination_sum_up(const char *name, const struct tally *tally);

#endif
