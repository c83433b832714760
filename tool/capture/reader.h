/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_READER_H
#define GPUPROF_CAPTURE_READER_H

#include "capture/tally.h"

int reader_run(struct chunks *chunks, struct tally *tally,
	       int (*handler)(void *data, const struct gpuprof_record *record),
	       void *data);

#endif
