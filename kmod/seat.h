/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_SEAT_H
#define _GPUPROF_SEAT_H

#include <linux/types.h>

bool gpuprof_seat_is_held(void);

#endif
