/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_INSPECTOR_COMPILER_H
#define GPUPROF_LAYER_INSPECTOR_COMPILER_H

#include "layer/inspector/state.h"

/**
 * struct listener - hears what a driver says as it compiles
 * @link: of the program; 0 if it is not listening
 * @has_callback: the context's messages come to us
 * @printed: where standard output and error go meanwhile, or -1
 * @saved: where they went before
 */
struct listener {
	unsigned int link;
	bool has_callback;
	int printed;
	int saved[2];
};

void compiler_listen(struct listener *listener, unsigned int link);
void compiler_stop(struct listener *listener);

#endif
