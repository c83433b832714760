#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: test.sh [all]
#
# Runs the unit tests, the linters and the VM tests. With "all", no suite is cut short,
# and there is one more kernel.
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

# Of a suite that has run in full elsewhere, what depends on the kernel, the hooks or the
# driver's release.
BRIEF='pairs_2400|own_counters|loads_later|memory|clock_changes|frames_20_to_40|each_flip|pan_on|attaches_as|only_the_threads|clears|scale|kick|spans'
KERNELS=(arm64-6.12 arm64-6.1 amd64-6.12)
if [[ ${1-} == all ]]; then
	BRIEF=.
	KERNELS+=(amd64-6.1)
fi

runs() {
	cat <<-END
		tests/vm/run.sh arm64-6.12 auto galcore-6.4.11 kgsl
		tests/vm/run.sh arm64-6.12 auto window display stream standin errors mali-jm
		tests/vm/run.sh arm64-6.12 auto etnaviv vendors live
		ONLY=$BRIEF tests/vm/run.sh arm64-6.1 untraced galcore-6.4.3 kgsl mali-jm etnaviv
		tests/vm/run.sh arm64-6.12 auto causes
		tests/vm/run.sh arm64-6.12 auto flight
		tests/vm/run.sh arm64-6.12 auto boot
		ONLY=$BRIEF|mali-csf tests/vm/run.sh arm64-6.1 kprobe mali-csf window display stream standin
		ONLY=$BRIEF|layer tests/vm/run.sh amd64-6.12 auto layer display stream mali-jm
	END
	[[ $BRIEF != . ]] || echo tests/vm/run.sh amd64-6.1 auto window display mali-jm
}

# A VM often sleeps, so there is one more than there are cores. The longest come first.
vms() {
	runs | xargs -L 1 -P $(($(nproc) + 1)) env
}

make -s -j"$(nproc)" "${KERNELS[@]/#/modules-}" untraced-arm64-6.{1,12} programs-amd64 programs-arm64 unit-tests node-modules
{
	step unit
	step tests/kbuild.sh
	step tests/lint.sh
	step tests/terminal/run.sh &
	step tests/layer/run.sh
	step node tests/report/run.js
	wait
	step vms
} 2>&1 | count_results
