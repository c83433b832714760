/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_PERFETTO_H
#define GPUPROF_VIEWS_PERFETTO_H

#include "base/error.h"
#include "capture/tally.h"

#ifdef HAVE_PROTOBUF_C
int perfetto_export(FILE *out, struct chunks *chunks, struct tally *tally);
#else
static inline int perfetto_export(FILE *out, struct chunks *chunks,
				  struct tally *tally)
{
	return fail(
		"this gpuprofctl was built without protobuf-c: export the capture with one that has it");
}
#endif

#endif
