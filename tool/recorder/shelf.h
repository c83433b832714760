/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_RECORDER_SHELF_H
#define GPUPROF_RECORDER_SHELF_H

#include <time.h>

#include "base/util.h"

/* Why a capture was made, from the least grave to the most. */
enum reason {
	REASON_LOG,
	REASON_LATE,
	REASON_TRIGGER,
	REASON_FREEZE,
	REASON_RESET,
	REASON_SNAPSHOT,
};

extern const char *const reason_names[REASON_SNAPSHOT + 1];

/* All that a capture's name says. */
struct label {
	unsigned int number;
	time_t time;
	enum reason reason;
	unsigned int ms; /* of the frame, for the reasons that have one */
};

/* The numbered captures beside one name: either a log's, or a recorder's. */
struct shelf {
	char *folder;
	char *stem;
	char *pattern; /* for messages */
	uint64_t cap_bytes; /* or 0 */
	bool is_log;
	unsigned int last_number;
};

int label_compare(const struct label *a, const struct label *b);

int shelf_open(struct shelf *shelf, const char *path, uint64_t cap_bytes,
	       bool is_log);
char *shelf_path(const struct shelf *shelf, const struct label *label);
int shelf_make_room(const struct shelf *shelf, const struct label *label,
		    uint64_t bytes);
int shelf_store(const struct shelf *shelf, const char *path, const void *bytes,
		size_t size);
void shelf_close(struct shelf *shelf);

#endif
