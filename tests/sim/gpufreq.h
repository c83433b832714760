/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SIM_GPUFREQ_H
#define SIM_GPUFREQ_H

#include "standin.h"

enum gpufreq_target {
	TARGET_DEFAULT
};

/* The functions that gpuprof calls and hooks. */
unsigned int gpufreq_get_cur_freq(enum gpufreq_target target);
int gpufreq_get_opp_num(enum gpufreq_target target);
unsigned int gpufreq_get_freq_by_idx(enum gpufreq_target target, int level);
void gpufreq_commit(unsigned int wanted_khz);

#endif
