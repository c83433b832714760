#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The long forms of the tests of faults. See docs/reliability.md.
set -euo pipefail
cd "$(dirname "$0")/.."
. tests/lib.sh
export BUILD VM_PATIENCE=14400

make -s -j"$(nproc)" modules-arm64-6.12{,-debug} programs-arm64 unit-tests tool
make -s -j"$(nproc)" bench-modules-arm64-6.12
run_side_by_side <<-END 2>&1 | count_results
	CYCLES=1000 ONLY=is_loaded|is_started tests/vm/run.sh arm64-6.12 auto faults
	CYCLES=40 STRIDE=1 SEED=${SEED-$RANDOM} tests/vm/run.sh arm64-6.12-debug auto faults
	EVENTS=100000000 tests/vm/run.sh arm64-6.12 auto overrun
	EVENTS=2000000 tests/vm/run.sh arm64-6.12 kprobe overrun
END
