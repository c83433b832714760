// SPDX-License-Identifier: MIT
/* Asks OpenGL ES what a draw is drawn with. */
#include <string.h>

#include "layer/inspector/state.h"

/* As in 31 for OpenGL ES 3.1. It is 0 for OpenGL ES 1, the desktop's, and no context. */
int state_version(void)
{
	static const char prefix[] = "OpenGL ES ";
	const char *text = (const char *)REAL(glGetString)(GL_VERSION);

	if (!text || strncmp(text, prefix, strlen(prefix)) != 0)
		return 0;
	text += strlen(prefix);
	return (text[0] - '0') * 10 + text[2] - '0';
}

bool state_has(const char *extension)
{
	const char *at = (const char *)REAL(glGetString)(GL_EXTENSIONS);

	while (at && (at = strstr(at, extension))) {
		at += strlen(extension);
		if (*at == ' ' || !*at)
			return true;
	}
	return false;
}

GLint state_integer(GLenum name)
{
	GLint value = 0;

	REAL(glGetIntegerv)(name, &value);
	return value;
}

GLint state_array_integer(GLuint location, GLenum name)
{
	GLint value = 0;

	REAL(glGetVertexAttribiv)(location, name, &value);
	return value;
}

static void put_setting(FILE *out, const char *before, GLenum name)
{
	GLint value = state_integer(name);

	fputs(before, out);
	if (value == GL_ZERO || value == GL_ONE)
		fputs(value ? "GL_ONE" : "GL_ZERO", out);
	else
		put_enum(out, value);
}

/* Returns the field if that is on, for the rest to be written. */
static FILE *put_switch(const char *field, GLenum name)
{
	FILE *out = row_field(field);

	if (REAL(glIsEnabled)(name))
		return out;
	fputs("off", out);
	return NULL;
}

static void put_blend(FILE *out)
{
	put_setting(out, "", GL_BLEND_SRC_RGB);
	put_setting(out, ", ", GL_BLEND_DST_RGB);
	if (state_integer(GL_BLEND_EQUATION_RGB) != GL_FUNC_ADD)
		put_setting(out, ", ", GL_BLEND_EQUATION_RGB);
	if (state_integer(GL_BLEND_SRC_ALPHA) ==
		    state_integer(GL_BLEND_SRC_RGB) &&
	    state_integer(GL_BLEND_DST_ALPHA) ==
		    state_integer(GL_BLEND_DST_RGB) &&
	    state_integer(GL_BLEND_EQUATION_ALPHA) ==
		    state_integer(GL_BLEND_EQUATION_RGB))
		return;
	put_setting(out, "; alpha ", GL_BLEND_SRC_ALPHA);
	put_setting(out, ", ", GL_BLEND_DST_ALPHA);
	put_setting(out, ", ", GL_BLEND_EQUATION_ALPHA);
}

static void put_box(FILE *out, GLenum name)
{
	GLint box[4];

	REAL(glGetIntegerv)(name, box);
	fprintf(out, "%dx%d at %d,%d", box[2], box[3], box[0], box[1]);
}

/* As fields of the row that is being written. */
void state_put_pipeline(void)
{
	FILE *out;

	row_number("framebuffer", state_integer(GL_FRAMEBUFFER_BINDING));
	put_box(row_field("viewport"), GL_VIEWPORT);
	out = put_switch("blend", GL_BLEND);
	if (out)
		put_blend(out);
	out = put_switch("depth", GL_DEPTH_TEST);
	if (out) {
		put_setting(out, "", GL_DEPTH_FUNC);
		fputs(state_integer(GL_DEPTH_WRITEMASK) ? "" : ", read-only",
		      out);
	}
	out = put_switch("stencil", GL_STENCIL_TEST);
	if (out)
		put_setting(out, "", GL_STENCIL_FUNC);
	out = put_switch("cull", GL_CULL_FACE);
	if (out)
		put_setting(out, "", GL_CULL_FACE_MODE);
	out = put_switch("scissor", GL_SCISSOR_TEST);
	if (out)
		put_box(out, GL_SCISSOR_BOX);
}

