// SPDX-License-Identifier: MIT
/* A program's source, which is gone once its shaders are detached; and its inputs at a draw. */
#include <stdlib.h>
#include <string.h>

#include "layer/inspector/program.h"

#define NAME_BYTES 256
#define SHADERS_MAX 8
/* Of an array of uniforms. */
#define ELEMENTS_MAX 32

static GLint program_integer(GLuint program, GLenum name)
{
	GLint value = 0;

	REAL(glGetProgramiv)(program, name, &value);
	return value;
}

static GLint shader_integer(GLuint shader, GLenum name)
{
	GLint value = 0;

	REAL(glGetShaderiv)(shader, name, &value);
	return value;
}

static void put_fetched(const char *field, GLuint object, GLint size,
			void (*get)(GLuint, GLsizei, GLsizei *, GLchar *))
{
	char *text = size > 0 ? calloc(1, size + 1) : NULL;

	if (text) {
		get(object, size, NULL, text);
		row_text(field, text);
	}
	free(text);
}

void program_put_link(GLuint program, unsigned int link)
{
	GLuint shaders[SHADERS_MAX];
	GLsizei count = 0;

	row_begin("program");
	row_number("link", link);
	row_number("program", program);
	put_fetched("log", program,
		    program_integer(program, GL_INFO_LOG_LENGTH),
		    REAL(glGetProgramInfoLog));
	row_end();

	REAL(glGetAttachedShaders)(program, SHADERS_MAX, &count, shaders);
	for (GLsizei i = 0; i < count; i++) {
		row_begin("shader");
		row_number("link", link);
		put_enum(row_field("stage"),
			 shader_integer(shaders[i], GL_SHADER_TYPE));
		put_fetched("source", shaders[i],
			    shader_integer(shaders[i], GL_SHADER_SOURCE_LENGTH),
			    REAL(glGetShaderSource));
		put_fetched("log", shaders[i],
			    shader_integer(shaders[i], GL_INFO_LOG_LENGTH),
			    REAL(glGetShaderInfoLog));
		row_end();
	}
}

/* What is not here is one integer: a boolean, a sampler or an image. */
static const struct shape {
	GLenum type;
	GLenum element;
	int count;
} shapes[] = {
#define VECTORS(of)                                                \
	{ of, of, 1 }, { of##_VEC2, of, 2 }, { of##_VEC3, of, 3 }, \
	{                                                          \
		of##_VEC4, of, 4                                   \
	}
#define MATRIX(size, count)                         \
	{                                           \
		GL_FLOAT_MAT##size, GL_FLOAT, count \
	}
	VECTORS(GL_FLOAT), VECTORS(GL_INT), VECTORS(GL_UNSIGNED_INT),
	VECTORS(GL_BOOL),  MATRIX(2, 4),    MATRIX(3, 9),
	MATRIX(4, 16),	   MATRIX(2x3, 6),  MATRIX(2x4, 8),
	MATRIX(3x2, 6),	   MATRIX(3x4, 12), MATRIX(4x2, 8),
	MATRIX(4x3, 12),
};

static struct shape shape_of(GLenum type)
{
	for (size_t i = 0; i < ARRAY_SIZE(shapes); i++) {
		if (shapes[i].type == type)
			return shapes[i];
	}
	return (struct shape){ type, GL_INT, 1 };
}

static void put_uniform(GLuint program, unsigned int draw, const char *name,
			GLenum type)
{
	GLint location = REAL(glGetUniformLocation)(program, name);
	const struct shape shape = shape_of(type);
	union {
		GLfloat reals[16];
		GLint integers[16];
		GLuint counts[16];
	} value = {};
	FILE *out;

	row_begin("uniform");
	row_number("draw", draw);
	row_text("name", name);
	put_enum(row_field("kind"), type);
	/* One that is in a block has no location, and its value is in a buffer. */
	if (location < 0) {
		row_end();
		return;
	}

	if (shape.element == GL_FLOAT)
		REAL(glGetUniformfv)(program, location, value.reals);
	else if (shape.element == GL_UNSIGNED_INT)
		REAL(glGetUniformuiv)(program, location, value.counts);
	else
		REAL(glGetUniformiv)(program, location, value.integers);
	out = row_field("value");
	for (int i = 0; i < shape.count; i++) {
		fputs(i ? " " : "", out);
		if (shape.element == GL_FLOAT)
			fprintf(out, "%g", value.reals[i]);
		else
			fprintf(out,
				shape.element == GL_UNSIGNED_INT ? "%u" : "%d",
				value.integers[i]);
	}
	row_end();
	state_put_texture(draw, name, type, value.integers[0]);
}

static void put_uniforms(GLuint program, unsigned int draw, GLuint index)
{
	char name[NAME_BYTES + 8] = "", *end;
	GLenum type = 0;
	GLint size = 0;

	REAL(glGetActiveUniform)
	(program, index, NAME_BYTES, NULL, &size, &type, name);
	end = name + strlen(name);
	if (size > 1 && end > name + 3 && !strcmp(end - 3, "[0]"))
		end -= 3;
	for (int i = 0; i < size && i < ELEMENTS_MAX; i++) {
		if (size > 1)
			sprintf(end, "[%d]", i);
		put_uniform(program, draw, name, type);
	}
}

static void put_attribute(GLuint program, unsigned int draw, GLuint index,
			  const struct vertices *vertices)
{
	char name[NAME_BYTES] = "";
	GLint size, location;
	GLenum type = 0;

	REAL(glGetActiveAttrib)
	(program, index, NAME_BYTES, NULL, &size, &type, name);
	location = REAL(glGetAttribLocation)(program, name);
	if (location < 0)
		return;

	row_begin("attribute");
	row_number("draw", draw);
	row_text("name", name);
	put_enum(row_field("kind"), type);
	row_number("location", location);
	if (state_array_integer(location, GL_VERTEX_ATTRIB_ARRAY_ENABLED))
		vertices_put_array(vertices, location);
	row_end();
}

void program_put_inputs(GLuint program, unsigned int draw,
			const struct vertices *vertices)
{
	GLint uniforms = program_integer(program, GL_ACTIVE_UNIFORMS);
	GLint attributes = program_integer(program, GL_ACTIVE_ATTRIBUTES);

	for (GLint i = 0; i < uniforms; i++)
		put_uniforms(program, draw, i);
	for (GLint i = 0; i < attributes; i++)
		put_attribute(program, draw, i, vertices);
}
