/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_FILE_H
#define _GPUPROF_FILE_H

#include <linux/types.h>

/* A file in sysfs that has been changed, and what it held. All zeros is none. */
struct gpuprof_override {
	char path[128];
	char old[32];
};

int gpuprof_file_read(const char *path, char *text, size_t size);
int gpuprof_file_read_u64(const char *path, u64 *value);
int gpuprof_file_write(const char *path, const char *text);
int gpuprof_override(struct gpuprof_override *override, const char *path,
		     const char *text);
int gpuprof_override_number(struct gpuprof_override *override, const char *path,
			    unsigned int number);
void gpuprof_override_undo(struct gpuprof_override *override);

static inline bool
gpuprof_override_is_set(const struct gpuprof_override *override)
{
	return override->path[0];
}

#endif