static const struct target {
	GLenum target;
	GLenum binding;
	GLenum samplers[4];
} targets[] = {
#define SAMPLERS(shape)                             \
	GL_SAMPLER_##shape, GL_INT_SAMPLER_##shape, \
		GL_UNSIGNED_INT_SAMPLER_##shape
#define TARGET(shape) GL_TEXTURE_##shape, GL_TEXTURE_BINDING_##shape
	{ TARGET(2D), { SAMPLERS(2D), GL_SAMPLER_2D_SHADOW } },
	{ TARGET(3D), { SAMPLERS(3D) } },
	{ TARGET(CUBE_MAP), { SAMPLERS(CUBE), GL_SAMPLER_CUBE_SHADOW } },
	{ TARGET(2D_ARRAY),
	  { SAMPLERS(2D_ARRAY), GL_SAMPLER_2D_ARRAY_SHADOW } },
	{ TARGET(CUBE_MAP_ARRAY),
	  { SAMPLERS(CUBE_MAP_ARRAY), GL_SAMPLER_CUBE_MAP_ARRAY_SHADOW } },
	{ TARGET(2D_MULTISAMPLE), { SAMPLERS(2D_MULTISAMPLE) } },
	{ TARGET(2D_MULTISAMPLE_ARRAY), { SAMPLERS(2D_MULTISAMPLE_ARRAY) } },
	{ TARGET(BUFFER), { SAMPLERS(BUFFER) } },
	{ TARGET(EXTERNAL_OES),
	  { GL_SAMPLER_EXTERNAL_OES, GL_SAMPLER_EXTERNAL_2D_Y2Y_EXT } },
};

static const struct target *target_of(GLenum sampler)
{
	for (size_t i = 0; i < ARRAY_SIZE(targets); i++) {
		for (size_t j = 0; j < ARRAY_SIZE(targets->samplers); j++) {
			if (targets[i].samplers[j] == sampler)
				return &targets[i];
		}
	}
	return NULL;
}

static GLint level_integer(GLenum target, GLenum name)
{
	GLint value = 0;

	REAL(glGetTexLevelParameteriv)
	(target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X :
					 target,
	 0, name, &value);
	return value;
}

/* Older versions cannot be asked, so there it is what the program last gave. */
static struct image image_of(GLenum target, GLuint texture)
{
	if (target == GL_TEXTURE_EXTERNAL_OES)
		return (struct image){};
	if (state_version() < GLES_3_1)
		return images_find(texture);
	return (struct image){ level_integer(target,
					     GL_TEXTURE_INTERNAL_FORMAT),
			       level_integer(target, GL_TEXTURE_WIDTH),
			       level_integer(target, GL_TEXTURE_HEIGHT),
			       level_integer(target, GL_TEXTURE_DEPTH) };
}

/* A row for what a uniform of this @type reads, if it is a sampler. */
void state_put_texture(unsigned int draw, const char *sampler, GLenum type,
		       GLint unit)
{
	const struct target *target = target_of(type);
	GLint active, texture;
	struct image image;

	if (!target)
		return;
	active = state_integer(GL_ACTIVE_TEXTURE);
	REAL(glActiveTexture)(GL_TEXTURE0 + unit);
	texture = state_integer(target->binding);
	image = image_of(target->target, texture);
	REAL(glActiveTexture)(active);

	row_begin("texture");
	row_number("draw", draw);
	row_text("name", sampler);
	row_number("unit", unit);
	row_number("texture", texture);
	put_enum(row_field("target"), target->target);
	if (image.width) {
		row_number("width", image.width);
		row_number("height", image.height);
		row_number("layers", image.depth);
		put_enum(row_field("format"), image.format);
	}
	row_end();
}

/* The program gives @level of the bound texture its size. */
void state_note_image(GLenum target, GLint level, struct image image)
{
	int version = state_version();

	if (level || !version || version >= GLES_3_1)
		return;
	if (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X &&
	    target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z)
		target = GL_TEXTURE_CUBE_MAP;
	for (size_t i = 0; i < ARRAY_SIZE(targets); i++) {
		if (targets[i].target == target)
			images_keep(state_integer(targets[i].binding), image);
	}
}
