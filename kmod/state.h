/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_STATE_H
#define _GPUPROF_STATE_H

#include "gpuprof_stream.h"

int gpuprof_state_init(void);
void gpuprof_state_uninit(void);
void gpuprof_state_set(const struct gpuprof_record *record);
void gpuprof_state_set_value(u8 type, u8 unit, u32 pid, u32 kind, u32 flags,
			     u64 value);
bool gpuprof_state_has(u8 type, u8 unit, u32 kind);
void gpuprof_state_forget(u32 pid);
void gpuprof_state_replay(void);

#endif
