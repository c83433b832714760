/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_INSPECTOR_VISIT_H
#define GPUPROF_LAYER_INSPECTOR_VISIT_H

#include "layer/inspector/compiler.h"
#include "layer/inspector/vertices.h"
#include "layer/sizes.h"

/**
 * struct visit - one call by the program, while it is under way
 * @id: the function
 * @is_outermost: it is not one that the driver makes to itself
 * @program: that it links, or 0
 * @vertices: that it draws, if they are known
 * @draw: its number in the frame, if it is a draw there
 * @query: that times it, or 0
 * @begin_ns: when that began
 * @listener: if it may compile
 */
struct visit {
	enum function id;
	bool is_outermost;
	GLuint program;
	struct vertices vertices;
	unsigned int draw;
	GLuint query;
	uint64_t begin_ns;
	struct listener listener;
};

/* It takes a letter for each argument's type, as generate.py gives them, and those. */
void visit_begin(struct visit *visit, const char *letters, ...);
void visit_draw(struct visit *visit, int mode, struct primitives primitives);
void visit_link(struct visit *visit, GLuint program);
void visit_image(const struct visit *visit, GLenum target, GLint level,
		 struct image image);
void visit_end(struct visit *visit);
void visit_frame(const struct visit *visit);

#endif
