/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_INSPECTOR_STATE_H
#define GPUPROF_LAYER_INSPECTOR_STATE_H

#include "layer/inspector/objects.h"
#include "layer/inspector/rows.h"

#define GLES_3_0 30
#define GLES_3_1 31

/* Of the current context. Nothing here changes it, or makes an error. */

int state_version(void);
bool state_has(const char *extension);
GLint state_integer(GLenum name);
GLint state_array_integer(GLuint location, GLenum name);
void state_put_pipeline(void);
void state_note_image(GLenum target, GLint level, struct image image);
void state_put_texture(unsigned int draw, const char *sampler, GLenum type,
		       GLint unit);

#endif
