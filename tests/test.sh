#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: test.sh [all]
#
# Runs the unit tests, the linters, the fuzzers and the VM tests. With "all", no suite is cut
# short on the usual kernels, and every other kernel runs too.
set -euo pipefail
cd "$(dirname "$0")/.."
. tests/lib.sh

export BUILD NODE_PATH=$BUILD/npm/tests/node_modules

# step COMMAND...: a step that breaks off counts as a failure too.
step() {
	"$@" || echo "FAIL $* ended with status $?"
}

unit() {
	"$BUILD/unit/run" | sed -En 's/^ok [0-9]+ - [^:]*:([^:]*):([^:]*):.*/ok   unit \1: \2/p; s/^not ok/FAIL/p'
}

KERNELS=(arm64-6.12-debug arm64-6.12 amd64-6.12)
TARGETS=(untraced-arm64-6.12 programs-{amd64,arm64} static-{arm64,armhf} unit-tests node-modules fuzzers)

# Of a suite that has run in full elsewhere, what depends on the kernel, the hooks or the
# driver's release.
BRIEF='pairs_2400|own_counters|frames_20_to_40|each_flip|only_the_threads|attaches_as|kick|spans'
if [[ ${1-} == all ]]; then
	BRIEF=.
	KERNELS+=(arm64-6.12-{android,rt,16k} arm64-{5.10,6.1} armhf-6.1 amd64-6.1)
	TARGETS+=(programs-armhf untraced-arm64-6.1)
else
	# The slowest tests, of which others of their kind still run.
	export CYCLES=2 EXCEPT='(galcore.*|kgsl|etnaviv): loses_only|tells_a_regression'
fi

runs() {
	cat <<-END
		ONLY=faults|loads_later tests/vm/run.sh arm64-6.12-debug auto kgsl faults
		tests/vm/run.sh arm64-6.12 auto galcore-6.4.11 kgsl
		tests/vm/run.sh arm64-6.12 auto window display stream standin errors mali-jm
		tests/vm/run.sh arm64-6.12 auto etnaviv vendors live manual
		tests/vm/run.sh arm64-6.12 auto flight
		tests/vm/run.sh arm64-6.12 auto boot
		tests/vm/run.sh arm64-6.12 auto causes
		ONLY=$BRIEF|permissions tests/vm/run.sh arm64-6.12 kprobe permissions mali-csf window display stream standin
		ONLY=$BRIEF|layer tests/vm/run.sh amd64-6.12 auto layer display stream
		ONLY=$BRIEF tests/vm/run.sh arm64-6.12 untraced galcore-6.4.3 kgsl
		tests/vm/run.sh arm64-6.12 auto overrun
	END
	[[ $BRIEF != . ]] || other_kernels
}

# Under CFI and PREEMPT_RT, galcore gives no counters: "hardened" checks that it says so.
other_kernels() {
	local only='ONLY=pairs_2400|own_counters|loads_later|memory|clock_changes|frames_20_to_40|each_flip|only_the_threads|kick|spans|hardened'

	cat <<-END
		tests/vm/run.sh arm64-6.1 kprobe mali-csf window display stream standin
		tests/vm/run.sh arm64-6.1 untraced galcore-6.4.3 kgsl mali-jm etnaviv
		tests/vm/run.sh arm64-6.12-debug auto permissions
		tests/vm/run.sh amd64-6.1 auto window display mali-jm
		$only tests/vm/run.sh armhf-6.1 auto display stream mali-jm mali-csf galcore-6.4.11 kgsl
		$only tests/vm/run.sh arm64-5.10 auto display stream mali-jm galcore-6.4.11 kgsl
		$only tests/vm/run.sh arm64-6.12-16k auto display stream mali-jm galcore-6.4.11 kgsl
		$only tests/vm/run.sh arm64-6.12-android auto hardened display stream mali-jm kgsl
		$only tests/vm/run.sh arm64-6.12-rt auto hardened display stream mali-jm kgsl
		$only VM_USERLAND=armhf tests/vm/run.sh arm64-6.12 auto display stream mali-jm
	END
}

vms() {
	runs | run_side_by_side
}

make -s -j"$(nproc)" "${KERNELS[@]/#/modules-}" "${TARGETS[@]}"
make -s -j"$(nproc)" bench-modules-arm64-6.12
{
	step unit
	step tests/kbuild.sh
	step tests/lint.sh
	step tests/terminal/run.sh &
	{ step tests/fuzz/run.sh 0 && step tests/host/run.sh; } &
	step tests/layer/run.sh
	step node tests/report/run.js
	wait
	step vms
} 2>&1 | count_results
