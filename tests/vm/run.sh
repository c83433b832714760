#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: run.sh KERNEL ATTACH, such as: run.sh arm64-6.12 auto
#
# Runs the VM tests, and the conformance suite on both stand-ins. ONLY=REGEX runs
# those whose "ok" line would match.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tests/lib.sh

ATTACH=$2
vm_start "$1" "$BUILD/vm/$1-$2"
vm_load_board

for suite in window display stream standin errors; do
	run_suite "$* $suite" "tests/vm/$suite.sh"
done
DRIVER=sim_mali_jm.ko DRIVER_OPTIONS='' KINDS='jm vinstr' \
	run_suite "$* mali-jm" tests/conformance/mali.sh
DRIVER=sim_mali_csf.ko DRIVER_OPTIONS=only_reader=2 KINDS='csf novinstr' \
	run_suite "$* mali-csf" tests/conformance/mali.sh
