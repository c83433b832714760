// SPDX-License-Identifier: MIT
/* Reads the first vertices of a draw. OpenGL ES 2 cannot read a buffer back. */
#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "layer/inspector/vertices.h"
#include "layer/sizes.h"

#define VERTICES_MAX 32

/* In a buffer, from @start bytes on; or with none, in the program's memory. */
struct array {
	GLuint buffer;
	const char *start;
	GLint stride;
	GLint size;
	GLenum type;
};

static GLint buffer_integer(GLenum name)
{
	GLint value = 0;

	REAL(glGetBufferParameteriv)(GL_COPY_READ_BUFFER, name, &value);
	return value;
}

static bool can_map(uintptr_t end)
{
	return end <= (uintptr_t)buffer_integer(GL_BUFFER_SIZE) &&
	       !buffer_integer(GL_BUFFER_MAPPED) &&
	       !state_integer(GL_TRANSFORM_FEEDBACK_ACTIVE) &&
	       (!state_has("GL_EXT_buffer_storage") ||
		buffer_integer(GL_BUFFER_STORAGE_FLAGS_EXT) & GL_MAP_READ_BIT);
}

static bool read_bytes(void *to, GLuint buffer, const char *from, size_t size)
{
	const void *mapped = NULL;
	GLint bound;

	if (!buffer)
		return from && memcpy(to, from, size);
	if (state_version() < GLES_3_0)
		return false;

	bound = state_integer(GL_COPY_READ_BUFFER_BINDING);
	REAL(glBindBuffer)(GL_COPY_READ_BUFFER, buffer);
	if (can_map((uintptr_t)from + size))
		mapped = REAL(
			glMapBufferRange)(GL_COPY_READ_BUFFER, (GLintptr)from,
					  (GLsizeiptr)size, GL_MAP_READ_BIT);
	if (mapped) {
		memcpy(to, mapped, size);
		REAL(glUnmapBuffer)(GL_COPY_READ_BUFFER);
	}
	REAL(glBindBuffer)(GL_COPY_READ_BUFFER, bound);
	return mapped;
}

static size_t size_of(GLenum type)
{
	return type == GL_FIXED ? 4 : sizes_pixel(GL_RED, type);
}

static double half_value(uint16_t half)
{
	int exponent = half >> 10 & 0x1f, fraction = half & 0x3ff;
	double value = exponent == 0x1f ? (fraction ? NAN : INFINITY) :
		       exponent ? ldexp(fraction + 0x400, exponent - 25) :
				  ldexp(fraction, -24);

	return half >> 15 ? -value : value;
}

/* As it is stored, and not as it may be normalised. */
static double value_at(const char *bytes, GLenum type)
{
	union {
		int8_t byte;
		int16_t half_word;
		int32_t word;
		uint32_t bits;
		float real;
	} value = { .bits = 0 };

	memcpy(&value, bytes, size_of(type));
	switch (type) {
	case GL_FLOAT:
		return value.real;
	case GL_FIXED:
		return value.word / 65536.0;
	case GL_HALF_FLOAT:
	case GL_HALF_FLOAT_OES:
		return half_value(value.bits);
	case GL_BYTE:
		return value.byte;
	case GL_SHORT:
		return value.half_word;
	case GL_INT:
		return value.word;
	default:
		return value.bits;
	}
}

/* Returns how many it could find. It stops at one that may restart a strip. */
static size_t list_vertices(const struct vertices *vertices, int64_t *list)
{
	size_t count = MIN(MAX(vertices->count, 0), VERTICES_MAX);
	size_t size = size_of(vertices->index_type);
	char indices[VERTICES_MAX * sizeof(GLuint)];

	if (!count ||
	    (vertices->index_type &&
	     (!size || size > sizeof(GLuint) ||
	      !read_bytes(indices,
			  state_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING),
			  vertices->indices, count * size))))
		return 0;
	for (size_t i = 0; i < count; i++) {
		list[i] = size ? (int64_t)value_at(indices + i * size,
						   vertices->index_type) :
				 vertices->first + (int64_t)i;
		if (size && list[i] == (1LL << 8 * size) - 1)
			return i;
		list[i] += vertices->base;
	}
	return count;
}

static struct array array_at(GLuint location)
{
	struct array array = {
		.buffer = state_array_integer(
			location, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
		.stride = state_array_integer(location,
					      GL_VERTEX_ATTRIB_ARRAY_STRIDE),
		.size = state_array_integer(location,
					    GL_VERTEX_ATTRIB_ARRAY_SIZE),
		.type = state_array_integer(location,
					    GL_VERTEX_ATTRIB_ARRAY_TYPE),
	};
	GLint64 offset = 0;
	GLuint binding;

	REAL(glGetVertexAttribPointerv)
	(location, GL_VERTEX_ATTRIB_ARRAY_POINTER, (void **)&array.start);
	if (!array.stride)
		array.stride = array.size * (GLint)size_of(array.type);
	if (!array.buffer || state_version() < GLES_3_1)
		return array;

	binding = state_array_integer(location, GL_VERTEX_ATTRIB_BINDING);
	REAL(glGetInteger64i_v)(GL_VERTEX_BINDING_OFFSET, binding, &offset);
	REAL(glGetIntegeri_v)(GL_VERTEX_BINDING_STRIDE, binding, &array.stride);
	offset +=
		state_array_integer(location, GL_VERTEX_ATTRIB_RELATIVE_OFFSET);
	/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
	array.start = (const char *)(intptr_t)offset;
	return array;
}

/* As fields of the row that is being written. Its values have a line for each vertex. */
void vertices_put_array(const struct vertices *vertices, GLuint location)
{
	const struct array array = array_at(location);
	size_t size = size_of(array.type), count;
	char bytes[4 * sizeof(GLuint)];
	int64_t list[VERTICES_MAX];
	FILE *out = NULL;

	row_number("buffer", array.buffer);
	row_number("size", array.size);
	put_enum(row_field("format"), array.type);
	row_number("stride", array.stride);
	if (array.type == GL_INT_2_10_10_10_REV ||
	    array.type == GL_UNSIGNED_INT_2_10_10_10_REV || !size ||
	    array.size * size > sizeof(bytes) ||
	    (!array.buffer && !array.start) ||
	    (state_version() >= GLES_3_0 &&
	     state_array_integer(location, GL_VERTEX_ATTRIB_ARRAY_DIVISOR)))
		return;

	count = list_vertices(vertices, list);
	for (size_t i = 0; i < count && list[i] >= 0 &&
			   read_bytes(bytes, array.buffer,
				      array.start + list[i] * array.stride,
				      array.size * size);
	     i++) {
		out = out ?: row_field("values");
		fprintf(out, "%lld:", (long long)list[i]);
		for (GLint j = 0; j < array.size; j++)
			fprintf(out, " %.7g",
				value_at(bytes + j * size, array.type));
		fputc('\n', out);
	}
}
