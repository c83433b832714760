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

# A VM often sleeps, so there is one more than there are cores.
vms() {
	printf '%s\n' "${KERNELS[@]/%/ auto}" "${KERNELS[@]/%/ kprobe}" |
		xargs -L 1 -P $(($(nproc) + 1)) tests/vm/run.sh
}

make -s -j"$(nproc)" "${KERNELS[@]/#/modules-}" programs-amd64 programs-arm64 unit-tests
{
	step unit
	step tests/lint.sh
	step vms
} 2>&1 | count_results
