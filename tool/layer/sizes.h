/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_SIZES_H
#define GPUPROF_LAYER_SIZES_H

#include "gl_types.h"
#include "gpuprof_marks.h"

/* @sum is that of points, lines or triangles; GPUPROF_SUMS if that is not known. */
struct primitives {
	enum gpuprof_sum sum;
	uint64_t count;
};

struct primitives sizes_primitives(GLenum mode, const GLsizei *vertices,
				   GLsizei draws, GLsizei instances);
unsigned int sizes_pixel(GLenum format, GLenum type);

#endif
