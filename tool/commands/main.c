// SPDX-License-Identifier: GPL-2.0
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "capture/packing.h"
#include "commands/command.h"
#include "views/text.h"

static const struct command *const commands[] = {
	&status_command, &list_command,	  &record_command,   &start_command,
	&stop_command,	 &save_command,	  &snapshot_command, &mark_command,
	&dump_command,	 &frames_command, &summary_command,  &explain_command,
	&report_command, &top_command,	  &check_command,    &diff_command,
	&freq_command,	 &mem_command,	  &inspect_command,
};

static void list_commands(void)
{
	puts("Usage: gpuprofctl COMMAND [OPTION...]\n\nProfiles a GPU, through the gpuprof module.\n");
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		printf("  %-10s%s\n", commands[i]->name, commands[i]->summary);
	puts("\n'gpuprofctl COMMAND --help' lists a command's options.");
}

static const struct command *find(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++) {
		if (!strcasecmp(name, commands[i]->name))
			return commands[i];
	}
	error_set("'%s' is not a command: see 'gpuprofctl --help'", name);
	return NULL;
}

static int run(int argc, char **argv)
{
	const struct command *command;

	if (argc < 2)
		return command_run(&status_command, argc, argv);

	if (!strcasecmp(argv[1], "--version")) {
		printf("gpuprofctl " VERSION
		       ", for captures of format versions 1 to %d\n",
		       PACKING_VERSION);
		return 0;
	}
	if (!strcasecmp(argv[1], "help") || !strcasecmp(argv[1], "--help") ||
	    !strcmp(argv[1], "-h")) {
		command = argc > 2 ? find(argv[2]) : NULL;
		if (command)
			command_help(command);
		else if (argc == 2)
			list_commands();
		return command || argc == 2 ? 0 : -1;
	}

	command = find(argv[1]);
	return command ? command_run(command, argc - 1, argv + 1) : -1;
}

int main(int argc, char **argv)
{
	static char buffer[1 << 16];
	int err;

	/* What is written is UTF-8, whatever the board's locale. */
	setlocale(LC_CTYPE, "C.UTF-8");
	setvbuf(stdout, buffer, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF,
		sizeof(buffer));
	setvbuf(stderr, NULL, _IOLBF, 0);

	err = run(argc, argv);
	if (!err && (fflush(stdout) || ferror(stdout)))
		err = fail("cannot write to standard output: %m");
	if (err == COMMAND_GATE_FAILED)
		return EXIT_FAILURE;
	if (err)
		text_notice("%s", error_text());
	return err ? EXIT_ERROR : 0;
}
