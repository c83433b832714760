/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_STATUS_H
#define GPUPROF_VIEWS_STATUS_H

#include "capture/status.h"
#include "views/cell.h"

void status_view(FILE *out, enum format format, const struct status *status);

#endif
