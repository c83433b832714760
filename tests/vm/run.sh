#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: run.sh KERNEL, such as arm64-6.12
#
# Runs the VM tests, and the conformance suite on both stand-ins, with each way
# to attach. ONLY=REGEX runs those whose "ok" line would match.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tests/lib.sh

vm_start "$1" "$BUILD/vm/$1"
vm_load_board
for ATTACH in auto kprobe; do
	for suite in window display stream standin errors; do
		run_suite "$1 $ATTACH $suite" "tests/vm/$suite.sh"
	done
	DRIVER=sim_mali_jm.ko DRIVER_OPTIONS='' KINDS='jm vinstr' \
		run_suite "$1 $ATTACH mali-jm" tests/conformance/mali.sh
	DRIVER=sim_mali_csf.ko DRIVER_OPTIONS=only_reader=2 KINDS='csf novinstr' \
		run_suite "$1 $ATTACH mali-csf" tests/conformance/mali.sh
done
