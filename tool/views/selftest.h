/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_SELFTEST_H
#define GPUPROF_VIEWS_SELFTEST_H

#include "model/selftest.h"
#include "views/cell.h"

void selftest_view(FILE *out, enum format format,
		   const struct selftest *selftest);

#endif
