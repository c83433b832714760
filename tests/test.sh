#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Runs the unit tests, the linters and the VM tests.
set -euo pipefail
cd "$(dirname "$0")/.."
. tests/lib.sh

KERNELS=(amd64-6.1 amd64-6.12 arm64-6.1 arm64-6.12)

# step COMMAND...: a step that breaks off counts as a failure too.
step() {
	"$@" || echo "FAIL $* ended with status $?"
}

unit() {
	"$BUILD/unit/run" | sed -En 's/^ok [0-9]+ - [^:]*:([^:]*):([^:]*):.*/ok   unit \1: \2/p; s/^not ok/FAIL/p'
}

# A VM often sleeps, so there is one more than there are cores. The longest come first.
vms() {
	xargs -L 1 -P $(($(nproc) + 1)) tests/vm/run.sh <<-END
		arm64-6.12 auto window display stream standin errors mali-jm mali-csf
		arm64-6.12 auto galcore-6.4.11 kgsl
		arm64-6.1 untraced galcore-6.4.3 kgsl
		arm64-6.1 kprobe window display stream standin mali-csf
		amd64-6.1 auto window display stream mali-jm
		arm64-6.1 untraced mali-jm etnaviv
		arm64-6.12 auto etnaviv vendors
		arm64-6.12 auto flight
		amd64-6.12 auto window display stream
		arm64-6.12 auto boot
	END
}

make -s -j"$(nproc)" "${KERNELS[@]/#/modules-}" untraced-arm64-6.1 programs-amd64 programs-arm64 unit-tests
{
	step unit
	step tests/kbuild.sh
	step tests/lint.sh
	step vms
} 2>&1 | count_results
