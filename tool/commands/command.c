// SPDX-License-Identifier: GPL-2.0
/* A command's line and its help, both from its list of flags. */
#include <ctype.h>
#include <getopt.h>
#include <string.h>

#include "commands/command.h"
#include "model/definitions.h"

#define HELP 'h'
#define FIRST_FLAG 256

const struct flag format_flags[] = { FORMAT_FLAG, {} };

/* The command's flag number @index; NULL past the last. */
static const struct flag *flag_at(const struct command *command, size_t index)
{
	for (size_t list = 0; list < ARRAY_SIZE(command->flags); list++) {
		for (const struct flag *flag = command->flags[list];
		     flag && flag->name; flag++) {
			if (!index--)
				return flag;
		}
	}
	return NULL;
}

void command_help(const struct command *command)
{
	const struct flag *flag;

	printf("Usage: gpuprofctl %s%s%s%s\n\n%s.\n", command->name,
	       command->flags[0] ? " [OPTION...]" : "",
	       *command->operands ? " " : "", command->operands,
	       command->summary);
	if (command->flags[0])
		putchar('\n');

	for (size_t i = 0; (flag = flag_at(command, i)); i++) {
		int width = flag->letter ? printf("  -%c, ", flag->letter) :
					   printf("      ");

		width += printf("--%s %s", flag->name,
				flag->value ? flag->value : "");
		printf("%*s%s\n", 26 - width, "", flag->help);
	}
}

char *argument(const struct arguments *arguments, const char *name)
{
	const struct flag *flag;

	for (size_t i = 0; (flag = flag_at(arguments->command, i)); i++) {
		if (!strcmp(flag->name, name))
			return arguments->values[i];
	}
	return NULL;
}

void argument_default(struct arguments *arguments, const char *name,
		      char *value)
{
	const struct flag *flag;

	for (size_t i = 0; (flag = flag_at(arguments->command, i)); i++) {
		if (!strcmp(flag->name, name) && !arguments->values[i])
			arguments->values[i] = value;
	}
}

int argument_error(const char *name)
{
	return fail("--%s: %s", name, error_text());
}

/* Leaves *@count alone if the flag was not given. */
int argument_count(const struct arguments *arguments, const char *name,
		   uint32_t least, uint32_t most, uint32_t *count)
{
	const char *text = argument(arguments, name);

	return text && parse_count(text, least, most, count) ?
		       argument_error(name) :
		       0;
}

int argument_format(const struct arguments *arguments, enum format *format)
{
	static const char *const names[] = {
		[FORMAT_TEXT] = "text", [FORMAT_JSON] = "json", [FORMAT_CSV] = "csv"
	};
	const char *text = argument(arguments, "format");
	int choice = text ? parse_choice(text, names, ARRAY_SIZE(names)) :
			    FORMAT_TEXT;

	if (choice < 0)
		return argument_error("format");
	*format = choice;
	return 0;
}

static void describe_flags(const struct command *command,
			   struct option *options, char *letters)
{
	const struct flag *flag;
	size_t i;

	letters = stpcpy(letters, command->most < 0 ? "+:h" : ":h");
	for (i = 0; (flag = flag_at(command, i)); i++) {
		options[i] = (struct option){ flag->name, !!flag->value, NULL,
					      flag->letter ?
						      flag->letter :
						      FIRST_FLAG + (int)i };
		if (flag->letter)
			letters += sprintf(letters, "%c%s", flag->letter,
					   flag->value ? ":" : "");
	}
	options[i] = (struct option){ "help", no_argument, NULL, HELP };
}

/* getopt minds letter case. If @word is a flag but for that, lowers it. */
static bool lower_flag(char *word)
{
	bool changed = false;

	for (char *c = word; !strncmp(word, "--", 2) && *c && *c != '='; c++) {
		changed |= isupper((unsigned char)*c);
		*c = (char)tolower((unsigned char)*c);
	}
	return changed;
}

/* Whether its value is in our own words, and is not the name of something. */
static bool is_typed(const struct flag *flag)
{
	return strcmp(flag->value, "FILE") != 0 &&
	       strcmp(flag->value, "NAME") != 0 &&
	       strcmp(flag->value, "MARK") != 0;
}

/* Returns 0, HELP, or fail(). */
static int parse(struct arguments *arguments, int argc, char **argv)
{
	const char *name = arguments->command->name;
	struct option options[FLAGS_MAX + 2] = {};
	char letters[2 * FLAGS_MAX + 4];
	int code;

	describe_flags(arguments->command, options, letters);
	optind = 0;
	while ((code = getopt_long(argc, argv, letters, options, NULL)) != -1 &&
	       code != HELP) {
		size_t i = 0;

		if (code == '?' && !optopt && lower_flag(argv[optind - 1])) {
			optind--;
			continue;
		}
		if (code == ':')
			return fail(
				"%s needs a value: see 'gpuprofctl %s --help'",
				argv[optind - 1], name);
		if (code == '?' && isgraph(optopt & 0xff) &&
		    optopt < FIRST_FLAG &&
		    strncmp(argv[optind - 1], "--", 2) != 0)
			return fail(
				"%s has no option -%c: see 'gpuprofctl %s --help'",
				name, optopt, name);
		if (code == '?')
			return fail(
				"%s has no option %s: see 'gpuprofctl %s --help'",
				name, argv[optind - 1], name);

		while (options[i].val != code)
			i++;
		if (arguments->values[i] && optarg)
			return fail("--%s is given twice", options[i].name);
		if (optarg && is_typed(flag_at(arguments->command, i)))
			parse_mend_spaces(optarg);
		arguments->values[i] = optarg ? optarg : "";
	}
	arguments->operands = argv + optind;
	arguments->count = argc - optind;
	return code == HELP ? HELP : 0;
}

static int run(const struct arguments *arguments)
{
	const char *metrics = argument(arguments, "metrics");
	int result = metrics ? definitions_load(metrics) : 0;

	if (!result)
		result = arguments->command->run(arguments);
	if (metrics)
		definitions_unload();
	return result;
}

/* @argv begins with the command's name. */
int command_run(const struct command *command, int argc, char **argv)
{
	struct arguments arguments = { .command = command };
	int result = parse(&arguments, argc, argv);

	if (result == HELP) {
		command_help(command);
		return 0;
	}
	if (result)
		return -1;

	if (arguments.count < command->least)
		return fail("%s needs %s: see 'gpuprofctl %s --help'",
			    command->name, command->operands, command->name);
	if (command->most >= 0 && arguments.count > command->most)
		return fail("%s does not take '%s': see 'gpuprofctl %s --help'",
			    command->name, arguments.operands[command->most],
			    command->name);
	return run(&arguments);
}
