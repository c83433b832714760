/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_OUTPUT_H
#define GPUPROF_CAPTURE_OUTPUT_H

#include <stdio.h>

#include "base/util.h"

/**
 * struct output - a file being written, which replaces nothing until it is kept
 * @file: where to write
 * @name: for messages
 * @path: NULL unless it is a regular file that was made here
 * @draft: where it is until it is kept, if @path exists already
 * @kept: output_keep() has succeeded
 */
struct output {
	FILE *file;
	const char *name;
	char *path;
	char *draft;
	bool kept;
};

int output_check_apart(const char *path, char *const *inputs);
int output_check_way(const char *path);
int output_open(struct output *output, const char *path, bool replace);
int output_open_as(struct output *output, const char *path, const char *draft);
int output_open_capture(struct output *output, const char *path, bool replace);
char *output_full_path(const struct output *output);
int output_keep(struct output *output);
int output_flush(struct output *output);
int output_sync(struct output *output);
int output_close(struct output *output, int err);

#endif
