/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_CAPTURE_READER_H
#define GPUPROF_CAPTURE_READER_H

#include "capture/tally.h"

typedef int (*record_handler)(void *data, const struct gpuprof_record *record);

struct reader;

/* For chunks that come from elsewhere. */
struct reader *reader_new(struct tally *tally, record_handler handler,
			  void *data);
int reader_take(struct reader *reader, const struct gpuprof_chunk *chunk);
uint64_t reader_given_ns(const struct reader *reader);
int reader_finish(struct reader *reader);
void reader_free(struct reader *reader);

int reader_run(struct chunks *chunks, struct tally *tally,
	       record_handler handler, void *data);

#endif
