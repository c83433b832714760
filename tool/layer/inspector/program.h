/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_INSPECTOR_PROGRAM_H
#define GPUPROF_LAYER_INSPECTOR_PROGRAM_H

#include "layer/inspector/vertices.h"

void program_put_link(GLuint program, unsigned int link);
void program_put_inputs(GLuint program, unsigned int draw,
			const struct vertices *vertices);

#endif
