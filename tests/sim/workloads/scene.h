/* SPDX-License-Identifier: GPL-2.0 */
#ifndef WORKLOADS_SCENE_H
#define WORKLOADS_SCENE_H

#include "load.h"

/* @words are: KIND SEED COUNT [PERCENT]. It opens the GPU by itself. See scene.c. */
void scene_run(char **words);

/* What stands around the application: see stage.c. */
enum errand {
	ERRAND_HOG_CPU,
	ERRAND_HOG_GPU,
	ERRAND_HOLD_LOCK,
	ERRAND_ANSWER,
};

void stage_open(void);
void stage_spin(double ms);
void stage_submit(double ms, bool is_vertex);
void stage_send(enum errand errand, double ms);
void stage_take_lock(void);
void stage_move(unsigned int cpu);
void stage_slow_cpu(bool is_slow);
void stage_slow_gpu(bool is_slow, bool by_heat);
void stage_set_wake(double ms);
uint64_t stage_flip(unsigned int missed);

#endif
