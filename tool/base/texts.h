/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_BASE_TEXTS_H
#define GPUPROF_BASE_TEXTS_H

/* Keeps one copy of each text. All zeros is an empty one. */
struct texts {
	void *tree;
};

const char *texts_keep(struct texts *texts, const char *text);
void texts_free(struct texts *texts);

#endif
