#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Runs the tests that need neither a kernel nor a display. ONLY=REGEX runs those that match.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tests/lib.sh

VM_WORK=$BUILD/host-tests
rm -rf "$VM_WORK"
mkdir -p "$VM_WORK"
export TOP=$PWD

tidy_up() {
	:
}

for suite in captures limits shipping; do
	run_suite $suite tests/host/$suite.sh
done
