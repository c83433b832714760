/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_ADVICE_H
#define GPUPROF_MODEL_ADVICE_H

#include "model/frame.h"

/* Compiles the catalogue's rules, if that has not been done. */
int advice_prepare(void);
void advice_forget(void);
/* For a late frame that has its cause: adds the evidence, and what to try. */
void advice_give(struct frame *frame);

#endif
