# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2034
#
# What the galcore and etnaviv suites have in common.

. tests/conformance/model.sh

CLOCK=vivante0
UNPLANTED='TOTAL_CYCLES IDLE_CYCLES SHADER_CYCLES'

# frames_ran_at MHZ: each frame's busy cycles are its jobs' time at that clock, to
# a cycle for each job. Its time, which a busy host stretches, is an estimate.
frames_ran_at() {
	rm -f a.gpc
	guest "gpuprofctl record -o a.gpc -- $LOAD frames 12 >load"
	same "$(frames a.gpc ".[1:] | map(select(.notes | test(\"shared\") | not)) | every(. as \$row | \$load[.frame - 1] |
		\$row.clock == $1 and (\$row.gpu_cycles - .us * $1 | fabs) <= 2 and (\$row.notes | test(\"inferred\")))" \
		--columns frame,clock,gpu_cycles,notes)" true
	has "$(gpuprofctl frames a.gpc --columns gpu_time)" '~[0-9]'
}

# no_sample_is_wrong PLANTED: each counter rose by a whole number of such jobs, or
# has no value. A job may end between the readings of the two pipes, which count a
# third of it and two thirds.
no_sample_is_wrong() {
	same "$(records a.gpc 'of("counters") | map(select(.gpu == 0)) | [any(flagged("cleared")),
		all(if .values then .values as $got | $got.TOTAL_CYCLES < 1e9 and
				($job[-1] | to_entries | all(3 * $got[.key] / .value | . == floor and . <= 3 * 20))
			else flagged("failed") end)]' --slurpfile job "$1")" '[true,true]'
}
