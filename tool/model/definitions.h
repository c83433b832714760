/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_MODEL_DEFINITIONS_H
#define GPUPROF_MODEL_DEFINITIONS_H

#define DEFINITIONS_MAX_BYTES (256 << 10)

/* Adds a user's file to the catalogue, before anything has used that. */
int definitions_load(const char *path);
/* Whether or not that succeeded. Nothing of the catalogue may be in use. */
void definitions_unload(void);

#endif
