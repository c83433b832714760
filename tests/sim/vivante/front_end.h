/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SIM_VIVANTE_FRONT_END_H
#define SIM_VIVANTE_FRONT_END_H

#include <linux/types.h>

int front_ends_init(void);
void front_ends_uninit(void);

/* An access from the bus, in any context. A read returns the value. */
u32 front_end_access(unsigned int core, u32 offset, bool is_write, u32 value);

#endif
