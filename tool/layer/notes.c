// SPDX-License-Identifier: MIT
/* Adds up what OpenGL and OpenVG are asked for. It asks them nothing that could be an error. */
#include <string.h>

#include "layer/notes.h"
#include "layer/sizes.h"
#include "layer/tally.h"

#define VG_STROKE_PATH 1
#define VG_FILL_PATH 2

#define CALL_BITS (SUM_BIT(CALLS) | SUM_BIT(STATE_CHANGES))
#define PRIMITIVE_BITS (SUM_BIT(POINTS) | SUM_BIT(LINES) | SUM_BIT(TRIANGLES))
#define COMMON_BITS                                                       \
	(CALL_BITS | SUM_BIT(DRAWS) | SUM_BIT(TEXTURE_UPLOADS) |          \
	 SUM_BIT(TEXTURE_BYTES) | SUM_BIT(DRAW_NS) | SUM_BIT(UPLOAD_NS) | \
	 SUM_BIT(SUBMIT_NS) | SUM_BIT(SWAP_NS) | SUM_BIT(FINISH_NS))
#define GL_BITS                                                       \
	(COMMON_BITS | PRIMITIVE_BITS | SUM_BIT(BUFFER_UPLOADS) |     \
	 SUM_BIT(BUFFER_BYTES) | SUM_BIT(COMPILES) | SUM_BIT(LINKS) | \
	 SUM_BIT(COMPILE_NS) | SUM_BIT(LINK_NS) | GPUPROF_KNOWS_PROGRAMS)
#define VG_BITS \
	(COMMON_BITS | SUM_BIT(PATHS) | SUM_BIT(FILLS) | SUM_BIT(STROKES))

__thread struct context context;
atomic_bool binds_unpack_buffers;
static atomic_bool has_linked;

/* Before the call, which sets EGL's error anew. */
void on_make_current(const void *egl_context)
{
	int api = egl_context ? REAL(eglQueryAPI)() : 0;

	context = (struct context){ .is_vg = api == EGL_OPENVG_API,
				    .is_desktop = api == EGL_OPENGL_API };
	if (api)
		tally_know(context.is_vg ? VG_BITS : GL_BITS);
}

/* Only the heavy calls of the desktop's OpenGL have wrappers. */
void on_swap(void)
{
	if (context.is_desktop)
		tally_doubt(CALL_BITS);
}

/* Of OpenGL ES; and for the desktop's, the latest. */
static int major_version(void)
{
	const char *version = (const char *)REAL(glGetString)(GL_VERSION);

	if (!version || strstr(version, "OpenGL ES-C"))
		return 1;
	return strstr(version, "OpenGL ES 2") ? 2 : 3;
}

static GLint integer(GLenum name, int since_version)
{
	GLint value = 0;

	if (major_version() >= since_version)
		REAL(glGetIntegerv)(name, &value);
	return value;
}

static void note_program(void)
{
	GLuint program;

	if (!context.program)
		on_use_program(has_linked ? integer(GL_CURRENT_PROGRAM, 2) : 0);
	program = context.program;
	if (program && (program != context.told_program ||
			context.told_round != tally_round)) {
		context.told_program = program;
		context.told_round = tally_round;
		tally_add_program(program);
	}
}

static void note_draw(struct primitives primitives)
{
	if (primitives.sum == GPUPROF_SUMS)
		tally_doubt(PRIMITIVE_BITS);
	else
		tally_add(primitives.sum, primitives.count);
	note_program();
}

void on_draw(GLenum mode, GLsizei count, GLsizei instances)
{
	note_draw(sizes_primitives(mode, &count, 1, instances));
}

void on_multi_draw(GLenum mode, const GLsizei *counts, GLsizei draws)
{
	note_draw(sizes_primitives(mode, counts, draws, 1));
}

/* Its size is in the GPU's memory. */
void on_opaque_draw(void)
{
	note_draw((struct primitives){ .sum = GPUPROF_SUMS });
}

/* Nothing may be asked before glEnd(). */
void on_immediate_draw(void)
{
	tally_doubt(PRIMITIVE_BITS | GPUPROF_KNOWS_PROGRAMS);
}

void on_vg(void)
{
	tally_know(VG_BITS);
}

void on_path(int modes)
{
	tally_add(GPUPROF_SUM_PATHS, 1);
	tally_add(GPUPROF_SUM_FILLS, !!(modes & VG_FILL_PATH));
	tally_add(GPUPROF_SUM_STROKES, !!(modes & VG_STROKE_PATH));
}

/* Each sum of uploads is followed by that of their @bytes, which are negative if not known. */
static void note_upload(enum gpuprof_sum sum, int64_t bytes)
{
	tally_add(sum, 1);
	if (bytes < 0)
		tally_doubt(1U << (sum + 1));
	else
		tally_add(sum + 1, bytes);
}

/* With no data it only makes room, unless that means the start of a buffer. */
void on_texture(bool has_data, int64_t bytes)
{
	if (has_data || (binds_unpack_buffers && !context.is_vg &&
			 integer(GL_PIXEL_UNPACK_BUFFER_BINDING, 3)))
		note_upload(GPUPROF_SUM_TEXTURE_UPLOADS, bytes);
}

void on_pixels(bool has_data, GLenum format, GLenum type, GLsizei width,
	       GLsizei height, GLsizei depth)
{
	uint64_t size = sizes_pixel(format, type);

	on_texture(has_data,
		   size ? (int64_t)(size * width * height * depth) : -1);
}

void on_buffer(bool has_data, int64_t bytes)
{
	if (has_data)
		note_upload(GPUPROF_SUM_BUFFER_UPLOADS, bytes);
}

void on_compile(GLsizei count)
{
	tally_add(GPUPROF_SUM_COMPILES, count > 0 ? count : 0);
}

void on_link(GLuint program)
{
	has_linked = true;
	tally_add(GPUPROF_SUM_LINKS, 1);
}
