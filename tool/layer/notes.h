/* SPDX-License-Identifier: MIT */
/* What the wrappers tell of their arguments, as generate.py has them do. */
#ifndef GPUPROF_LAYER_NOTES_H
#define GPUPROF_LAYER_NOTES_H

#include "layer/lookup.h"

#define KNOWN (1ULL << 32)

/* What is known of a thread's context. It is forgotten when that may have changed. */
struct context {
	uint64_t program; /* with KNOWN, once it is */
	bool is_vg;
	bool is_desktop;
	GLuint told_program;
	uint32_t told_round;
};

extern __thread struct context context;
extern atomic_bool binds_unpack_buffers __attribute__((visibility("hidden")));

static inline void on_use_program(GLuint program)
{
	context.program = KNOWN | program;
}

static inline void on_bind_buffer(GLenum target)
{
	if (target == GL_PIXEL_UNPACK_BUFFER)
		binds_unpack_buffers = true;
}

void on_make_current(const void *egl_context);
void on_swap(void);
void on_draw(GLenum mode, GLsizei count, GLsizei instances);
void on_multi_draw(GLenum mode, const GLsizei *counts, GLsizei draws);
void on_opaque_draw(void);
void on_immediate_draw(void);
void on_vg(void);
void on_path(int modes);
void on_texture(bool has_data, int64_t bytes);
void on_pixels(bool has_data, GLenum format, GLenum type, GLsizei width,
	       GLsizei height, GLsizei depth);
void on_buffer(bool has_data, int64_t bytes);
void on_compile(GLsizei count);
void on_link(GLuint program);

#endif
