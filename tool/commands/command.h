/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_COMMANDS_COMMAND_H
#define GPUPROF_COMMANDS_COMMAND_H

#include "base/error.h"
#include "base/parse.h"
#include "views/cell.h"

/**
 * struct flag - an option. A list of them ends with one that has no name.
 * @name: after "--"
 * @letter: after "-", or 0
 * @value: what its value is called; NULL if it takes none
 * @help: what it does
 */
struct flag {
	const char *name;
	char letter;
	const char *value;
	const char *help;
};

#define FLAGS_MAX 32
#define COMMAND_GATE_FAILED 100

/**
 * struct arguments - a command line, as the command's flags divide it
 * @command: whose
 * @values: for each flag; "" if it takes none, and NULL if it was not given
 * @operands: the rest, ended by NULL
 * @count: of those
 */
struct arguments {
	const struct command *command;
	char *values[FLAGS_MAX];
	char **operands;
	int count;
};

/**
 * struct command - one of gpuprofctl's
 * @name: as typed
 * @operands: how they are written in its usage
 * @summary: one line
 * @flags: up to three lists of options
 * @least: operands
 * @most: operands; with -1, the first ends the options and any may follow
 * @run: returns 0, fail(), or COMMAND_GATE_FAILED when it has said why
 */
struct command {
	const char *name;
	const char *operands;
	const char *summary;
	const struct flag *flags[3];
	int least;
	int most;
	int (*run)(const struct arguments *arguments);
};

/* For a command that has no other flag of its own. */
extern const struct flag format_flags[];

extern const struct command status_command, list_command, start_command,
	stop_command, record_command, mark_command, dump_command,
	frames_command, save_command, snapshot_command, freq_command,
	mem_command, summary_command, explain_command, check_command,
	diff_command, report_command, top_command, inspect_command;

int command_run(const struct command *command, int argc, char **argv);
void command_help(const struct command *command);

/* The value of the flag called @name, as in struct arguments. */
char *argument(const struct arguments *arguments, const char *name);
/* Gives it this @value, which may be NULL, unless it has one. */
void argument_default(struct arguments *arguments, const char *name,
		      char *value);
/* Puts the flag's name before the error of parsing its value. */
int argument_error(const char *name);
int argument_count(const struct arguments *arguments, const char *name,
		   uint32_t least, uint32_t most, uint32_t *count);
int argument_format(const struct arguments *arguments, enum format *format);

#define FORMAT_FLAG                                                  \
	{                                                            \
		"format", 0, "FORMAT", "text (default), json or csv" \
	}
/* Its file is read before the command runs. */
#define METRICS_FLAG                                               \
	{                                                          \
		"metrics", 0, "FILE", "your own metrics and rules" \
	}
#define FORCE_FLAG                                                    \
	{                                                             \
		"force", 'f', NULL, "replace the output if it exists" \
	}

#endif
