/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_EVIDENCE_H
#define GPUPROF_MODEL_EVIDENCE_H

#include "model/figure.h"

void evidence_put(FILE *out, const struct frame *frame);
void evidence_put_figure(FILE *out, const struct figure *figure,
			 const struct frame *frame);

#endif
