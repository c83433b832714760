#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Runs the tests that need a terminal and no kernel. ONLY=REGEX runs those that match.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tests/lib.sh

VM_WORK=$BUILD/terminal
rm -rf "$VM_WORK"

tidy_up() {
	:
}

run_suite terminal tests/terminal/top.sh
