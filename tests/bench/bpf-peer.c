// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: bpf-peer OBJECT PROGRAM COMMAND
 *
 * Runs the shell's COMMAND with PROGRAM attached, and then prints how many
 * records it stored. Exits with 3 if this kernel cannot attach such a program.
 */
#include <bpf/libbpf.h>
#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define ENOTSUPP 524

static int ignore(void *context, void *record, size_t size)
{
	return 0;
}

int main(int argc, char **argv)
{
	struct bpf_object *object = argc == 4 ? bpf_object__open(argv[1]) :
						NULL;
	struct bpf_program *program = NULL;
	struct ring_buffer *ring;

	if (!object)
		errx(2, "usage: bpf-peer OBJECT PROGRAM COMMAND");
	while ((program = bpf_object__next_program(object, program)))
		bpf_program__set_autoload(
			program, !strcmp(bpf_program__name(program), argv[2]));
	if (bpf_object__load(object))
		err(1, "load");

	ring = ring_buffer__new(bpf_object__find_map_fd_by_name(object, "ring"),
				ignore, NULL, NULL);
	if (!ring || !bpf_program__attach(
			     bpf_object__find_program_by_name(object, argv[2])))
		err(errno == ENOTSUPP ? 3 : 1, "attach");
	if (system(argv[3]))
		errx(1, "the command failed");
	printf("%d\n", ring_buffer__consume(ring));
	return 0;
}
