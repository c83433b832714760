/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SIM_BOARD_H
#define SIM_BOARD_H

/* Sleeps for as long as a GPU's supply takes to come up. */
void sim_board_power_up(void);

#endif
