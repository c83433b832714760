/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_INSPECTOR_VERTICES_H
#define GPUPROF_LAYER_INSPECTOR_VERTICES_H

#include "layer/inspector/state.h"

/* A draw's arguments. With no @index_type, it has no indices. */
struct vertices {
	GLint first;
	GLsizei count;
	GLenum index_type;
	const void *indices;
	GLint base;
};

void vertices_put_array(const struct vertices *vertices, GLuint location);

#endif
