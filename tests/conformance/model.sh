# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
#
# What common.sh needs of any driver that runs on one of our device models.
# $POWER_OFF_MS is longer than the driver waits before it cuts the power, and $CLOCK
# is the name of the first GPU's.

TRAITS='jobs cycles'

plant() {
	guest "$LOAD counts $1 $2 $POWER_OFF_MS"
}

draw_frames() {
	echo "$LOAD frames $1"
}

let_sleep() {
	:
}

is_awake() {
	guest "grep -qv '^0' /sys/kernel/debug/clk/$CLOCK/clk_enable_count"
}

wake() {
	guest "$LOAD jobs 1" >/dev/null
}

time_awake() {
	guest "cat /sys/module/sim_${MODELS%% *}/parameters/power_ups"
}
