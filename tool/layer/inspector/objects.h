/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_INSPECTOR_OBJECTS_H
#define GPUPROF_LAYER_INSPECTOR_OBJECTS_H

#include "layer/lookup.h"

/* What cannot be asked of OpenGL later. All zeros means "not known". */

struct image {
	GLenum format;
	GLsizei width;
	GLsizei height;
	GLsizei depth;
};

/* Each link has a number of its own, since a program's may be used again. */
struct link {
	unsigned int number;
	bool has_drawn;
};

void images_keep(GLuint texture, struct image image);
struct image images_find(GLuint texture);
unsigned int links_add(GLuint program);
struct link links_use(GLuint program);

#endif
