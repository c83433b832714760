/* SPDX-License-Identifier: GPL-2.0 */
/* A clock that takes any rate. */
#ifndef SIM_CLOCK_H
#define SIM_CLOCK_H

#include <linux/clk-provider.h>

struct sim_clock {
	struct clk_hw hw;
	unsigned long hz;
};

static inline unsigned long sim_clock_recalc_rate(struct clk_hw *hw,
						  unsigned long parent_hz)
{
	return container_of(hw, struct sim_clock, hw)->hz;
}

static inline int sim_clock_determine_rate(struct clk_hw *hw,
					   struct clk_rate_request *request)
{
	return 0;
}

static inline int sim_clock_set_rate(struct clk_hw *hw, unsigned long hz,
				     unsigned long parent_hz)
{
	WRITE_ONCE(container_of(hw, struct sim_clock, hw)->hz, hz);
	return 0;
}

/* Members of a struct clk_ops. */
#define SIM_CLOCK_RATE_OPS                          \
	.recalc_rate = sim_clock_recalc_rate,       \
	.determine_rate = sim_clock_determine_rate, \
	.set_rate = sim_clock_set_rate

#endif
