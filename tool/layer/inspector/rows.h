/* SPDX-License-Identifier: MIT */
/*
 * What the inspector tells gpuprofctl, on the socket that GPUPROF_INSPECT names
 * after the frame's number, as in "17,5".
 *
 * It is rows of fields. A field is "name=value" and a NUL, and an empty one ends a
 * row. Each row's first is its "type". docs/inspect.md has the types and their fields.
 */
#ifndef GPUPROF_LAYER_INSPECTOR_ROWS_H
#define GPUPROF_LAYER_INSPECTOR_ROWS_H

#include <stdio.h>

#include "layer/lookup.h"

/* From row_begin() to row_end(), other threads' rows wait. */
bool rows_open(int fd);
void row_begin(const char *type);
FILE *row_field(const char *name);
void row_text(const char *name, const char *text);
void row_number(const char *name, int64_t number);
void row_end(void);
void rows_wait(void);

void put_enum(FILE *out, GLenum value);
void put_mode(FILE *out, GLenum mode);

#endif
