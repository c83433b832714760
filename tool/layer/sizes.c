// SPDX-License-Identifier: MIT
/* How much an OpenGL call asks for. */
#include <sys/param.h>

#include "layer/base.h"
#include "layer/sizes.h"

/* The first primitive takes @least vertices, and each after it @step more. */
static const struct shape {
	uint8_t sum;
	uint8_t least;
	uint8_t step;
	uint8_t each;
} shapes[] = {
	[GL_POINTS] = { GPUPROF_SUM_POINTS, 1, 1, 1 },
	[GL_LINES] = { GPUPROF_SUM_LINES, 2, 2, 1 },
	[GL_LINE_LOOP] = { GPUPROF_SUM_LINES, 2, 1, 1 },
	[GL_LINE_STRIP] = { GPUPROF_SUM_LINES, 2, 1, 1 },
	[GL_TRIANGLES] = { GPUPROF_SUM_TRIANGLES, 3, 3, 1 },
	[GL_TRIANGLE_STRIP] = { GPUPROF_SUM_TRIANGLES, 3, 1, 1 },
	[GL_TRIANGLE_FAN] = { GPUPROF_SUM_TRIANGLES, 3, 1, 1 },
	[GL_QUADS] = { GPUPROF_SUM_TRIANGLES, 4, 4, 2 },
	[GL_QUAD_STRIP] = { GPUPROF_SUM_TRIANGLES, 4, 2, 2 },
	[GL_POLYGON] = { GPUPROF_SUM_TRIANGLES, 3, 1, 1 },
	[GL_LINES_ADJACENCY] = { GPUPROF_SUM_LINES, 4, 4, 1 },
	[GL_LINE_STRIP_ADJACENCY] = { GPUPROF_SUM_LINES, 4, 1, 1 },
	[GL_TRIANGLES_ADJACENCY] = { GPUPROF_SUM_TRIANGLES, 6, 6, 1 },
	[GL_TRIANGLE_STRIP_ADJACENCY] = { GPUPROF_SUM_TRIANGLES, 6, 2, 1 },
};

struct primitives sizes_primitives(GLenum mode, const GLsizei *vertices,
				   GLsizei draws, GLsizei instances)
{
	const struct shape *shape;
	uint64_t count = 0;

	if (mode >= ARRAY_SIZE(shapes) || !vertices)
		return (struct primitives){ GPUPROF_SUMS, 0 };

	shape = &shapes[mode];
	for (GLsizei i = 0; i < draws; i++) {
		if (vertices[i] >= shape->least)
			count += (vertices[i] - shape->least) / shape->step +
				 1 + (mode == GL_LINE_LOOP);
	}
	return (struct primitives){ shape->sum,
				    count * shape->each * MAX(instances, 0) };
}

static unsigned int components(GLenum format)
{
	switch (format) {
	case GL_RED ... GL_ALPHA:
	case GL_RED_INTEGER:
	case GL_LUMINANCE:
	case GL_DEPTH_COMPONENT:
	case GL_STENCIL_INDEX:
		return 1;
	case GL_RG:
	case GL_RG_INTEGER:
	case GL_LUMINANCE_ALPHA:
		return 2;
	case GL_RGB:
	case GL_RGB_INTEGER:
	case GL_BGR:
	case GL_SRGB:
		return 3;
	case GL_RGBA:
	case GL_RGBA_INTEGER:
	case GL_BGRA:
	case GL_SRGB_ALPHA:
		return 4;
	default:
		return 0;
	}
}

/* In bytes; 0 if it is not known. */
unsigned int sizes_pixel(GLenum format, GLenum type)
{
	switch (type) {
	case GL_BYTE:
	case GL_UNSIGNED_BYTE:
		return components(format);
	case GL_SHORT:
	case GL_UNSIGNED_SHORT:
	case GL_HALF_FLOAT:
	case GL_HALF_FLOAT_OES:
		return 2 * components(format);
	case GL_INT ... GL_FLOAT:
		return 4 * components(format);
	case GL_UNSIGNED_SHORT_4_4_4_4:
	case GL_UNSIGNED_SHORT_5_5_5_1:
	case GL_UNSIGNED_SHORT_5_6_5 ... GL_UNSIGNED_SHORT_1_5_5_5_REV:
		return 2;
	case GL_UNSIGNED_INT_8_8_8_8:
	case GL_UNSIGNED_INT_10_10_10_2:
	case GL_UNSIGNED_INT_8_8_8_8_REV:
	case GL_UNSIGNED_INT_2_10_10_10_REV:
	case GL_UNSIGNED_INT_10F_11F_11F_REV:
	case GL_UNSIGNED_INT_5_9_9_9_REV:
	case GL_UNSIGNED_INT_24_8:
		return 4;
	case GL_FLOAT_32_UNSIGNED_INT_24_8_REV:
		return 8;
	default:
		return 0;
	}
}
