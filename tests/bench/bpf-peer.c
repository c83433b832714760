// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: bpf-peer OBJECT PREFIX COMMAND
 *
 * Runs the shell's COMMAND with the programs whose names begin so, and then prints
 * how many records they stored. Exits with 3 if this kernel cannot attach such a program.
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
		errx(2, "usage: bpf-peer OBJECT PREFIX COMMAND");
	while ((program = bpf_object__next_program(object, program)))
		bpf_program__set_autoload(program,
					  !strncmp(bpf_program__name(program),
						   argv[2], strlen(argv[2])));
	if (bpf_object__load(object))
		err(1, "load");

	ring = ring_buffer__new(bpf_object__find_map_fd_by_name(object, "ring"),
				ignore, NULL, NULL);
	if (!ring)
		err(1, "ring");
	while ((program = bpf_object__next_program(object, program))) {
		if (bpf_program__autoload(program) &&
		    !bpf_program__attach(program))
			err(errno == ENOTSUPP ? 3 : 1, "attach");
	}
	if (system(argv[3]))
		errx(1, "the command failed");
	printf("%d\n", ring_buffer__consume(ring));
	return 0;
}
